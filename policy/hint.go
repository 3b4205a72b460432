package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// hint shows a query that would work: on the denied asset, or on one that it is built from.
func (r *ruling) hint() string {
	asking := *r.judge
	asking.RowsOnly = false
	for _, asset := range append([]*estate.Asset{r.asset}, r.asset.BuiltFrom()...) {
		if query := asking.rowQuery(asset); query != "" {
			return "You may read: " + query
		}
		if query := asking.cellQuery(asset); query != "" && r.RowsOnly {
			return "After SET douane.aggregates = on, you may ask for totals: " + query
		} else if query != "" {
			return "You may ask for totals, such as: " + query
		}
	}
	if r.above != config.Internal && len(r.Rows) > 0 {
		return fmt.Sprintf("Filter out the %s rows of %s, with = or IN on a column under its `rows`.", r.above, r.Asset)
	}
	return "No query on " + r.Asset + " would work from here. Ask the export-control office, quoting the decision."
}

func tableName(asset *estate.Asset) string {
	return pg.QuoteName(asset.Config.Schema) + "." + pg.QuoteName(asset.Config.Table)
}

func (j *judge) rowQuery(asset *estate.Asset) string {
	plain := j.rule(relation.Read{Asset: asset.Name(), Filters: [][]relation.Filter{nil}})
	var columns []string
	for i, cleared := range plain.Cleared {
		if cleared {
			columns = append(columns, pg.QuoteName(asset.Columns[i].Name))
		}
	}
	if plain.Verdict == Deny || columns == nil {
		return ""
	}
	return "SELECT " + strings.Join(columns[:min(len(columns), longestList)], ", ") + " FROM " + tableName(asset)
}

func (j *judge) cellQuery(asset *estate.Asset) string {
	layout := asset.Layout
	if layout == nil || j.rule(relation.Read{Asset: asset.Name(), Filters: [][]relation.Filter{nil}, CellsFit: true}).Verdict == Deny {
		return ""
	}
	total := "count(*)"
	if len(layout.Measures) > 0 {
		total = "sum(" + pg.QuoteName(asset.Columns[layout.Measures[0]].Name) + ")"
	}
	i := slices.IndexFunc(layout.Dimensions, func(dimension relation.Dimension) bool { return dimension.Grain == "" })
	if i < 0 {
		return "SELECT " + total + " FROM " + tableName(asset)
	}
	return fmt.Sprintf("SELECT %s, %s FROM %s GROUP BY 1", pg.QuoteName(asset.Columns[layout.Dimensions[i].Column].Name), total, tableName(asset))
}
