package engine

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/engine/internal/duck"
	"github.com/douane-gateway/douane/internal/engine/internal/source"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

const noSpill = "SET temp_directory = ''"

// Survey looks at sources where they are. It writes nothing, so it works beside
// a running gateway. What it finds is for those who own the config.
type Survey struct {
	db     *duck.Database
	folder *config.Folder
	tables map[string]*source.Table
}

// NewSurvey starts a survey of a folder's sources.
func NewSurvey(folder *config.Folder) (*Survey, error) {
	db, err := duck.Open(noSpill)
	return &Survey{db, folder, map[string]*source.Table{}}, err
}

// Close ends the survey.
func (s *Survey) Close() { s.db.Close() }

func (s *Survey) table(ctx context.Context, asset *config.Asset) (*source.Table, error) {
	if s.tables[asset.Name] != nil {
		return s.tables[asset.Name], nil
	}
	files, err := source.Find(s.folder.Dir, asset.From.Path)
	if err == nil {
		s.tables[asset.Name], err = source.Read(ctx, s.db, files, asset, nil)
	}
	if err != nil {
		return nil, mistake(asset, err)
	}
	return s.tables[asset.Name], nil
}

// Columns gives a source's columns, and those that its `schema` leaves out.
func (s *Survey) Columns(ctx context.Context, asset *config.Asset) (columns []pg.Column, others []string, err error) {
	table, err := s.table(ctx, asset)
	if err != nil {
		return nil, nil, err
	}
	return table.Columns, table.Others, nil
}

// reading builds SQL over sources, and keeps the first error in opening one.
type reading struct {
	*Survey
	ctx    context.Context
	estate *estate.Estate
	err    error
}

// all is a query for an asset's rows with their class, which is NULL for an unlisted one.
func (r *reading) all(asset *estate.Asset) string {
	var rows string
	var err error
	if asset.IsView() {
		rows, err = r.estate.RowsSQL(asset, r.stored)
	} else if table, failure := r.table(r.ctx, asset.Config); failure == nil {
		rows = table.SQL
	} else {
		err = failure
	}
	if r.err == nil {
		r.err = err
	}
	return classified(asset, rows, masters(asset, r.stored))
}

func (r *reading) stored(asset *estate.Asset) string {
	return "(SELECT * FROM (" + r.all(asset) + ") WHERE class IS NOT NULL)"
}

// ask runs a query about an asset.
func (r *reading) ask(asset *estate.Asset, sql string) (rows [][]string, err error) {
	if err = r.err; err == nil {
		rows, err = r.db.Texts(r.ctx, sql)
	}
	if err != nil {
		return nil, mistake(asset.Config, err)
	}
	return rows, nil
}

func (s *Survey) read(ctx context.Context, e *estate.Estate) *reading {
	return &reading{Survey: s, ctx: ctx, estate: e}
}

// Test holds an asset's data against the ground `rule`.
func (s *Survey) Test(ctx context.Context, e *estate.Estate, asset *estate.Asset) (failures []estate.Failure, err error) {
	r := s.read(ctx, e)
	t, err := newTest(e, asset, r.stored)
	if r.err != nil {
		return nil, r.err
	}
	if err == nil {
		failures, err = t.run(ctx, s.db)
	}
	if err != nil {
		return nil, mistake(asset.Config, err)
	}
	return failures, nil
}

// Unlisted is the rows of an asset that are in no class.
type Unlisted struct {
	Rows     int
	Examples []string // of the values in the columns under `rows`
}

// Scan reads every value of an asset, which finds any that is not of its type.
func (s *Survey) Scan(ctx context.Context, e *estate.Estate, asset *estate.Asset) (found Unlisted, err error) {
	columns, example := make([]string, len(asset.Columns)), []string{"NULL"}
	for i := range columns {
		columns[i] = relation.EngineColumn(i)
	}
	for _, rule := range asset.Rules {
		example = append(example, describeValue(rule.Name, relation.EngineColumn(rule.Column)))
	}
	r := s.read(ctx, e)
	groups, err := r.ask(asset, fmt.Sprintf(`
		SELECT CASE WHEN class IS NULL THEN concat_ws(', ', %s) END, CAST(sum(count(*) FILTER (WHERE class IS NULL)) OVER () AS VARCHAR), CAST(max(hash(%s)) AS VARCHAR)
		FROM (%s) GROUP BY 1 ORDER BY 1 NULLS LAST LIMIT 5`,
		strings.Join(example, ", "), strings.Join(columns, ", "), r.all(asset)))
	for _, group := range groups {
		if found.Rows, err = strconv.Atoi(group[1]); group[0] != "" {
			found.Examples = append(found.Examples, group[0])
		}
	}
	return found, err
}
