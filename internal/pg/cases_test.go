package pg

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// inputCase is a line of a file in testdata, below a line "type T [in ZONE]":
//
//	INPUT => TEXT    must be accepted, as this Value, which is PostgreSQL's too
//	INPUT !! CODE    refused, and by PostgreSQL with the same SQLSTATE
//	INPUT ?? CODE    refused, whatever PostgreSQL does
//
// Backquotes keep spaces and allow Go's escapes.
type inputCase struct {
	typ                  Type
	zone                 *time.Location
	input, verdict, want string
}

var caseSyntax = regexp.MustCompile(`^(.+) (=>|!!|\?\?) (.+)$`)

func loadCases(tb testing.TB) (cases []inputCase) {
	tb.Helper()
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		var current inputCase
		for line := range strings.SplitSeq(string(must(os.ReadFile(file))), "\n") {
			if heading, ok := strings.CutPrefix(line, "type "); ok {
				name, zone, zoned := strings.Cut(heading, " in ")
				if current = (inputCase{typ: must(ParseType(name)), zone: time.UTC}); zoned {
					current.zone = must(LoadZone(zone))
				}
			} else if parts := caseSyntax.FindStringSubmatch(line); parts != nil {
				current.input, current.verdict, current.want = unquote(parts[1]), parts[2], unquote(parts[3])
				cases = append(cases, current)
			} else if line != "" && line[0] != '#' {
				tb.Fatalf("%s: cannot read %q", file, line)
			}
		}
	}
	if len(cases) == 0 {
		tb.Fatal("no cases")
	}
	return cases
}

func unquote(text string) string {
	if text[0] != '`' {
		return text
	}
	return must(strconv.Unquote(`"` + strings.ReplaceAll(strings.Trim(text, "`"), `"`, `\"`) + `"`))
}

// must is for a test's own fixtures.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var elementEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// spell gives a Value as one string, with prefix before each scalar.
func spell(t Type, v Value, prefix string) string {
	if !t.Array {
		return prefix + v.Text
	}
	items := make([]string, len(v.Elements))
	for i, item := range v.Elements {
		if items[i] = "NULL"; !item.Null {
			items[i] = `"` + elementEscaper.Replace(prefix+item.Text) + `"`
		}
	}
	return "{" + strings.Join(items, ",") + "}"
}

// literal gives input that stands for v.
func literal(t Type, v Value) string {
	if t.Kind == Bytea {
		return spell(t, v, `\x`)
	}
	return spell(t, v, "")
}
