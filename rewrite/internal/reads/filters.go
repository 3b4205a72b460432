package reads

import (
	"slices"

	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// filterSet holds, by column, the literal conditions that a row must pass to
// have any effect on the answer. It may miss one, and never invents one.
type filterSet map[*tree.Column][]relation.Filter

// maxFilters keeps a long chain of conditions on one column from being carried around.
const maxFilters = 32

func (f filterSet) on(column *tree.Column) []relation.Filter {
	filters := slices.Clone(f[column])
	for i := range filters {
		filters[i].Column = column.Name
	}
	return filters
}

// collect must see a block before its subqueries.
func (f filterSet) collect(block *tree.Select) {
	f.add(block.Where, block.From)
	f.collectJoins(block.From)
	tree.Items(&block.From, func(item *tree.Relation, _ bool) {
		if derived, ok := (*item).(*tree.Derived); ok && derived.Query.IsPlain() {
			for i, output := range derived.Query.Outputs {
				f.addOn(output.Bare(), derived.Query.From, f[derived.Columns[i]]...)
			}
		}
	})
}

func (f filterSet) collectJoins(from tree.Relation) {
	join, ok := from.(*tree.Join)
	if !ok {
		return
	}
	// ON drops no row of a side that an outer join preserves.
	if join.KeepsRight() {
		f.add(join.On, join.Left)
	}
	if join.KeepsLeft() {
		f.add(join.On, join.Right)
	}
	f.collectJoins(join.Left)
	f.collectJoins(join.Right)
}

func (f filterSet) add(conditions []*tree.Expr, from tree.Relation) {
	for _, condition := range conditions {
		if column, filter := literal(condition); column != nil {
			slices.Sort(filter.Values)
			f.addOn(column, from, filter)
		}
	}
}

// addOn passes over a column of an outer query, whose rows it does not filter.
func (f filterSet) addOn(column *tree.Column, from tree.Relation, filters ...relation.Filter) {
	tree.Items(&from, func(item *tree.Relation, _ bool) {
		if len(filters) > 0 && len(f[column]) < maxFilters && slices.Contains((*item).Outputs(), column) {
			f[column] = append(f[column], filters...)
		}
	})
}

// literal reads a condition as `column [NOT] IN (constants)`, if it is one.
func literal(e *tree.Expr) (column *tree.Column, filter relation.Filter) {
	switch {
	case e.Is("not"):
		column, filter = literal(e.Args[0])
		filter.Negated = !filter.Negated
	case e.Is("or"):
		for i, term := range e.Args {
			own, part := literal(term)
			if own == nil || part.Negated || i > 0 && own != column {
				return nil, filter
			}
			column, filter.Values = own, append(filter.Values, part.Values...)
		}
	case e.Is("=", "<>", "in"):
		subject, values := e.Args[0], e.Args[1:]
		if subject.Value != nil && !e.Is("in") {
			subject, values = e.Args[1], e.Args[:1]
		}
		for _, value := range values {
			if value.Value == nil || value.Value.Null || !relation.CanClassify(value.Type) {
				return nil, filter
			}
			filter.Values = append(filter.Values, value.Value.Text)
		}
		column, filter.Negated = subject.Bare(), e.Is("<>")
	}
	return column, filter
}
