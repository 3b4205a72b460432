package ducksql

import (
	"strings"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// Projection is the select list of a guarded relation; nil clears every column.
// One that is not cleared is NULL, so that a view which computes a hidden column
// from it still runs.
func Projection(columns []pg.Column, cleared []bool) string {
	outputs := make([]string, len(columns))
	for i, column := range columns {
		value := "NULL"
		if cleared == nil || cleared[i] {
			value = "guarded." + relation.EngineColumn(i)
		}
		outputs[i] = Cast(value, column.Type) + " AS " + relation.EngineColumn(i)
	}
	return strings.Join(outputs, ", ")
}
