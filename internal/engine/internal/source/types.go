package source

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/engine/internal/duck"
	"github.com/douane-gateway/douane/internal/pg"
)

// renamed gives PostgreSQL's type for those of DuckDB that it does not know by the same name.
var renamed = map[string]string{
	"TINYINT": "smallint", "UTINYINT": "smallint", "USMALLINT": "integer", "UINTEGER": "bigint",
	"UBIGINT": "numeric(20,0)", "HUGEINT": "numeric(38,0)", "UHUGEINT": "numeric(38,0)", "FLOAT": "real",
	"VARCHAR": "text", "BLOB": "bytea", `"NULL"`: "text", "TIMESTAMP_S": "timestamp", "TIMESTAMP_MS": "timestamp",
	"TIMESTAMP_NS": "timestamp", "TIMESTAMPTZ_NS": "timestamptz", "TIME_NS": "time",
}

var listSuffix = regexp.MustCompile(`\[\d*\]$`)

// natural is the type of a column that no `schema` fixes. What is nested reads as JSON.
func natural(duckType string) pg.Type {
	if element := listSuffix.ReplaceAllString(duckType, ""); element != duckType {
		if t := natural(element); !t.Array && t.Kind != pg.JSON {
			return t.ArrayOf()
		}
		return pg.JSON.Type()
	}
	if strings.HasPrefix(duckType, "ENUM(") { // its labels come from all rows, hidden ones too
		return pg.Text.Type()
	}
	if name, ok := renamed[duckType]; ok {
		duckType = name
	}
	if t, err := pg.ParseType(duckType); err == nil {
		return t
	}
	return pg.JSON.Type()
}

// guesses are tried in turn on untyped text. Leading zeros, and digits past what
// a type holds, mark a code, which stays text.
var guesses = []struct {
	kind    pg.Kind
	pattern string
}{
	{pg.Int8, `-?(0|[1-9]\d{0,17})`},
	{pg.Float8, `-?((0|[1-9]\d{0,14})(\.\d*)?|\.\d+)([eE][+-]?\d\d?)?`},
	{pg.Bool, `(?i)true|false`},
	{pg.Date, `\d{4}-\d\d-\d\d`},
	{pg.Timestamp, `\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?`},
	{pg.Timestamptz, `\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[+-]\d\d(:\d\d)?)`},
}

// inferred gives the columns of a source without a `schema`, from all of its rows.
func inferred(ctx context.Context, db *duck.Database, from string, raw []rawColumn) ([]pg.Column, error) {
	columns := make([]pg.Column, len(raw))
	var questions []string
	var untyped []int
	for i, column := range raw {
		if columns[i] = (pg.Column{Name: column.name, Type: natural(column.duckType)}); column.untyped {
			question := "CASE"
			for _, guess := range guesses {
				question += " WHEN bool_and(" + ducksql.Matches(ducksql.Identifier(column.name), guess.pattern) + ") THEN '" + guess.kind.ShortName() + "'"
			}
			questions, untyped = append(questions, question+" ELSE 'text' END"), append(untyped, i)
		}
	}
	if untyped == nil {
		return columns, nil
	}
	answers, err := db.Texts(ctx, "SELECT "+strings.Join(questions, ", ")+" FROM "+from)
	for nth := 0; nth < len(untyped) && err == nil; nth++ {
		columns[untyped[nth]].Type, err = pg.ParseType(answers[0][nth])
	}
	return columns, err
}

// converted reads a column as a type, and fails on a value that would change.
func converted(column rawColumn, to pg.Type) (string, error) {
	value, from := "source."+ducksql.Identifier(column.name), natural(column.duckType)
	advice := "correct the value, or the type under `schema`"
	if to.IsDatetime() {
		advice = "write dates as YYYY-MM-DD, and times as HH:MM:SS"
	} else if to.IsNumber() {
		advice = "write numbers with a decimal point and no thousands separator, or correct the type under `schema`"
	}
	refuse := "error(" + ducksql.String(fmt.Sprintf("column %q holds \"", column.name)) + " || CAST(" + value + " AS VARCHAR) || " +
		ducksql.String(fmt.Sprintf("\", which is not of type %s; %s", to, advice)) + ")"
	switch {
	case from.Is(pg.JSON) && column.duckType != "JSON" && (to.Is(pg.JSON) || to.IsString()):
		return ducksql.Cast("to_json("+value+")", to), nil
	case to.IsString():
		// A column of a DuckDB file may compare without regard to case.
		return ducksql.Cast(value, to) + ` COLLATE "binary"`, nil
	case from == to, from.IsNumber() && (to.Is(pg.Float4, pg.Float8) || to == pg.Numeric.Type()):
		return ducksql.Cast(value, to), nil
	case from.IsString() && to.Is(pg.JSON):
		return "CASE WHEN NOT json_valid(" + value + ") THEN " + refuse + " ELSE " + value + " END", nil
	case from.IsString():
		if to.IsInteger() { // as pandas saves a column that has a gap
			refuse = "CASE WHEN " + ducksql.Matches(value, `[+-]?\d+\.0+`) + " THEN " + ducksql.Cast(value, to) + " ELSE " + refuse + " END"
		}
		if parsed := ducksql.FromText(value, to, "'UTC'", refuse); parsed != "" {
			return parsed, nil
		}
	case from.IsNumber() && to.IsNumber(), from.IsDatetime() && to.IsDatetime(), from.Array && to.Array:
		cast := "TRY_" + ducksql.Cast(value, to)
		return "CASE WHEN TRY_CAST(" + cast + " AS " + column.duckType + ") IS NOT DISTINCT FROM " + value + " THEN " + cast + " ELSE " + refuse + " END", nil
	}
	return "", fmt.Errorf("column %q has type %s, which cannot be read as %s; correct the type under `schema`", column.name, from, to)
}
