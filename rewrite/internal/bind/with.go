package bind

import (
	"slices"

	pgquery "github.com/pganalyze/pg_query_go/v6"
	"google.golang.org/protobuf/proto"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// withItem is a WITH item. Under RECURSIVE it is in scope before it is bound,
// and is bound when it is first needed.
type withItem struct {
	node     *pgquery.CommonTableExpr
	scope    *scope
	list     *[]*tree.CTE // its WITH clause, in an order without forward references
	cte      *tree.CTE
	columns  []*tree.Column
	withheld []field
	stage    stage
	selfRefs int
}

type stage int

const (
	unbound stage = iota
	bindingBase
	bindingStep
	bound
)

func (b *binder) withClause(clause *pgquery.WithClause, parent *scope) (*scope, []*tree.CTE) {
	if clause == nil {
		return parent, nil
	}
	limit(len(clause.Ctes), maxRelations, "WITH items")
	s := &scope{parent: parent, ctes: map[string]*withItem{}}
	var list []*tree.CTE
	var items []*withItem
	for _, node := range clause.Ctes {
		w := &withItem{node: node.GetCommonTableExpr(), scope: s, list: &list}
		if s.ctes[w.node.Ctename] != nil {
			tree.Failf(pg.DuplicateAlias, "WITH query name %q specified more than once", w.node.Ctename)
		}
		if !clause.Recursive {
			b.define(w, false) // before its name is in scope
		}
		s.ctes[w.node.Ctename], items = w, append(items, w)
	}
	for _, w := range items {
		if w.stage == unbound {
			b.define(w, true)
		}
	}
	return s, list
}

func (b *binder) define(w *withItem, recursive bool) {
	stmt := w.node.Ctequery.GetSelectStmt()
	w.stage, w.cte = bindingBase, &tree.CTE{All: stmt.All}
	if !recursive || stmt.Op != pgquery.SetOperation_SETOP_UNION || !b.defineRecursive(w, stmt) {
		w.stage = bindingBase
		query := b.typedQuery(stmt, w.scope)
		w.setQuery(query.Select, query.withheld)
	}
	w.stage = bound
	*w.list = append(*w.list, w.cte)
}

func (w *withItem) setQuery(query *tree.Select, withheld []field) {
	it := &item{fields: fieldsOf(query.Columns), hidden: withheld}
	it.rename(&pgquery.Alias{Aliasname: w.node.Ctename, Colnames: w.node.Aliascolnames})
	w.cte.Query, w.columns, w.withheld = query, tree.Fresh(query.Columns), withheld
	for i, f := range it.fields {
		w.columns[i].Name = f.name
	}
}

// defineRecursive binds `base UNION step`, unless step never reads the item.
func (b *binder) defineRecursive(w *withItem, stmt *pgquery.SelectStmt) bool {
	if stmt.SortClause != nil || stmt.LimitCount != nil || stmt.LimitOffset != nil {
		return false
	}
	base := b.typedQuery(under(stmt.WithClause, stmt.Larg), w.scope)
	types := make([]pg.Type, len(base.Columns))
	for i, column := range base.Columns {
		if types[i] = column.Type; types[i].Kind == pg.Numeric && types[i].Precision > 0 {
			types[i].Precision = pg.MaxPrecision
		}
	}
	for {
		w.setQuery(b.converted(base.Select, types), base.withheld)
		w.stage, w.selfRefs = bindingStep, 0
		step := b.query(under(stmt.WithClause, stmt.Rarg), w.scope).Select
		if w.selfRefs == 0 {
			return false
		}
		if b.fitsRecursion(w, types, step) {
			w.cte.Step = b.converted(step, types)
			return true
		}
	}
}

// under gives a branch of a recursive union its own copy of the union's WITH clause.
func under(with *pgquery.WithClause, branch *pgquery.SelectStmt) *pgquery.SelectStmt {
	if with == nil {
		return branch
	}
	if branch.WithClause != nil {
		tree.Fail(tree.Unsupported("WITH on both a recursive union and its branch"))
	}
	copied := proto.CloneOf(branch)
	copied.WithClause = with
	return copied
}

// fitsRecursion checks the step against the base's types. A numeric that gains
// decimal places in each round becomes a float, and the step is bound again.
func (b *binder) fitsRecursion(w *withItem, types []pg.Type, step *tree.Select) bool {
	if len(step.Columns) != len(types) {
		tree.Failf(pg.SyntaxError, "each UNION query must have the same number of columns")
	}
	if slices.ContainsFunc(step.ResultSlots(), func(slot **tree.Expr) bool { return (*slot).HasAggregate }) || step.Limit != nil || step.Offset != nil {
		tree.Failf(pg.InvalidRecursion, "aggregates and LIMIT are not allowed in a recursive query's recursive term")
	}
	fits := true
	for i, base := range types {
		overall := b.Common("UNION", []*tree.Expr{tree.Ref(w.columns[i]), step.Outputs[i]})
		if overall.Kind != base.Kind {
			tree.Fail(pg.Errorf(pg.DatatypeMismatch, "recursive query %q column %d has type %s in non-recursive term but type %s overall",
				w.node.Ctename, i+1, base.Name(), overall.Name()).WithHint("Cast the output of the non-recursive term to the correct type."))
		}
		if base.Kind == pg.Numeric && base.Precision > 0 && overall != base {
			types[i].Precision, types[i].Scale, fits = 0, 0, false
		}
	}
	return fits
}

// cteRef reads the nearest WITH item of a name, or gives nil.
func (b *binder) cteRef(name string, s *scope) (*tree.CTERef, *item) {
	barred := ""
	for ; s != nil && s.ctes[name] == nil; s = s.parent {
		barred = max(barred, s.barred)
	}
	if s == nil {
		return nil, nil
	}
	w := s.ctes[name]
	switch w.stage {
	case unbound:
		for _, other := range s.ctes {
			if other.stage == bindingStep {
				defer func() { other.stage = bindingStep }()
				other.stage = bindingBase // so that mutual recursion is refused
			}
		}
		b.define(w, true)
	case bindingBase:
		tree.Fail(pg.Errorf(pg.InvalidRecursion, "recursive query %q does not have the form non-recursive-term UNION [ALL] recursive-term", name).
			WithHint("Refer to it once, in the last branch, with no ORDER BY or LIMIT on the union and no mutual recursion."))
	case bindingStep:
		if w.selfRefs++; w.selfRefs > 1 {
			tree.Failf(pg.InvalidRecursion, "recursive reference to query %q must not appear more than once", name)
		}
		if barred != "" {
			tree.Failf(pg.InvalidRecursion, "recursive reference to query %q must not appear within %s", name, barred)
		}
	}
	ref := &tree.CTERef{Columns: tree.Fresh(w.columns), CTE: w.cte}
	return ref, &item{name: name, fields: fieldsOf(ref.Columns), hidden: w.withheld}
}
