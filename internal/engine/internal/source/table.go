package source

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/engine/internal/duck"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// Table is a source as typed rows.
type Table struct {
	SQL     string // a query, with columns named as relation.EngineColumn does
	Columns []pg.Column
	Others  []string // columns of the source that its `schema` leaves out
}

// rawColumn is a column as DuckDB reads it from the files.
type rawColumn struct {
	name, duckType string
	untyped        bool // text that stands for a value of any type, as in CSV
}

// Read describes the files as a table of db. known, if set, is the columns that
// an earlier Read inferred from these same files.
func Read(ctx context.Context, db *duck.Database, files *Files, asset *config.Asset, known []pg.Column) (*Table, error) {
	from, isCSV, err := files.reader(ctx, db, asset.From.Table)
	if err != nil {
		return nil, err
	}
	described, err := db.Texts(ctx, "DESCRIBE SELECT * FROM "+from)
	if err != nil {
		return nil, err
	}
	var raw []rawColumn
	for _, row := range described {
		raw = append(raw, rawColumn{row[0], row[1], isCSV || row[1] == "VARCHAR" && slices.Contains(files.partitionKeys(), row[0])})
	}

	table := &Table{}
	if asset.Columns != nil {
		raw, err = table.pin(asset.Columns, raw)
	} else if table.Columns = known; len(known) != len(raw) {
		table.Columns, err = inferred(ctx, db, from, raw)
	}
	if err != nil {
		return nil, err
	}
	outputs := make([]string, len(raw))
	for i, column := range table.Columns {
		if outputs[i], err = converted(raw[i], column.Type); err != nil {
			return nil, err
		}
		outputs[i] += " AS " + relation.EngineColumn(i)
	}
	table.SQL = "SELECT " + strings.Join(outputs, ", ") + " FROM " + from + " AS source"
	return table, nil
}

// pin takes the columns of a `schema`, and gives the source's column for each.
func (t *Table) pin(schema []config.Column, raw []rawColumn) (pinned []rawColumn, err error) {
	for _, column := range schema {
		i := slices.IndexFunc(raw, func(c rawColumn) bool { return strings.EqualFold(strings.TrimSpace(c.name), column.Name) })
		if i < 0 {
			return nil, fmt.Errorf("`schema` lists the column %q, but the source has only %s; correct one of them", column.Name, strings.Join(namesOf(raw), ", "))
		}
		pinned, t.Columns = append(pinned, raw[i]), append(t.Columns, pg.Column{Name: column.Name, Type: column.Type})
	}
	t.Others = namesOf(slices.DeleteFunc(raw, func(c rawColumn) bool { return slices.Contains(pinned, c) }))
	return pinned, nil
}

func namesOf(columns []rawColumn) (names []string) {
	for _, column := range columns {
		names = append(names, column.name)
	}
	return names
}

// List spells paths for DuckDB's readers, which take each as a pattern.
func List(paths []string) string {
	literal := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")
	quoted := make([]string, len(paths))
	for i, path := range paths {
		quoted[i] = ducksql.String(literal.Replace(path))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

var formats = map[string]string{".parquet": "Parquet", ".pq": "Parquet", ".csv": "CSV", ".tsv": "CSV", ".txt": "CSV"}

func formatOf(path string) string {
	return formats[filepath.Ext(strings.ToLower(path))]
}

// reader gives the FROM item that reads the files.
func (f *Files) reader(ctx context.Context, db *duck.Database, table string) (from string, isCSV bool, err error) {
	if table != "" {
		from, err = f.attached(ctx, db, table)
		return from, false, err
	}
	format := formatOf(f.Paths[0])
	for _, path := range f.Paths {
		if own := formatOf(path); own == "" || own != format {
			return "", false, fmt.Errorf("%s is not named as the source's other files, or as .csv or .parquet; rename it, or narrow the path with a glob", filepath.Base(path))
		}
	}
	options := fmt.Sprintf("%s, hive_partitioning = %t", List(f.Paths), f.partitionKeys() != nil)
	if f.partitionKeys() != nil {
		options += ", hive_types_autocast = false"
	}
	if format == "Parquet" { // by name, or later files would be cast to the types of the first
		return "read_parquet(" + options + ", union_by_name = true)", false, nil
	}
	layout, err := sharedLayout(f.Paths)
	return layout.reader(options), true, err
}

func (f *Files) attached(ctx context.Context, db *duck.Database, table string) (string, error) {
	if len(f.Paths) > 1 {
		return "", fmt.Errorf("%s matches several files; name one DuckDB file", f.written)
	}
	attach := "SELECT database_name FROM duckdb_databases() WHERE path = " + ducksql.String(f.Paths[0])
	known, err := db.Texts(ctx, attach)
	if err != nil {
		return "", err
	}
	name := "source_" + rand.Text()
	if len(known) > 0 {
		name = known[0][0]
	} else if err := db.Exec(ctx, "ATTACH "+ducksql.String(f.Paths[0])+" AS "+name+" (TYPE duckdb, READ_ONLY)"); err != nil {
		return "", err
	}
	for _, part := range strings.SplitN(table, ".", 2) {
		name += "." + ducksql.Identifier(part)
	}
	if db.Exec(ctx, "DESCRIBE "+name) != nil {
		return "", fmt.Errorf("%s has no table %s; name one as table or schema.table", f.written, table)
	}
	return name, nil
}
