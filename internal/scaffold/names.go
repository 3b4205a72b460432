package scaffold

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// names holds the names that assets and their cells have taken.
type names map[string]bool

// claim names an asset after its file, folder or DuckDB table.
func (taken names) claim(at location, duckDBTable string) string {
	var name string
	if schema, table, ok := strings.Cut(duckDBTable, "."); ok {
		name = sqlWord(table)
		if schema = sqlWord(schema); schema == "pg_catalog" || schema == "information_schema" {
			name = schema + "_" + name
		} else if schema != "main" && schema != "public" {
			name = schema + "." + name
		}
	} else {
		name = sqlWord(at.title())
	}
	const cells = "_aggregate"
	unique := name
	for n := 2; taken[unique] || taken[unique+cells]; n++ {
		unique = fmt.Sprintf("%s_%d", name, n)
	}
	taken[unique], taken[unique+cells] = true, true
	return unique
}

// title is the name of a file or folder, or the fixed start of a glob.
func (l location) title() string {
	if i := strings.IndexAny(l.pattern, "*?[{/="); i > 0 {
		if rest := strings.TrimLeft(l.pattern[i:], "*"); !strings.Contains(rest, "/") {
			return l.pattern[:i]
		}
	}
	name := filepath.Base(l.base)
	if info, err := os.Stat(l.base); err == nil && !info.IsDir() {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// sqlWord keeps letters and digits, in lower case, and leaves room for a suffix
// within PostgreSQL's 63 bytes.
func sqlWord(text string) string {
	const longest = 48
	word := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}), "_")
	return cmp.Or(strings.ToValidUTF8(word[:min(len(word), longest)], ""), "data")
}
