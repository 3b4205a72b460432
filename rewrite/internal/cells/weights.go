package cells

import (
	"slices"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/funcs"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

func (m *match) weight() *tree.Expr { return tree.Ref(m.cell[m.layout.RowCount()]) }

func (m *match) countOf(value, weight *tree.Expr) *tree.Expr {
	return m.Case(funcs.Is(value, "NULL"), tree.Const(weight.Type, "0"), weight)
}

// weighted gives the aggregate over cells that equals call over their rows.
func (m *match) weighted(call *tree.Expr) *tree.Expr {
	if call.Is("grouping") {
		return call
	}
	if call.Filter != nil {
		m.test(call.Filter, call.Filter)
	}
	if call.Distinct || call.Is("min", "max", "bool_and", "bool_or") { // repeats change nothing
		for _, part := range call.Parts() {
			m.test(part, call.Filter)
		}
		return call
	}
	if !call.Is("count", "sum", "avg") || call.Order != nil || call.Type.Is(pg.Interval) {
		misfit("%s cannot be computed from sums and counts", call.Func.Name)
	}
	over := func(name string, arg *tree.Expr) *tree.Expr {
		aggregate := *m.Call(name, arg)
		aggregate.Filter = call.Filter
		return aggregate.Seal()
	}

	perCell, sum := m.weight(), (*tree.Expr)(nil)
	if len(call.Args) > 0 {
		perCell = m.countPerCell(call.Args[0], call.Filter)
	}
	if !call.Is("count") {
		sum = over("sum", m.sumPerCell(call.Args[0], relation.SumType(call.Args[0].Type)))
	}
	zero := tree.Const(pg.Int8.Type(), "0")
	result := m.Choice("coalesce", m.Convert(over("sum", perCell), zero.Type), zero)
	if call.Is("sum") {
		result = sum
	} else if call.Is("avg") {
		result = m.Call("/", sum, m.NullIf(result, zero))
	}
	// A total over a cell whose measure is withheld is unknown, not smaller.
	return m.Case(over("bool_or", funcs.Is(perCell, "NULL")), tree.Null(call.Type), m.Convert(result, call.Type))
}

// widened strips the casts that change no value.
func widened(e *tree.Expr) *tree.Expr {
	for e.Is("cast") && e.Type.IsNumber() && e.Args[0].Type.IsNumber() {
		from, to := e.Args[0].Type, e.Type
		fromDigits, toDigits := funcs.AsNumeric(from), funcs.AsNumeric(to)
		holdsAll := fromDigits.Precision > 0 && toDigits.Scale >= fromDigits.Scale &&
			(toDigits.Precision-toDigits.Scale >= fromDigits.Precision-fromDigits.Scale || toDigits.Precision == pg.MaxPrecision)
		toFloat := to.Is(pg.Float8) || to == pg.Numeric.Type() && !from.Is(pg.Float4)
		if !holdsAll && !toFloat {
			break
		}
		e = e.Args[0]
	}
	return e
}

// perCell maps a measure, a value that is the same throughout a cell, or a CASE
// that chooses among those.
func (m *match) perCell(e *tree.Expr, measure func(nth int) *tree.Expr, constant, condition func(*tree.Expr) *tree.Expr) *tree.Expr {
	inner := widened(e)
	if nth := m.measure(inner); nth >= 0 {
		return measure(nth)
	}
	if !inner.Is("case") {
		return constant(e)
	}
	parts := slices.Clone(inner.Args)
	for i, part := range parts {
		if i%2 == 0 && i < len(parts)-1 {
			parts[i] = condition(part)
		} else {
			parts[i] = m.perCell(part, measure, constant, condition)
		}
	}
	return m.Case(parts...)
}

// countPerCell is in how many of a cell's rows e is not NULL. It also checks e.
func (m *match) countPerCell(e, filter *tree.Expr) *tree.Expr {
	tested := func(e *tree.Expr) *tree.Expr {
		m.test(e, filter)
		return e
	}
	return m.perCell(e, func(nth int) *tree.Expr {
		m.counts = append(m.counts, m.cell[m.layout.Sum(nth)+1])
		return tree.Ref(m.cell[m.layout.Sum(nth)+1])
	}, func(e *tree.Expr) *tree.Expr { return m.countOf(tested(e), m.weight()) }, tested)
}

// sumPerCell is the sum of e over a cell's rows.
func (m *match) sumPerCell(e *tree.Expr, as pg.Type) *tree.Expr {
	return m.perCell(e,
		func(nth int) *tree.Expr { return m.Convert(tree.Ref(m.cell[m.layout.Sum(nth)]), as) },
		func(e *tree.Expr) *tree.Expr { return m.Call("*", m.Convert(e, as), m.weight()) },
		func(condition *tree.Expr) *tree.Expr { return condition })
}
