package pg

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/douane-gateway/douane/internal/testpg"
)

const textFormat, binaryFormat = 0, 1

// server is a real PostgreSQL, whose answers are the right ones.
type server struct{ conn *pgconn.PgConn }

func TestAgainstPostgreSQL(t *testing.T) {
	s := server{must(pgconn.Connect(t.Context(), testpg.Start(t)))}
	defer s.conn.Close(t.Context())
	t.Run("listed inputs", s.checkListedInputs)
	t.Run("random inputs", s.checkRandomInputs)
	t.Run("encodings", s.checkEncodings)
	t.Run("powers of two", s.checkPowersOfTwo)
	t.Run("zone names", s.checkZoneNames)
}

func (s server) setZone(t *testing.T, zone *time.Location) {
	must(s.conn.Exec(t.Context(), "SET TimeZone = '"+zone.String()+"'").ReadAll())
}

// echo has the server read a value, and send it back in both formats.
func (s server) echo(t *testing.T, typ Type, data []byte, format int16) (text, binary []byte, err error) {
	result := s.conn.ExecParams(t.Context(), "SELECT v, v FROM CAST($1 AS "+typ.String()+") v", [][]byte{data},
		[]uint32{typ.OID()}, []int16{format}, []int16{textFormat, binaryFormat}).Read()
	if result.Err != nil {
		return nil, nil, result.Err
	}
	return result.Rows[0][0], result.Rows[0][1], nil
}

// checkMeaning demands that the server reads input as value, and value as itself.
func (s server) checkMeaning(t *testing.T, typ Type, input string, value Value) {
	t.Helper()
	want, binary, err := s.echo(t, typ, []byte(input), textFormat)
	if err != nil {
		t.Errorf("%s %q: accepted, but the server says %v", typ, input, err)
		return
	}
	if got, _, err := s.echo(t, typ, []byte(literal(typ, value)), textFormat); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s %q: read as %s (%v), want %s", typ, input, got, err, want)
	}
	if got, err := ParseBinary(typ, binary); err != nil || !reflect.DeepEqual(got, value) {
		t.Errorf("%s %q: binary read as %v (%v), want %v", typ, input, got, err, value)
	}
}

func (s server) checkListedInputs(t *testing.T) {
	for _, c := range loadCases(t) {
		s.setZone(t, c.zone)
		value, err := ParseText(c.typ, c.input, c.zone)
		if err == nil {
			s.checkMeaning(t, c.typ, c.input, value)
		} else if c.verdict == "!!" {
			_, _, serverErr := s.echo(t, c.typ, []byte(c.input), textFormat)
			if want, ok := errors.AsType[*pgconn.PgError](serverErr); !ok || want.Code != c.want || want.Message != err.Error() {
				t.Errorf("%s %q: got %v, want %v", c.typ, c.input, err, serverErr)
			}
		}
	}
}

func (s server) checkRandomInputs(t *testing.T) {
	r, zone := newRandom(), must(LoadZone("Europe/London"))
	s.setZone(t, zone)
	for _, name := range []string{"numeric", "numeric(6,2)", "real", "float8", "date", "time", "timestamp", "timestamptz", "interval", "text[]"} {
		typ, accepted := must(ParseType(name)), 0
		for try := 0; try < 20_000 && accepted < 600; try++ {
			input := randomInput(r, typ.Kind)
			if value, err := ParseText(typ, input, zone); err == nil {
				s.checkMeaning(t, typ, input, value)
				accepted++
			}
		}
		if accepted < 100 {
			t.Errorf("%s: only %d inputs were accepted", typ, accepted)
		}
	}
}

func (s server) checkEncodings(t *testing.T) {
	const rows = 12
	r := newRandom()
	for _, typ := range everyType() {
		for range 30 {
			zone := must(LoadZone(pick(r, "UTC", "Europe/Paris", "America/St_Johns", "Australia/Lord_Howe", "Asia/Kathmandu")))
			s.setZone(t, zone)
			v := randomVector(r, typ, rows)
			for row := range rows {
				// What is already in the buffer must be left alone.
				text := bytes.TrimPrefix(NewEncoder(typ, false, zone)([]byte("kept"), v, row), []byte("kept"))
				binary := bytes.TrimPrefix(NewEncoder(typ, true, zone)([]byte("kept"), v, row), []byte("kept"))
				wantText, wantBinary, err := s.echo(t, typ, binary, binaryFormat)
				if err != nil || !bytes.Equal(text, wantText) || !bytes.Equal(binary, wantBinary) {
					t.Errorf("%s: got %q %x, want %q %x (%v)", typ, text, binary, wantText, wantBinary, err)
				}
			}
		}
	}
}

// checkPowersOfTwo covers the floats whose neighbours are at unequal distances.
func (s server) checkPowersOfTwo(t *testing.T) {
	for power := -1074; power <= 1023; power++ {
		f := math.Ldexp(1, power)
		v := &Vector{Float32s: []float32{float32(f)}, Float64s: []float64{f}}
		for _, typ := range []Type{Float4.Type(), Float8.Type()} {
			want, _, err := s.echo(t, typ, NewEncoder(typ, true, nil)(nil, v, 0), binaryFormat)
			if got := NewEncoder(typ, false, nil)(nil, v, 0); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s 2^%d: got %s, want %s (%v)", typ, power, got, want, err)
			}
		}
	}
}

func (s server) checkZoneNames(t *testing.T) {
	const query = `SELECT name FROM pg_timezone_names WHERE name ~ '/' AND name !~ '^(posix|right)/'`
	for _, row := range must(s.conn.Exec(t.Context(), query).ReadAll())[0].Rows {
		name := string(row[0])
		if _, err := time.LoadLocation(name); err != nil {
			continue // the server's zone database may be newer
		}
		if zone, err := LoadZone(strings.ToLower(name)); err != nil || zone != time.UTC && zone.String() != name {
			t.Errorf("%s: got %v, %v", name, zone, err)
		}
	}
}
