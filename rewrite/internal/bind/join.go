package bind

import (
	"slices"

	pgquery "github.com/pganalyze/pg_query_go/v6"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

var joinKinds = map[pgquery.JoinType]tree.JoinKind{
	pgquery.JoinType_JOIN_INNER: tree.Inner,
	pgquery.JoinType_JOIN_LEFT:  tree.Left,
	pgquery.JoinType_JOIN_RIGHT: tree.Right,
	pgquery.JoinType_JOIN_FULL:  tree.Full,
}

func (b *binder) join(node *pgquery.JoinExpr, s *scope) (tree.Relation, []*item) {
	join := &tree.Join{Kind: joinKinds[node.Jointype]}
	if join.Kind == "" {
		tree.Fail(tree.Unsupported("the join type %s", node.Jointype))
	}
	var left, right []*item
	leftScope := s.with(s.items)
	if !join.KeepsLeft() {
		leftScope.barred = "an outer join"
	}
	join.Left, left = b.fromItem(node.Larg, leftScope)
	rightScope := s.with(s.items, left)
	if !join.KeepsRight() {
		rightScope.barred = "an outer join"
	}
	join.Right, right = b.fromItem(node.Rarg, rightScope)
	if !join.KeepsLeft() {
		checkNotLateral(join)
	}
	checkDistinctNames(left, right)
	limit(len(left)+len(right), 2*maxJoined, "tables and joins in one FROM clause")
	if node.Quals != nil {
		join.On = b.conditions(node.Quals, s.with(left, right), "JOIN/ON")
	}

	l, r := left[len(left)-1], right[len(right)-1]
	using := names(node.UsingClause)
	if node.IsNatural {
		using = commonNames(l, r)
	}
	merged := b.using(join, using, l, r)
	rest := slices.DeleteFunc(slices.Concat(l.fields, r.fields), func(f field) bool { return slices.Contains(using, f.name) })
	whole := &item{fields: slices.Concat(merged, rest), hidden: slices.Concat(l.hidden, r.hidden), scans: slices.Concat(l.scans, r.scans)}
	if node.Alias != nil {
		whole.rename(node.Alias)
		return join, []*item{whole}
	}
	l.joined, r.joined = true, true
	items := slices.Concat(left, right)
	if node.JoinUsingAlias != nil {
		alias := []*item{{name: node.JoinUsingAlias.Aliasname, fields: merged, joined: true}}
		checkDistinctNames(items, alias)
		items = append(items, alias...)
	}
	return join, append(items, whole)
}

func checkNotLateral(join *tree.Join) {
	var left []*tree.Column
	tree.Items(&join.Left, func(item *tree.Relation, _ bool) { left = append(left, (*item).Outputs()...) })
	tree.Refs(func(column *tree.Column) {
		if slices.Contains(left, column) {
			tree.Failf(pg.InvalidColumnReference, "the combining JOIN type must be INNER or LEFT for a LATERAL reference")
		}
	}).From(join.Right)
}

// commonNames counts hidden columns too: leaving one out would join other rows
// than the same statement does for a colleague.
func commonNames(l, r *item) (common []string) {
	for _, f := range slices.Concat(l.fields, l.hidden) {
		if column([]*item{r}, f.name) != nil && !slices.Contains(common, f.name) {
			common = append(common, f.name)
		}
	}
	return common
}

// using adds the conditions of USING, and gives the columns that it merges.
func (b *binder) using(join *tree.Join, using []string, l, r *item) (merged []field) {
	limit(len(using), maxColumns, "columns in USING")
	for i, name := range using {
		if slices.Contains(using[:i], name) {
			tree.Failf(pg.DuplicateColumn, "column name %q appears more than once in USING clause", name)
		}
		left, right := column([]*item{l}, name), column([]*item{r}, name)
		if left == nil || right == nil {
			side := map[bool]string{true: "left", false: "right"}[left == nil]
			tree.Failf(pg.UndefinedColumn, "column %q specified in USING clause does not exist in %s table", name, side)
		}
		both := b.Unify("JOIN/USING", left, right)
		join.On = append(join.On, b.Compare("=", left, right))
		switch join.Kind {
		case tree.Full:
			merged = append(merged, field{name, b.Choice("coalesce", both...)})
		case tree.Right:
			merged = append(merged, field{name, both[1]})
		default:
			merged = append(merged, field{name, both[0]})
		}
	}
	return merged
}
