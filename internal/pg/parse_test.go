package pg

import (
	"encoding/hex"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestParseText(t *testing.T) {
	for _, c := range loadCases(t) {
		value, err := ParseText(c.typ, c.input, c.zone)
		got := spell(c.typ, value, "")
		if err != nil {
			got = string(AsError(err).Code)
		}
		if got != c.want || (err == nil) != (c.verdict == "=>") {
			t.Errorf("%s %q: got %q (%v), want %q", c.typ, c.input, got, err, c.want)
		}
		if got == string(FeatureNotSupported) && AsError(err).Hint == "" {
			t.Errorf("%s %q: no hint", c.typ, c.input)
		}
	}
}

func TestParseBinary(t *testing.T) {
	for _, c := range []struct{ typ, data, want string }{
		{"bool", "02", "true"},
		{"int4", "fffffffe", "-2"},
		{"int4", "0001", "22P03"},
		{"text", "6100", "22021"},
		{"json", "7b", "22P02"},
		{"date", "80000000", "-infinity"},
		{"date", "90000000", "0A000"},
		{"timestamptz", "0000000000000001", "2000-01-01 00:00:00.000001+00"},
		{"timestamp", "7ffffffffffffffe", "0A000"},
		{"time", "ffffffffffffffff", "22008"},
		{"numeric", "0002 0000 4000 0002 0001 1663", "-1.57"},
		{"numeric(3,1)", "0002 0000 0000 0002 0001 1663", "1.6"},
		{"numeric", "0001 0000 0000 0000 2710", "22P03"},
		{"numeric", "0001 7fff 0000 0000 0001", "0A000"},
		{"numeric", "0000 0000 c000 0000", "0A000"},
		{"int2[]", "00000001 00000001 00000015 00000002 00000001 ffffffff 00000002 0007", `{NULL,"7"}`},
		{"int2[]", "00000001 00000000 00000015 7fffffff 00000001", "22P03"},
		{"int2[]", "00000001 00000000 00000015 00000001 00000001 fffffffe", "22P03"},
		{"int2[]", "00000001 00000000 00000015 00000001 00000000 00000002 0007", "0A000"},
		{"int2[]", "00000000 00000000 00000017", "42804"},
	} {
		typ := must(ParseType(c.typ))
		value, err := ParseBinary(typ, must(hex.DecodeString(strings.ReplaceAll(c.data, " ", ""))))
		got := spell(typ, value, "")
		if err != nil {
			got = string(AsError(err).Code)
		}
		if got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.typ, c.data, got, c.want)
		}
	}
}

func TestParseInstant(t *testing.T) {
	for text, want := range map[string]time.Time{
		"2026-01-02":                 time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC),
		"1969-12-31 23:59:59.678":    time.Date(1969, 12, 31, 23, 59, 59, 678e6, time.UTC),
		"10000-01-02 03:04:05.25+00": time.Date(10000, 1, 2, 3, 4, 5, 25e7, time.UTC),
		"infinity":                   {},
		"-infinity":                  {},
	} {
		if got, ok := ParseInstant(text); !got.Equal(want) || ok == want.IsZero() {
			t.Errorf("%s: got %v, %v", text, got, ok)
		}
	}
}

func TestParseSpan(t *testing.T) {
	if got, err := ParseSpan("14 months -3 days 5 microseconds"); err != nil || got != (Span{14, -3, 5}) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := ParseSpan("1 months 2 days 3 microseconds ago"); err == nil {
		t.Errorf("got %v from text that is not canonical", got)
	}
}

func TestLoadZone(t *testing.T) {
	for _, name := range []string{"UTC", "gmt", "Etc/UTC", "Z"} {
		if zone, err := LoadZone(name); zone != time.UTC {
			t.Errorf("%s: got %v, %v", name, zone, err)
		}
	}
	for _, name := range []string{"Europe/Paris", "America/Port-au-Prince", "US/Eastern", "Etc/GMT+5", "Japan"} {
		if zone, err := LoadZone(strings.ToUpper(name)); err != nil || zone.String() != name {
			t.Errorf("%s: got %v, %v", name, zone, err)
		}
	}
	for _, name := range []string{"", "Local", "localtime", "CET", "EST5EDT", "UTC+3", "+03:00", "/etc/localtime",
		"Europe/../UTC", "right/UTC", "America/Argentina", "Europe/Nowhere"} {
		if _, err := LoadZone(name); err == nil || AsError(err).Code != InvalidParameterValue || AsError(err).Hint == "" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// FuzzParse demands an error that is fit for a client, or a Value that reads
// back as itself.
func FuzzParse(f *testing.F) {
	for _, c := range loadCases(f) {
		f.Add(uint8(c.typ.Kind), c.typ.Array, false, c.input)
	}
	for _, typ := range everyType() {
		f.Add(uint8(typ.Kind), typ.Array, true, string(NewEncoder(typ, true, nil)(nil, randomVector(newRandom(), typ, 1), 0)))
	}
	f.Fuzz(func(t *testing.T, kind uint8, array, binary bool, input string) {
		typ := Type{Kind: Kind(int(kind) % len(kinds)), Array: array}
		value, err := ParseText(typ, input, nil)
		if binary {
			value, err = ParseBinary(typ, []byte(input))
		}
		if err != nil {
			if AsError(err).Code == InternalError {
				t.Fatalf("%s %q: %v", typ, input, err)
			}
			return
		}
		if again, err := ParseText(typ, literal(typ, value), nil); err != nil || !reflect.DeepEqual(again, value) {
			t.Fatalf("%s %q: %v reads back as %v, %v", typ, input, value, again, err)
		}
	})
}
