package rewrite

import (
	"fmt"
	"slices"

	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// Summary tells how the query's groups add up; nil if its outermost SELECT has none.
func (q *Query) Summary() *relation.Summary {
	if !q.root.Grouped {
		return nil
	}
	summary := &relation.Summary{}
	for _, output := range q.root.Outputs {
		role, _ := roleOf(output)
		summary.Roles = append(summary.Roles, role)
	}
	for _, term := range q.root.Where {
		summary.Conditions = append(summary.Conditions, spelled(term))
	}
	return summary
}

// Totals gives some of the query's sums and counts over all the rows that it reads:
// with no groups, HAVING or LIMIT, and only its joins and these of its Conditions.
func (q *Query) Totals(outputs []int, conditions []string) (*Query, error) {
	return q.derive(func() *tree.Select {
		root := tree.Copy(q.root)
		totals := &tree.Select{With: root.With, From: root.From, Grouped: true}
		for i, term := range q.root.Where {
			joins := term.Is("=") && term.Args[0].Bare() != nil && term.Args[1].Bare() != nil
			if joins || slices.Contains(conditions, spelled(term)) {
				totals.Where = append(totals.Where, root.Where[i])
			}
		}
		for _, output := range outputs {
			_, aggregate := roleOf(root.Outputs[output])
			totals.Add(root.Columns[output].Name, aggregate)
		}
		return totals
	})
}

func roleOf(output *tree.Expr) (relation.Role, *tree.Expr) {
	for output.Is("cast") && output.Type.IsNumber() {
		output = output.Args[0]
	}
	adds := output.IsAggregate() && !output.Distinct && output.Type.IsNumber()
	switch {
	case adds && output.Is("sum"):
		return relation.Sum, output
	case adds && output.Is("count"):
		return relation.Count, output
	case output.HasAggregate || output.HasWindow:
		return relation.NotAdditive, output
	}
	return relation.Key, output
}

// spelled is the same for two conditions that say the same of columns with the same names.
func spelled(e *tree.Expr) string {
	switch {
	case e.Column != nil:
		return fmt.Sprintf("%q", e.Column.Name)
	case e.Value != nil:
		return fmt.Sprintf("%#v", *e.Value)
	case e.Func == nil || e.Query != nil:
		return fmt.Sprintf("%p", e)
	}
	var parts []string
	for _, part := range e.Parts() {
		parts = append(parts, spelled(part))
	}
	return fmt.Sprint(e.Func.Name, e.Func.DuckDB, e.Type, parts)
}
