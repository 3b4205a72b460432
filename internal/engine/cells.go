package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/engine/internal/duck"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// buildParts splits an asset's rows as docs/policy.md describes. It leaves the
// table `parts`, with a row for each entity in each cell, and gives a cell's key.
func buildParts(ctx context.Context, db *duck.Database, asset *estate.Asset, stored string) ([]string, error) {
	layout := asset.Layout
	steps := []string{
		"CREATE OR REPLACE TABLE parts AS " + partsOfRows(layout, asset.Columns, stored),
		fmt.Sprintf("DELETE FROM parts WHERE class IN (SELECT class FROM parts GROUP BY class HAVING count(DISTINCT entity) < %d)", layout.MinEntities),
	}
	keys := []string{"class"}
	for i := range layout.Dimensions {
		steps = append(steps, "CREATE OR REPLACE TABLE parts AS "+pooled(keys, relation.EngineColumn(i), layout.MinEntities))
		keys = append(keys, relation.EngineColumn(i))
	}
	return keys, db.Exec(ctx, steps...)
}

func partsOfRows(layout *relation.CellLayout, columns []pg.Column, from string) string {
	stored := func(column int) string { return "data." + relation.EngineColumn(column) }
	outputs := []string{"class", stored(layout.Entity) + " AS entity", "count(*) AS row_count"}
	for i, dimension := range layout.Dimensions {
		value := stored(dimension.Column)
		if dimension.Grain != "" {
			value = ducksql.Cast("date_trunc('"+dimension.Grain+"', CAST("+value+" AS TIMESTAMP))", columns[dimension.Column].Type)
		}
		outputs = append(outputs, value+" AS "+relation.EngineColumn(i))
	}
	for nth, measure := range layout.Measures {
		outputs = append(outputs, fmt.Sprintf("sum(%s) AS sum%d, count(%[1]s) AS count%[2]d", stored(measure), nth))
	}
	return "SELECT " + strings.Join(outputs, ", ") + " FROM " + from + " AS data GROUP BY ALL"
}

// pooled splits each part by one more dimension, and sets the pool's value to NULL.
func pooled(keys []string, dimension string, minEntities int) string {
	same := func(a, b string, columns ...string) string {
		terms := make([]string, len(columns))
		for i, column := range columns {
			terms[i] = fmt.Sprintf("%s.%s IS NOT DISTINCT FROM %s.%[2]s", a, column, b)
		}
		return strings.Join(terms, " AND ")
	}
	return strings.NewReplacer(
		"{keys}", strings.Join(keys, ", "), "{dimension}", dimension, "{k}", fmt.Sprint(minEntities),
		"{parts in large}", same("parts", "large", keys...)+" AND "+same("parts", "large", dimension),
		"{parts in kept}", same("parts", "kept", keys...)+" AND "+same("parts", "kept", dimension),
		"{ranked in thin}", same("ranked", "thin", keys...),
	).Replace(`
		WITH large AS (
			SELECT {keys}, {dimension}, count(DISTINCT entity) AS entities FROM parts
			WHERE {dimension} IS NOT NULL GROUP BY ALL HAVING entities >= {k}
		), thin AS (
			SELECT {keys} FROM parts ANTI JOIN large ON {parts in large}
			GROUP BY {keys} HAVING count(DISTINCT entity) < {k}
		), ranked AS (
			SELECT *, row_number() OVER (PARTITION BY {keys} ORDER BY entities, {dimension}) AS place FROM large
		), kept AS (
			SELECT ranked.* FROM ranked LEFT JOIN thin ON {ranked in thin} WHERE thin.class IS NULL OR place > 1
		)
		SELECT parts.* REPLACE (kept.{dimension} AS {dimension}) FROM parts LEFT JOIN kept ON {parts in kept}`)
}

func totals(layout *relation.CellLayout, keys []string) string {
	outputs := []string{
		strings.Join(keys, ", "),
		"sum(row_count) AS " + relation.EngineColumn(layout.RowCount()),
		"count(DISTINCT entity) AS " + relation.EngineColumn(layout.RowCount()+1),
	}
	for nth := range layout.Measures {
		released := fmt.Sprintf("sum(count%d) = 0 OR count(DISTINCT entity) FILTER (WHERE count%[1]d > 0) >= %d", nth, layout.MinEntities)
		for offset, total := range []string{"sum", "count"} {
			outputs = append(outputs, fmt.Sprintf("CASE WHEN %s THEN sum(%s%d) END AS %s", released, total, nth, relation.EngineColumn(layout.Sum(nth)+offset)))
		}
	}
	// Sorted, so that their order says nothing of the order of the rows.
	return fmt.Sprintf("SELECT %s FROM parts GROUP BY %s ORDER BY %[2]s", strings.Join(outputs, ", "), strings.Join(keys, ", "))
}
