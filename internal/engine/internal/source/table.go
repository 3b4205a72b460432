package source

import (
	"cmp"
	"context"
	"errors"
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
	semicolons     bool // in a CSV file separated so, where a comma may be a decimal one
	unnamed        bool // blank in the header
}

// input is a source before its columns have their types.
type input struct {
	from    string // a FROM item
	columns []rawColumn
	csv     *layout
}

// Read describes the files as a table of db. known, if set, is the columns that
// an earlier Read inferred from these same files.
func Read(ctx context.Context, db *duck.Database, files *Files, asset *config.Asset, known []pg.Column) (*Table, error) {
	var expected []string
	for _, column := range asset.Columns {
		expected = append(expected, column.Name)
	}
	in, err := files.open(ctx, db, asset.From.Table, expected...)
	if err != nil {
		return nil, err
	}
	// Were the title really the header, a row of data would become the columns' names, which are no secret.
	if expected == nil && in.csv != nil && in.csv.titled {
		return nil, errors.New("it seems to have a title above its header; remove that, or name the columns under `schema`, as `douane init` does")
	}
	// A schema of nothing but text asks for the file as it is.
	if asset.Columns == nil || slices.ContainsFunc(asset.Columns, func(c config.Column) bool { return !c.Type.IsString() }) {
		if err := in.csv.checkTotals(files.Paths); err != nil {
			return nil, err
		}
	}
	table, raw := &Table{}, in.columns
	switch {
	case asset.Columns != nil:
		if raw, err = table.pin(asset.Columns, raw); err == nil {
			err = checkThousands(ctx, db, in.from, raw, table.Columns)
		}
	case len(known) == len(raw):
		table.Columns = known
	default:
		var doubts []Doubt
		raw, doubts, err = table.infer(ctx, db, in)
		err = cmp.Or(err, refusal(doubts))
	}
	if err != nil {
		return nil, err
	}
	return table, table.selectFrom(in.from, raw)
}

// Propose is Read for files that have no config yet. A column in doubt is text.
func Propose(ctx context.Context, db *duck.Database, files *Files, duckDBTable string) (*Table, []Doubt, error) {
	in, err := files.open(ctx, db, duckDBTable)
	if err == nil {
		err = in.csv.checkTotals(files.Paths)
	}
	if err != nil {
		return nil, nil, err
	}
	table := &Table{}
	raw, doubts, err := table.infer(ctx, db, in)
	if err != nil {
		return nil, nil, err
	}
	return table, doubts, table.selectFrom(in.from, raw)
}

func (t *Table) selectFrom(from string, raw []rawColumn) (err error) {
	outputs := make([]string, len(raw))
	for i, column := range t.Columns {
		if outputs[i], err = converted(raw[i], column.Type); err != nil {
			return err
		}
		outputs[i] += " AS " + relation.EngineColumn(i)
	}
	t.SQL = "SELECT " + strings.Join(outputs, ", ") + " FROM " + from + " AS source"
	return nil
}

// pin takes the columns of a `schema`, and gives the source's column for each.
func (t *Table) pin(schema []config.Column, raw []rawColumn) (pinned []rawColumn, err error) {
	for _, column := range schema {
		i := slices.IndexFunc(raw, func(c rawColumn) bool { return c.name == column.Name })
		if i < 0 {
			i = slices.IndexFunc(raw, func(c rawColumn) bool { return strings.EqualFold(strings.TrimSpace(c.name), column.Name) })
		}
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

func (f *Files) open(ctx context.Context, db *duck.Database, table string, expected ...string) (in *input, err error) {
	in = &input{}
	if table != "" {
		in.from, err = f.attached(ctx, db, table)
	} else {
		in.from, in.csv, err = f.reader(expected)
	}
	if err != nil {
		return nil, err
	}
	described, err := db.Texts(ctx, "DESCRIBE SELECT * FROM "+in.from)
	for _, row := range described {
		column := rawColumn{name: row[0], duckType: row[1], untyped: row[1] == "VARCHAR" && slices.Contains(f.partitionKeys(), row[0])}
		if in.csv != nil {
			column.untyped, column.semicolons, column.unnamed = true, in.csv.separator == ';', slices.Contains(in.csv.unnamed, row[0])
		}
		in.columns = append(in.columns, column)
	}
	return in, err
}

// reader gives the FROM item that reads the files, and their layout if they are CSV.
func (f *Files) reader(expected []string) (from string, csv *layout, err error) {
	format := formatOf(f.Paths[0])
	for _, path := range f.Paths {
		if own := formatOf(path); own == "" && len(f.Paths) == 1 {
			return "", nil, fmt.Errorf("%s is not named as .csv or .parquet; save it as one of those, or for a DuckDB file name the table", filepath.Base(path))
		} else if own == "" || own != format {
			return "", nil, fmt.Errorf("%s is not named as the source's other files, or as .csv or .parquet; rename it, or narrow the path with a glob", filepath.Base(path))
		}
	}
	options := fmt.Sprintf("%s, hive_partitioning = %t", List(f.Paths), f.partitionKeys() != nil)
	if f.partitionKeys() != nil {
		options += ", hive_types_autocast = false"
	}
	if format == "Parquet" { // by name, or later files would be cast to the types of the first
		return "read_parquet(" + options + ", union_by_name = true)", nil, nil
	}
	layout, err := sharedLayout(f.Paths, expected)
	return layout.reader(options), &layout, err
}
