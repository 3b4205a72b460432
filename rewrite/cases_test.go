package rewrite_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/testgate"
)

// A file of cases has one on each line, in this notation:
//
//	\in SELECT ? FROM t     puts each of the following lines in place of the ?
//	\refused 0A000          douane gives this error for the following lines
//	{{a ; b}}               one case for each alternative
//	... \bind 1 | int8:2    parameters, with a declared type or none
type sqlCase struct {
	at, text, refused string
}

func readCases(t testing.TB, path string) (cases []sqlCase) {
	template, refused := "?", ""
	for i, line := range strings.Split(read(t, path), "\n") {
		switch directive, argument, _ := strings.Cut(line, " "); directive {
		case "", "--":
		case `\in`:
			template = argument
		case `\refused`:
			refused = argument
		default:
			for _, text := range alternatives(strings.Replace(template, "?", line, 1)) {
				cases = append(cases, sqlCase{fmt.Sprintf("%s:%d", path, i+1), text, refused})
			}
		}
	}
	if cases == nil {
		t.Fatalf("%s has no cases", path)
	}
	return cases
}

var choice = regexp.MustCompile(`^(.*?)\{\{(.*?)\}\}(.*)$`)

func alternatives(line string) (all []string) {
	parts := choice.FindStringSubmatch(line)
	if parts == nil {
		return []string{line}
	}
	for alternative := range strings.SplitSeq(parts[2], " ; ") {
		all = append(all, alternatives(parts[1]+alternative+parts[3])...)
	}
	return all
}

func (c sqlCase) sql() string {
	sql, _, _ := strings.Cut(c.text, ` \bind `)
	return sql
}

func (c sqlCase) run(t *testing.T, client *testgate.Client) (result testgate.Result) {
	sql, params, bound := strings.Cut(c.text, ` \bind `)
	if !bound {
		return client.Run(sql)
	}
	var values [][]byte
	var oids []uint32
	for param := range strings.SplitSeq(params, " | ") {
		name, value, _ := strings.Cut(param, ":")
		declared, err := pg.ParseType(name)
		if err != nil {
			values, oids = append(values, []byte(param)), append(oids, 0)
		} else {
			values, oids = append(values, []byte(value)), append(oids, declared.OID())
		}
		if last := &values[len(values)-1]; string(*last) == "NULL" {
			*last = nil
		}
	}
	reader := client.ExecParams(t.Context(), sql, values, oids, nil, nil)
	result.Fields = append([]pgconn.FieldDescription(nil), reader.FieldDescriptions()...)
	for reader.NextRow() {
		var row []string
		for _, value := range reader.Values() {
			row = append(row, map[bool]string{true: "NULL", false: string(value)}[value == nil])
		}
		result.Rows = append(result.Rows, row)
	}
	if _, err := reader.Close(); err != nil && !errors.As(err, &result.Err) {
		t.Fatalf("%s: %s: %v", c.at, c.text, err)
	}
	return result
}
