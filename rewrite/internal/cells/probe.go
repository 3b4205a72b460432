package cells

import (
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/funcs"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// Probe asks the cells that a block would read what is pooled or withheld in
// them. Its query gives one row, with a boolean for each of the Gaps.
type Probe struct {
	Query *tree.Select
	Gaps  []relation.Gap
}

func (m *match) probes() []Probe {
	cells := &tree.Scan{Columns: m.cell, Table: m.table}
	alone := m.newProbe(cells, slices.Concat(m.block.Where, innerJoinConditions(m.block.From)))
	// Filters on joined tables may rule out more cells. That holds only for
	// cells whose join columns are known, so those are asked about alone.
	joined := alone
	if from := replaced(m.block.From, m.scan, cells); from != tree.Relation(cells) {
		if candidate := m.newProbe(from, m.block.Where); standsAlone(candidate.Query) {
			joined = candidate
		}
	}
	for _, dimension := range m.joinedOn {
		m.ask(alone, relation.Inexact, dimension, nil)
	}
	for _, test := range m.tested {
		for _, dimension := range test.dimensions {
			m.ask(joined, relation.Inexact, dimension, test.filter)
		}
	}
	for _, dimension := range m.shown {
		m.ask(joined, relation.Pooled, dimension, nil)
	}
	for _, count := range m.counts {
		m.ask(joined, relation.Suppressed, count, nil)
	}
	var probes []Probe
	for _, probe := range slices.Compact([]*Probe{alone, joined}) {
		if probe.Gaps != nil && standsAlone(probe.Query) {
			probes = append(probes, *probe)
		} else if probe.Gaps != nil {
			misfit("the cells that it reads cannot be checked")
		}
	}
	return probes
}

func (m *match) newProbe(from tree.Relation, conditions []*tree.Expr) *Probe {
	probe := &Probe{Query: &tree.Select{From: from, Grouped: true}}
	for _, condition := range conditions {
		probe.Query.Where = append(probe.Query.Where, m.possibly(condition, from))
	}
	return probe
}

// ask adds the question whether a column is NULL in a cell that may pass a filter.
func (m *match) ask(probe *Probe, kind relation.GapKind, column *tree.Column, filter *tree.Expr) {
	gap, question := relation.Gap{Kind: kind, Asset: m.table.Asset, Column: column.Name}, funcs.Is(tree.Ref(column), "NULL")
	if kind == relation.Suppressed {
		gap.Column = strings.TrimSuffix(column.Name, "_count")
	}
	if filter != nil {
		question = funcs.And(question, m.possibly(filter, probe.Query.From))
	}
	answer := m.Choice("coalesce", m.Call("bool_or", question), funcs.Or())
	if i := tree.Index(probe.Query.Outputs, answer); i < 0 || probe.Gaps[i] != gap {
		probe.Query.Add("", answer)
		probe.Gaps = append(probe.Gaps, gap)
	}
}

// possibly is true for each cell that may hold a row which passes the condition.
func (m *match) possibly(condition *tree.Expr, from tree.Relation) *tree.Expr {
	if condition.Is("and", "or") {
		return condition.Map(func(term *tree.Expr) *tree.Expr { return m.possibly(term, from) })
	}
	if !standsAlone(&tree.Select{From: from, Where: []*tree.Expr{condition}}) {
		return funcs.And()
	}
	terms := []*tree.Expr{condition}
	for _, dimension := range m.dimensions(condition) {
		terms = append(terms, funcs.Is(tree.Ref(dimension), "NULL"))
	}
	return funcs.Or(terms...)
}

// innerJoinConditions gives those that every row of the block has passed.
func innerJoinConditions(from tree.Relation) (conditions []*tree.Expr) {
	join, ok := from.(*tree.Join)
	if !ok {
		return nil
	}
	if join.Kind == tree.Inner {
		conditions = slices.Clone(join.On)
	}
	if join.KeepsLeft() {
		conditions = append(conditions, innerJoinConditions(join.Left)...)
	}
	if join.KeepsRight() {
		conditions = append(conditions, innerJoinConditions(join.Right)...)
	}
	return conditions
}

func replaced(from, old, replacement tree.Relation) tree.Relation {
	if join, ok := from.(*tree.Join); ok {
		return &tree.Join{Kind: join.Kind, Left: replaced(join.Left, old, replacement), Right: replaced(join.Right, old, replacement), On: join.On}
	}
	if from == old {
		return replacement
	}
	return from
}

// standsAlone gives a block the outer WITH items that it reads, and tells
// whether it then needs nothing more from the statement around it.
func standsAlone(block *tree.Select) bool {
	defined, inScope := map[*tree.Column]bool{}, map[*tree.CTE]bool{}
	var with []*tree.CTE
	var used []*tree.Column
	visitor := tree.Refs(func(column *tree.Column) { used = append(used, column) })
	visitor.Block = func(inner *tree.Select) {
		for _, cte := range inner.With {
			inScope[cte] = true
		}
	}
	visitor.Relation = func(item tree.Relation) {
		for _, column := range item.Outputs() {
			defined[column] = true
		}
		if ref, ok := item.(*tree.CTERef); ok && !inScope[ref.CTE] {
			visitor.Select(&tree.Select{With: []*tree.CTE{ref.CTE}})
			with = append(with, ref.CTE)
		}
	}
	block.With = nil
	visitor.Select(block)
	block.With = with
	return !slices.ContainsFunc(used, func(column *tree.Column) bool { return !defined[column] })
}
