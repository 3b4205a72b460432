package relation

import "github.com/douane-gateway/douane/internal/pg"

// CellLayout says which of a table's columns make its cells. A cell holds the
// dimensions, row_count, entity_count, then a sum and a count for each measure.
type CellLayout struct {
	Entity      int
	Dimensions  []Dimension
	Measures    []int
	MinEntities int
}

// Dimension is a column that cells are split by, in whole periods if it has a grain.
type Dimension struct {
	Column int
	Grain  string
}

// RowCount is the position of row_count in a cell.
func (l *CellLayout) RowCount() int { return len(l.Dimensions) }

// Sum is the position in a cell of the sum of the nth measure. Its count follows it.
func (l *CellLayout) Sum(nth int) int { return len(l.Dimensions) + 2 + 2*nth }

// Columns gives the columns of the cells of a table.
func (l *CellLayout) Columns(table []pg.Column) []pg.Column {
	var cell []pg.Column
	for _, dimension := range l.Dimensions {
		column := table[dimension.Column]
		if dimension.Grain != "" {
			column.Name += "_" + dimension.Grain
		}
		cell = append(cell, column)
	}
	count := pg.Int8.Type()
	cell = append(cell, pg.Column{Name: "row_count", Type: count}, pg.Column{Name: "entity_count", Type: count})
	for _, measure := range l.Measures {
		column := table[measure]
		cell = append(cell,
			pg.Column{Name: column.Name + "_sum", Type: SumType(column.Type)},
			pg.Column{Name: column.Name + "_count", Type: count})
	}
	return cell
}

// SumType is the type in which values of a number type are added up.
func SumType(t pg.Type) pg.Type {
	switch {
	case t.Is(pg.Int2, pg.Int4):
		return pg.Int8.Type()
	case t.Is(pg.Int8), t.Is(pg.Numeric) && t.Precision > 0:
		return pg.Decimal(pg.MaxPrecision, t.Scale)
	case t.Is(pg.Numeric):
		return t
	}
	return pg.Float8.Type()
}

// Gap is something that the cells behind an answer do not know.
type Gap struct {
	Kind          GapKind
	Asset, Column string
}

// GapKind says what a Gap does to the answer.
type GapKind int

// The kinds of gap.
const (
	Inexact    GapKind = iota // a pooled dimension is tested, so the answer would be wrong
	Pooled                    // a pooled dimension is shown as NULL
	Suppressed                // a measure is withheld in a cell, so totals over it are NULL
)
