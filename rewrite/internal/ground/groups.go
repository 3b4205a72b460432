package ground

import (
	"fmt"
	"slices"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/funcs"
	"github.com/douane-gateway/douane/rewrite/internal/lineage"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// Groups gives the query that relation.Groups describes, and one that counts, as
// text, the rows that are used twice. It fails, with the reason, unless the
// definition is a plain GROUP BY.
func Groups(root *tree.Select, typer *funcs.Typer, tags Tags) (test, repeats *tree.Select, groups relation.Groups) {
	root = tree.Copy(root)
	switch {
	case !root.Grouped:
		flaw("its outermost SELECT has no GROUP BY or aggregate")
	case root.Sets != nil:
		flaw("it has grouping sets, whose totals can be subtracted")
	case root.Limit != nil || root.Offset != nil || root.DistinctOn != nil:
		flaw("it has LIMIT, OFFSET or DISTINCT ON")
	}
	measures := plainMeasures(root)
	t := &tagger{Typer: typer, tags: tags}
	own := t.from(&root.From)
	if t.checkSubqueries(root); own == nil {
		flaw("it reads nothing that carries a control")
	}

	test = &tree.Select{With: root.With, From: root.From, Where: root.Where, Grouped: true, Sets: [][]int{{}, {}}}
	for nth, key := range root.Keys {
		if key.IsConstant() {
			continue
		}
		name := fmt.Sprint("key ", nth+1)
		if i := tree.Index(root.Outputs, key); i >= 0 {
			name = root.Columns[i].Name
		} else if key.Column != nil {
			name = key.Column.Name
		}
		groups.Keys, test.Sets[0] = append(groups.Keys, name), append(test.Sets[0], len(test.Keys))
		test.Keys = append(test.Keys, key)
		test.Add(name, key)
	}
	class := t.Choice("coalesce", own.class, tree.Const(pg.Text.Type(), ""))
	test.Sets[1], test.Keys = append(slices.Clone(test.Sets[0]), len(test.Keys)), append(test.Keys, class)
	test.Add("class", class)
	test.Add("kept", t.Case(funcs.Is(class, "NULL"), funcs.Is(funcs.And(root.Having...), "TRUE"), funcs.Or()))
	test.Add("entities", t.entities(own, nil))
	for _, measure := range measures {
		hasValue := funcs.Not(funcs.Is(tree.Ref(measure), "NULL"))
		groups.Measures = append(groups.Measures, measure.Name)
		test.Add(measure.Name, t.Case(t.Call("bool_or", hasValue), t.entities(own, hasValue), tree.Null(pg.Int8.Type())))
	}
	return test, t.repeats(root, own), groups
}

// repeats counts the times that a controlled row is used again. A join that
// repeats rows could weigh one by its own value, or set it apart in another group.
func (t *tagger) repeats(root *tree.Select, own *tags) *tree.Select {
	id := t.NullIf(own.id, tree.Const(pg.Text.Type(), ""))
	distinct := *t.Call("count", id)
	distinct.Distinct = true
	count := &tree.Select{With: root.With, From: root.From, Where: root.Where, Grouped: true}
	count.Add("repeats", t.Cast(t.Call("-", t.Call("count", id), distinct.Seal()), pg.Text.Type()))
	return count
}

func (t *tagger) entities(own *tags, filter *tree.Expr) *tree.Expr {
	count := *t.Call("count", own.entity)
	count.Distinct, count.Filter = true, filter
	return count.Seal()
}

// plainMeasures gives the columns that a block aggregates, and fails unless it
// only counts, sums and averages values as a source has them.
func plainMeasures(root *tree.Select) (measures []*tree.Column) {
	var check func(e *tree.Expr)
	check = func(e *tree.Expr) {
		if e.Window != nil {
			flaw("it has a window function")
		}
		if !e.IsAggregate() {
			for _, part := range e.Parts() {
				check(part)
			}
			return
		}
		if !e.Is("count", "sum", "avg") || e.Filter != nil || e.Distinct && !e.Is("count") {
			flaw("it uses %s, where only count, and sum or avg, without FILTER or DISTINCT, are plain", e.Func.Name)
		}
		for _, arg := range e.Args {
			for arg.Is("cast") && arg.Args[0].Type.IsNumber() && (arg.Type.Is(pg.Float8) || arg.Type.IsNumber() && arg.Args[0].Type.IsInteger()) {
				arg = arg.Args[0]
			}
			if column := arg.Bare(); column == nil && !arg.IsConstant() {
				flaw("it takes the %s of an expression, not of a plain column", e.Func.Name)
			} else if column != nil && !slices.Contains(measures, column) {
				measures = append(measures, column)
			}
		}
	}
	for _, slot := range root.ResultSlots() {
		check(*slot)
	}
	inputs := &tree.Select{From: root.From}
	for _, measure := range measures {
		inputs.Add(measure.Name, tree.Ref(measure))
	}
	for i, traced := range lineage.Of(inputs).Columns {
		if !traced.Copied {
			flaw("column %s is computed before it is aggregated, so it is not a plain column", measures[i].Name)
		}
	}
	return measures
}
