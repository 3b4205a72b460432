package estate

import (
	"cmp"
	"strconv"

	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite"
)

// Guard gives the FROM item for a table, or "" if it may not be read. through is
// the view that reads it, if any. For a table that is itself a view, view is the
// FROM item that has all of its columns.
type Guard func(through string, table *relation.Table, view string) string

// Print gives the engine's SQL for a query. Each view under it becomes one WITH
// item, however often it is read.
func (e *Estate) Print(query *rewrite.Query, fromCells []string, guard Guard) (relation.Plan, error) {
	shared := &views{estate: e, guard: guard, names: map[*Asset]string{}}
	plan, err := query.Print(sources{shared, ""}, fromCells)
	return plan, cmp.Or(shared.err, err)
}

type views struct {
	estate *Estate
	guard  Guard
	names  map[*Asset]string
	items  []string
	err    error
}

type sources struct {
	*views
	through string
}

func (s sources) From(table *relation.Table) string {
	asset := s.estate.Assets[table.Asset]
	if !asset.IsStored() && s.names[asset] == "" {
		plan, err := asset.View.Print(sources{s.views, asset.Name()}, nil)
		s.names[asset], s.err = "v"+strconv.Itoa(len(s.items)), cmp.Or(s.err, err)
		s.items = append(s.items, s.names[asset]+" AS ("+plan.SQL+")")
	}
	return s.guard(s.through, table, s.names[asset])
}

func (s sources) With() []string {
	if s.through != "" {
		return nil // they are the outermost query's
	}
	return s.items
}
