package cells

import (
	"slices"

	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// maxMerges bounds the work on WITH items that each read the last one twice.
const maxMerges = 200

// flattened gives a copy of a statement in which each block that aggregates
// reads its tables directly, not through the plain subqueries and WITH items
// that BI tools wrap them in.
func flattened(root *tree.Select) *tree.Select {
	root = tree.Copy(root)
	f := flattener{wrappers: map[*tree.Select]bool{}}
	eachBlock(root, func(block *tree.Select) {
		for (block.Grouped || block.Distinct) && f.merges < maxMerges && f.mergeOne(block) {
			f.merges++
		}
	})
	for dropUnread(root) {
	}
	return root
}

// eachBlock visits every block once, outermost first.
func eachBlock(root *tree.Select, visit func(*tree.Select)) {
	seen := map[*tree.Select]bool{}
	tree.Visitor{Expr: tree.Everything, Block: func(block *tree.Select) {
		if !seen[block] {
			seen[block] = true
			visit(block)
		}
	}}.Select(root)
}

type flattener struct {
	wrappers map[*tree.Select]bool
	merges   int
}

// wrapper gives the query behind a FROM item, if that only filters, joins and
// projects a table that has cells.
func (f *flattener) wrapper(item tree.Relation) *tree.Select {
	var query *tree.Select
	if derived, ok := item.(*tree.Derived); ok && !derived.Lateral {
		query = derived.Query
	} else if ref, ok := item.(*tree.CTERef); ok && ref.CTE.Step == nil {
		query = ref.CTE.Query
	} else {
		return nil
	}
	if _, known := f.wrappers[query]; !known {
		wraps := false
		tree.Items(&query.From, func(inner *tree.Relation, nullable bool) {
			wraps = wraps || !nullable && (scanWithCells(*inner) != nil || f.wrapper(*inner) != nil)
		})
		f.wrappers[query] = wraps && query.IsPlain()
	}
	if !f.wrappers[query] {
		return nil
	}
	return query
}

func (f *flattener) mergeOne(block *tree.Select) (merged bool) {
	tree.Items(&block.From, func(item *tree.Relation, nullable bool) {
		if merged || nullable || f.wrapper(*item) == nil || !keepsMeaning(block, (*item).Outputs(), f.wrapper(*item)) {
			return
		}
		inner, definitions := tree.Copy(f.wrapper(*item)), map[*tree.Column]*tree.Expr{}
		for i, column := range (*item).Outputs() {
			definitions[column] = inner.Outputs[i]
		}
		tree.Substitute(block, definitions)
		*item, merged = inner.From, true
		block.With, block.Where = append(block.With, inner.With...), append(block.Where, inner.Where...)
	})
	return merged
}

// keepsMeaning tells whether a wrapper's outputs can stand in place of its columns.
func keepsMeaning(block *tree.Select, columns []*tree.Column, wrapper *tree.Select) bool {
	// An aggregate that is left with only an outer query's columns would be that query's.
	var aggregated []*tree.Expr
	for _, slot := range block.ResultSlots() {
		tree.Visitor{Expr: func(e *tree.Expr) bool {
			if e.IsAggregate() {
				aggregated = append(aggregated, e)
			}
			return e.HasAggregate
		}}.Walk(*slot)
	}
	if usesOuter(block, aggregated) || usesOuter(wrapper, wrapper.Outputs) {
		return false
	}
	// A grouping set blanks every expression that equals one of the other keys.
	var keys []*tree.Expr
	for i := 0; i < len(columns) && block.Sets != nil; i++ {
		if slices.ContainsFunc(block.Keys, func(key *tree.Expr) bool { return contains(key, tree.Ref(columns[i])) }) {
			keys = append(keys, wrapper.Outputs[i])
		}
	}
	for i, key := range keys {
		if slices.ContainsFunc(slices.Delete(slices.Clone(keys), i, i+1), func(other *tree.Expr) bool { return contains(other, key) }) {
			return false
		}
	}
	return true
}

func contains(whole, part *tree.Expr) (found bool) {
	tree.Visitor{Expr: func(e *tree.Expr) bool {
		found = found || tree.Equal(e, part)
		return !found
	}}.Walk(whole)
	return found
}

// usesOuter tells whether expressions of a block use a column from outside it.
func usesOuter(block *tree.Select, list []*tree.Expr) (outer bool) {
	defined := map[*tree.Column]bool{}
	define := func(item tree.Relation) {
		for _, column := range item.Outputs() {
			defined[column] = true
		}
	}
	tree.Items(&block.From, func(item *tree.Relation, _ bool) { define(*item) })
	visitor := tree.Refs(func(column *tree.Column) { outer = outer || !defined[column] })
	visitor.Relation = define
	for _, e := range list {
		visitor.Walk(e)
	}
	return outer
}

func dropUnread(root *tree.Select) (dropped bool) {
	read := map[*tree.CTE]bool{}
	tree.Visitor{Expr: tree.Everything, Relation: func(item tree.Relation) {
		if ref, ok := item.(*tree.CTERef); ok {
			read[ref.CTE] = true
		}
	}}.Select(root)
	eachBlock(root, func(block *tree.Select) {
		before := len(block.With)
		block.With = slices.DeleteFunc(block.With, func(cte *tree.CTE) bool { return !read[cte] })
		dropped = dropped || len(block.With) < before
	})
	return dropped
}
