package pg

import (
	"math"
	"testing"
	"time"
)

func TestEncodeText(t *testing.T) {
	paris := must(LoadZone("Europe/Paris"))
	words := []string{"", "null", `a"\`, "b", "unused"}
	for _, c := range []struct {
		typ    Type
		vector Vector
		want   []string
	}{
		{Bool.Type(), Vector{Bools: []bool{true, false}}, []string{"t", "f"}},
		{Numeric.Type(), Vector{Int16s: []int16{0, -5, 150}, Scale: 2}, []string{"0.00", "-0.05", "1.50"}},
		{Numeric.Type(), Vector{Int128s: []Int128{{0, 1}, {0, math.MinInt64}, {math.MaxUint64, -1}}, Scale: 1},
			[]string{"1844674407370955161.6", "-17014118346046923173168730371588410572.8", "-0.1"}},
		{Numeric.Type(), Vector{Float64s: []float64{0.30000000000000004, 1.0 / 3, -1e20, 1.5e-7, math.Copysign(0, -1), 12.5}},
			[]string{"0.3", "0.3333333333333333", "-100000000000000000000", "0.00000015", "0", "12.5"}},
		{Date.Type(), Vector{Int32s: []int32{0, -719163, 2932897, -math.MaxInt32}},
			[]string{"1970-01-01", "0001-12-31 BC", "10000-01-01", "-infinity"}},
		{Timestamp.Type(), Vector{Int64s: []int64{-500_000, math.MaxInt64}}, []string{"1969-12-31 23:59:59.5", "infinity"}},
		{Timestamptz.Type(), Vector{Int64s: []int64{0, -719163 * microsPerDay}},
			[]string{"1970-01-01 01:00:00+01", "0001-12-31 00:09:21+00:09:21 BC"}},
		{Interval.Type(), Vector{Spans: []Span{{}, {14, 1, 0}, {-1, 2, -1}, {0, -1, 100 * 3600e6}}},
			[]string{"00:00:00", "1 year 2 mons 1 day", "-1 mons +2 days -00:00:00.000001", "-1 days +100:00:00"}},
		{UUID.Type(), Vector{Int128s: []Int128{{1, 0}}}, []string{"80000000-0000-0000-0000-000000000001"}},
		{Text.Type().ArrayOf(), Vector{Slices: []Slice{{0, 5}, {2, 0}}, Elements: &Vector{
			Valid: []uint64{0b01111}, Bytes: func(row int) []byte { return []byte(words[row]) },
		}}, []string{`{"","null","a\"\\",b,NULL}`, "{}"}},
	} {
		for row, want := range c.want {
			if got := string(NewEncoder(c.typ, false, paris)(nil, &c.vector, row)); got != want {
				t.Errorf("%s: got %s, want %s", c.typ, got, want)
			}
		}
	}
}

func TestEncodersDoNotAllocate(t *testing.T) {
	const rows = 200
	r, buf, zone := newRandom(), make([]byte, 0, 1<<14), must(LoadZone("Europe/Paris"))
	for _, typ := range everyType() {
		for attempt := range 20 {
			v, encode := randomVector(r, typ, rows), NewEncoder(typ, attempt%2 == 0, zone)
			if n := testing.AllocsPerRun(3, func() {
				for row := range rows {
					encode(buf, v, row)
				}
			}); n > 0 {
				t.Errorf("%s: %v allocations", typ, n)
			}
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	const rows = 2048
	r, paris := newRandom(), must(LoadZone("Europe/Paris"))
	cents := &Vector{Int64s: fill(rows, func() int64 { return r.Int64N(1e7) }), Scale: 2}
	floats := &Vector{Float64s: fill(rows, func() float64 { return r.Float64() * 1000 })}
	instants := &Vector{Int64s: fill(rows, func() int64 { return 1.7e15 + r.Int64N(1e14) })}
	for _, c := range []struct {
		name   string
		typ    Type
		vector *Vector
		zone   *time.Location
	}{
		{"bigint", Int8.Type(), cents, nil},
		{"numeric", Decimal(12, 2), cents, nil},
		{"float-numeric", Numeric.Type(), floats, nil},
		{"float8", Float8.Type(), floats, nil},
		{"date", Date.Type(), &Vector{Int32s: fill(rows, func() int32 { return r.Int32N(30_000) })}, nil},
		{"timestamptz-utc", Timestamptz.Type(), instants, time.UTC},
		{"timestamptz-paris", Timestamptz.Type(), instants, paris},
		{"text-array", Text.Type().ArrayOf(), randomVector(r, Text.Type().ArrayOf(), rows), nil},
	} {
		for _, format := range []string{"text", "binary"} {
			b.Run(c.name+"/"+format, func(b *testing.B) {
				b.ReportAllocs()
				encode, buf := NewEncoder(c.typ, format == "binary", c.zone), make([]byte, 0, 256)
				for i := 0; b.Loop(); i++ {
					buf = encode(buf[:0], c.vector, i%rows)
				}
			})
		}
	}
}
