package engine

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/engine/internal/duck"
	"github.com/douane-gateway/douane/internal/engine/internal/source"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// Survey looks at sources where they are. It writes nothing, so it works beside
// a running gateway. What it finds is for those who own the config.
type Survey struct {
	db     *duck.Database
	folder *config.Folder
	tables map[string]*source.Table
}

// NewSurvey starts a survey of a folder's sources.
func NewSurvey(folder *config.Folder) (*Survey, error) {
	db, err := duck.Open("SET temp_directory = ''")
	return &Survey{db, folder, map[string]*source.Table{}}, err
}

// Close ends the survey.
func (s *Survey) Close() { s.db.Close() }

// Columns gives a source's columns, and those that its `schema` leaves out.
func (s *Survey) Columns(ctx context.Context, asset *config.Asset) (columns []pg.Column, others []string, err error) {
	files, err := source.Find(s.folder.Dir, asset.From.Path)
	if err == nil {
		s.tables[asset.Name], err = source.Read(ctx, s.db, files, asset)
	}
	if err != nil {
		return nil, nil, Input{Asset: asset}.mistake(err)
	}
	return s.tables[asset.Name].Columns, s.tables[asset.Name].Others, nil
}

// Define gives a view its SQL, over the Rows of other assets.
func (s *Survey) Define(view *estate.Asset, sql string) {
	s.tables[view.Name()] = &source.Table{SQL: sql, Columns: view.Columns}
}

// Rows is the FROM item for all the listed rows of an asset that the survey knows.
func (s *Survey) Rows(asset *estate.Asset) string {
	return "(SELECT * FROM (" + classified(s.tables[asset.Name()], asset.Partition) + ") WHERE class IS NOT NULL)"
}

// Unlisted is the rows of an asset that are in no class.
type Unlisted struct {
	Rows     int
	Examples []string // of the values in the columns under `rows`
}

// Scan reads every value of an asset, which finds any that is not of its type.
func (s *Survey) Scan(ctx context.Context, asset *estate.Asset) (found Unlisted, err error) {
	var columns []string
	for i := range asset.Columns {
		columns = append(columns, relation.EngineColumn(i))
	}
	example := "''"
	for i, rule := range asset.Rules {
		separator := map[bool]string{false: ", "}[i == 0]
		example += fmt.Sprintf(` || %s || coalesce('"' || CAST(%s AS VARCHAR) || '"', 'NULL')`,
			ducksql.String(separator+rule.Name+" = "), relation.EngineColumn(rule.Column))
	}
	groups, err := s.db.Texts(ctx, fmt.Sprintf(`
		SELECT CASE WHEN class IS NULL THEN %s END AS example, CAST(sum(count(*) FILTER (WHERE class IS NULL)) OVER () AS VARCHAR), CAST(max(hash(%s)) AS VARCHAR)
		FROM (%s) GROUP BY 1 ORDER BY 1 NULLS LAST LIMIT 5`,
		example, strings.Join(columns, ", "), classified(s.tables[asset.Name()], asset.Partition)))
	if err != nil {
		return found, Input{Asset: asset.Config}.mistake(err)
	}
	for _, group := range groups {
		if found.Rows, err = strconv.Atoi(group[1]); group[0] != "" {
			found.Examples = append(found.Examples, group[0])
		}
	}
	return found, err
}

// CheckSharedFiles refuses cells on two assets that read the same file, directly
// or through what they are built from.
func CheckSharedFiles(e *estate.Estate) error {
	var mistakes config.Mistakes
	owners := map[[2]string]*estate.Asset{}
	for _, written := range e.Folder.Assets {
		if written.Aggregate == nil {
			continue
		}
		asset, reported := e.Assets[written.Name], false
		for _, origin := range append(asset.Ancestors(), asset) {
			from := origin.Config.From
			if from == nil || origin != asset && len(origin.Controls()) == 0 {
				continue
			}
			files, err := source.Find(e.Folder.Dir, from.Path)
			if err != nil {
				return Input{Asset: origin.Config}.mistake(err)
			}
			for _, path := range files.Paths {
				if target, err := filepath.EvalSymlinks(path); err == nil {
					path = target
				}
				key := [2]string{path, strings.TrimPrefix(strings.ToLower(from.Table), "main.")}
				if other := owners[key]; other != nil && other != asset && !reported {
					mistakes, reported = append(mistakes, estate.SharedCells(asset, other, "the file "+filepath.Base(path))), true
				}
				owners[key] = asset
			}
		}
	}
	return mistakes.Err()
}
