package bind

import (
	pgquery "github.com/pganalyze/pg_query_go/v6"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/rewrite/internal/funcs"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

func (b *binder) operation(node *pgquery.A_Expr, s *scope) *tree.Expr {
	op := builtinName(node.Name)
	switch node.Kind {
	case pgquery.A_Expr_Kind_AEXPR_OP, pgquery.A_Expr_Kind_AEXPR_LIKE, pgquery.A_Expr_Kind_AEXPR_ILIKE, pgquery.A_Expr_Kind_AEXPR_SIMILAR:
		if node.Lexpr == nil {
			return b.Call(op, b.expr(node.Rexpr, s))
		}
		if funcs.IsComparison(op) {
			return b.compareRows(op, b.row(node.Lexpr, s), b.row(node.Rexpr, s))
		}
		return b.binary(op, b.expr(node.Lexpr, s), b.expr(node.Rexpr, s))
	case pgquery.A_Expr_Kind_AEXPR_DISTINCT:
		return b.compareRows(funcs.Distinct, b.row(node.Lexpr, s), b.row(node.Rexpr, s))
	case pgquery.A_Expr_Kind_AEXPR_NOT_DISTINCT:
		return funcs.Not(b.compareRows(funcs.Distinct, b.row(node.Lexpr, s), b.row(node.Rexpr, s)))
	case pgquery.A_Expr_Kind_AEXPR_OP_ANY:
		return b.quantified(op, "ANY", node, s)
	case pgquery.A_Expr_Kind_AEXPR_OP_ALL:
		return b.quantified(op, "ALL", node, s)
	case pgquery.A_Expr_Kind_AEXPR_NULLIF:
		return b.NullIf(b.expr(node.Lexpr, s), b.expr(node.Rexpr, s))
	case pgquery.A_Expr_Kind_AEXPR_IN:
		return negatedIf(op == "<>", b.in(node, s))
	case pgquery.A_Expr_Kind_AEXPR_BETWEEN, pgquery.A_Expr_Kind_AEXPR_NOT_BETWEEN:
		return negatedIf(node.Kind == pgquery.A_Expr_Kind_AEXPR_NOT_BETWEEN, b.between(node, s, false))
	case pgquery.A_Expr_Kind_AEXPR_BETWEEN_SYM, pgquery.A_Expr_Kind_AEXPR_NOT_BETWEEN_SYM:
		return negatedIf(node.Kind == pgquery.A_Expr_Kind_AEXPR_NOT_BETWEEN_SYM, b.between(node, s, true))
	}
	tree.Fail(tree.Unsupported("the operation %s", node.Kind))
	return nil
}

func negatedIf(negated bool, e *tree.Expr) *tree.Expr {
	if negated {
		return funcs.Not(e)
	}
	return e
}

func (b *binder) binary(op string, left, right *tree.Expr) *tree.Expr {
	if funcs.IsComparison(op) {
		return b.Compare(op, left, right)
	}
	if match := b.Match(op, left, right); match != nil {
		return match
	}
	if op == "||" {
		return b.Concatenate(left, right)
	}
	return b.Call(op, left, right)
}

func (b *binder) quantified(op, quantifier string, node *pgquery.A_Expr, s *scope) *tree.Expr {
	left, array := b.expr(node.Lexpr, s), b.expr(node.Rexpr, s)
	if funcs.IsComparison(op) {
		return b.Quantified(op, quantifier, left, array)
	}
	if !array.Is("array") {
		tree.Fail(tree.Unsupported("%s %s with anything but ARRAY[...]", op, quantifier))
	}
	limit(len(array.Args), maxTerms, "patterns")
	var terms []*tree.Expr
	for _, element := range array.Args {
		terms = append(terms, b.Coerce(b.binary(op, repeatable(left), element), pg.Bool.Type(), quantifier))
	}
	if quantifier == "ALL" {
		return funcs.And(terms...)
	}
	return funcs.Or(terms...)
}

// row binds the fields of a row, or one value as a row of one.
func (b *binder) row(node *pgquery.Node, s *scope) []*tree.Expr {
	row := node.GetRowExpr()
	if row == nil {
		return []*tree.Expr{b.expr(node, s)}
	}
	if len(row.Args) == 0 {
		tree.Fail(tree.Unsupported("an empty row"))
	}
	limit(len(row.Args), maxArguments, "fields in a row")
	return b.exprs(row.Args, s)
}

// compareRows compares field by field, which keeps PostgreSQL's rules for NULL.
func (b *binder) compareRows(op string, left, right []*tree.Expr) *tree.Expr {
	if len(left) != len(right) {
		tree.Failf(pg.SyntaxError, "unequal number of entries in row expressions")
	}
	if len(left) == 1 {
		return b.Compare(op, left[0], right[0])
	}
	rest := b.compareRows(op, left[1:], right[1:])
	switch op {
	case "=":
		return funcs.And(b.Compare(op, left[0], right[0]), rest)
	case "<>", funcs.Distinct:
		return funcs.Or(b.Compare(op, left[0], right[0]), rest)
	}
	first, other := repeatable(left[0]), repeatable(right[0])
	return b.Case(b.Compare("=", first, other), rest, b.Compare(op[:1], first, other))
}

func (b *binder) in(node *pgquery.A_Expr, s *scope) *tree.Expr {
	list := node.Rexpr.GetList().GetItems()
	if node.Lexpr.GetRowExpr() == nil {
		return b.In(b.expr(node.Lexpr, s), b.exprs(list, s))
	}
	limit(len(list), maxTerms, "rows in an IN list")
	left := b.row(node.Lexpr, s)
	terms := make([]*tree.Expr, len(list))
	for i, candidate := range list {
		terms[i] = repeatable(b.compareRows("=", left, b.row(candidate, s)))
	}
	return funcs.Or(terms...)
}

func (b *binder) between(node *pgquery.A_Expr, s *scope, symmetric bool) *tree.Expr {
	e, bounds := b.expr(node.Lexpr, s), b.exprs(node.Rexpr.GetList().GetItems(), s)
	within := func(low, high *tree.Expr) *tree.Expr {
		return funcs.And(b.Compare(">=", e, low), b.Compare("<=", e, high))
	}
	if symmetric {
		return funcs.Or(within(bounds[0], bounds[1]), within(bounds[1], bounds[0]))
	}
	return within(bounds[0], bounds[1])
}

func (b *binder) subLink(node *pgquery.SubLink, s *scope) *tree.Expr {
	stmt, inner := node.Subselect.GetSelectStmt(), &scope{parent: s, barred: "a subquery"}
	if node.SubLinkType == pgquery.SubLinkType_EXISTS_SUBLINK {
		return funcs.Exists(b.typedQuery(withoutStar(stmt), inner).Select)
	}
	query := b.typedQuery(stmt, inner).Select
	quantifier := map[pgquery.SubLinkType]string{pgquery.SubLinkType_ANY_SUBLINK: "ANY", pgquery.SubLinkType_ALL_SUBLINK: "ALL"}[node.SubLinkType]
	switch {
	case quantifier != "":
		return b.inSubquery(node, quantifier, query, s)
	case len(query.Columns) != 1:
		tree.Failf(pg.SyntaxError, "subquery must return only one column")
	case node.SubLinkType == pgquery.SubLinkType_ARRAY_SUBLINK:
		return funcs.ArrayFrom(query)
	}
	return funcs.ScalarOf(query)
}

// withoutStar turns the `SELECT *` of a plain EXISTS into SELECT 1, since it
// reads no column and so has none withheld.
func withoutStar(stmt *pgquery.SelectStmt) *pgquery.SelectStmt {
	plain := stmt.DistinctClause == nil && stmt.GroupClause == nil && stmt.SortClause == nil && stmt.FromClause != nil
	if !plain || len(stmt.TargetList) != 1 || !isStar(stmt.TargetList[0].GetResTarget().Val.GetColumnRef()) {
		return stmt
	}
	one := pgquery.MakeResTargetNodeWithVal(pgquery.MakeAConstIntNode(1, -1), -1)
	return &pgquery.SelectStmt{
		TargetList: []*pgquery.Node{one}, WithClause: stmt.WithClause, FromClause: stmt.FromClause, WhereClause: stmt.WhereClause,
		HavingClause: stmt.HavingClause, LimitCount: stmt.LimitCount, LimitOffset: stmt.LimitOffset,
	}
}

func (b *binder) inSubquery(node *pgquery.SubLink, quantifier string, query *tree.Select, s *scope) *tree.Expr {
	op, row := "=", b.row(node.Testexpr, s)
	if node.OperName != nil {
		op = builtinName(node.OperName)
	}
	switch {
	case len(row) < len(query.Columns):
		tree.Failf(pg.SyntaxError, "subquery has too many columns")
	case len(row) > len(query.Columns):
		tree.Failf(pg.SyntaxError, "subquery has too few columns")
	case op == "<>" && quantifier == "ALL":
		return funcs.Not(b.QuantifiedRows("=", "ANY", row, query))
	case !funcs.IsComparison(op), len(row) > 1 && (op != "=" || quantifier != "ANY"):
		tree.Fail(tree.Unsupported("%s %s with this subquery", op, quantifier))
	}
	return b.QuantifiedRows(op, quantifier, row, query)
}
