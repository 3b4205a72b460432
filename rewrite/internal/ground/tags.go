// Package ground tests a definition against the register's ground `rule`, and
// builds the query that tests its data.
package ground

import (
	"fmt"
	"slices"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/funcs"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// Tags gives a table with each row's entity, class and id added. It gives nil for a
// table that carries no control, and an error for one whose rows have no entity.
type Tags func(*relation.Table) (*relation.Table, error)

func flaw(format string, args ...any) {
	tree.Fail(&pg.Error{Code: pg.FeatureNotSupported, Message: fmt.Sprintf(format, args...)})
}

// tags are the entity, the class and the id of the controlled row behind each row
// of a FROM item; nil if it reads nothing controlled.
type tags struct{ entity, class, id *tree.Expr }

type tagger struct {
	*funcs.Typer
	tags   Tags
	copies int
}

// maxCopies bounds the work on WITH items that each read the last one twice.
const maxCopies = 200

// Tagged gives a copy of a view's query with its tags as three more outputs.
func Tagged(root *tree.Select, typer *funcs.Typer, tags Tags) *tree.Select {
	t := &tagger{Typer: typer, tags: tags}
	root = tree.Copy(root)
	t.addTo(root, t.block(root))
	return root
}

func (t *tagger) addTo(block *tree.Select, own *tags) {
	if own == nil {
		own = &tags{tree.Null(pg.Text.Type()), tree.Const(pg.Text.Type(), ""), tree.Null(pg.Text.Type())}
	}
	block.Add("entity", own.entity)
	block.Add("class", own.class)
	block.Add("id", own.id)
}

// block tags a block whose rows are to be counted one by one.
func (t *tagger) block(s *tree.Select) *tags {
	own := t.from(&s.From)
	if own != nil && !s.IsPlain() {
		flaw("it reads rows that are already grouped, ranked or limited")
	}
	if s.Limit != nil || s.Offset != nil || s.DistinctOn != nil {
		flaw("it has LIMIT, OFFSET or DISTINCT ON, which may pick other rows each time")
	}
	t.checkSubqueries(s)
	return own
}

// checkSubqueries refuses one that reads controlled rows, whose value no count of entities would cover.
func (t *tagger) checkSubqueries(s *tree.Select) {
	seen := map[*tree.CTE]bool{}
	var inside tree.Visitor
	inside = tree.Visitor{Expr: tree.Everything, Relation: func(item tree.Relation) {
		if scan, ok := item.(*tree.Scan); ok {
			if tagged, err := t.tags(scan.Table); tagged != nil || err != nil {
				flaw("a subquery in an expression reads %s", scan.Table.Asset)
			}
		} else if ref, ok := item.(*tree.CTERef); ok && !seen[ref.CTE] {
			seen[ref.CTE] = true
			inside.Select(&tree.Select{With: []*tree.CTE{ref.CTE}})
		}
	}}
	around := tree.Visitor{Expr: func(e *tree.Expr) bool {
		if e.Query != nil {
			inside.Select(e.Query)
		}
		return true
	}}
	around.From(s.From)
	for _, slot := range s.Slots() {
		around.Walk(*slot)
	}
}

func withTags(columns *tree.Columns) *tags {
	own := tree.Columns{{Type: pg.Text.Type()}, {Type: pg.Text.Type()}, {Type: pg.Text.Type()}}
	*columns = slices.Concat(*columns, own)
	return &tags{tree.Ref(own[0]), tree.Ref(own[1]), tree.Ref(own[2])}
}

func (t *tagger) from(item *tree.Relation) *tags {
	switch r := (*item).(type) {
	case *tree.Scan:
		tagged, err := t.tags(r.Table)
		if err != nil {
			flaw("%v", err)
		}
		if tagged != nil {
			r.Table = tagged
			return withTags(&r.Columns)
		}
	case *tree.CTERef:
		if t.copies++; r.CTE.Step != nil || t.copies > maxCopies {
			flaw("it has a recursive WITH item, or too many others")
		}
		*item = &tree.Derived{Columns: r.Columns, Query: tree.Copy(r.CTE.Query)}
		return t.from(item)
	case *tree.Derived:
		if own := t.block(r.Query); own != nil {
			t.addTo(r.Query, own)
			return withTags(&r.Columns)
		}
	case *tree.SetOp:
		return t.setOp(r)
	case *tree.Join:
		return t.joined(t.from(&r.Left), t.from(&r.Right))
	}
	return nil
}

func (t *tagger) setOp(set *tree.SetOp) *tags {
	branches := make([]*tags, len(set.Branches))
	for i, branch := range set.Branches {
		branches[i] = t.block(branch)
	}
	if !slices.ContainsFunc(branches, func(own *tags) bool { return own != nil }) {
		return nil
	}
	if set.Op != "UNION" || !set.All {
		flaw("it has a set operation other than UNION ALL")
	}
	for i, branch := range set.Branches {
		t.addTo(branch, branches[i])
	}
	return withTags(&set.Columns)
}

// joined counts a row for an entity only if both sides are about that one.
// Otherwise one entity's value could be repeated for each of many others.
func (t *tagger) joined(left, right *tags) *tags {
	if left == nil {
		return right
	} else if right == nil {
		return left
	}
	entity := t.Case(
		funcs.Is(left.class, "NULL"), right.entity, // no row on that side of an outer join
		funcs.Or(funcs.Is(right.class, "NULL"), t.Compare("=", left.entity, right.entity)), left.entity,
		tree.Null(pg.Text.Type()))
	return &tags{entity, t.Call("concat_ws", tree.Const(pg.Text.Type(), " "), left.class, right.class), t.Call("concat_ws", tree.Const(pg.Text.Type(), " "), left.id, right.id)}
}
