package tree

import "slices"

// Copy gives a block that means the same, under fresh columns, and shares
// nothing that can change. Columns and WITH items from outside it stay as they are.
func Copy(s *Select) *Select {
	c := copier{map[*Column]*Column{}, map[*CTE]*CTE{}, map[*Expr]*Expr{}}
	return c.block(s)
}

type copier struct {
	columns map[*Column]*Column
	ctes    map[*CTE]*CTE
	exprs   map[*Expr]*Expr // keeps a grouping key and its output the same expression
}

func (c copier) block(s *Select) *Select {
	copied := *s
	copied.With = nil
	for _, cte := range s.With {
		fresh := &CTE{Query: c.block(cte.Query), All: cte.All}
		c.ctes[cte] = fresh
		if cte.Step != nil {
			fresh.Step = c.block(cte.Step)
		}
		copied.With = append(copied.With, fresh)
	}
	copied.From = c.from(s.From)
	copied.Columns = Fresh(s.Columns)
	copied.Order = slices.Clone(s.Order)
	for _, list := range []*[]*Expr{&copied.Where, &copied.Keys, &copied.Having, &copied.Outputs, &copied.DistinctOn} {
		*list = slices.Clone(*list)
	}
	for _, slot := range copied.Slots() {
		*slot = c.expr(*slot)
	}
	return &copied
}

func (c copier) from(from Relation) Relation {
	if from == nil {
		return nil
	}
	columns := Fresh(from.Outputs())
	for i, column := range from.Outputs() {
		c.columns[column] = columns[i]
	}
	switch r := from.(type) {
	case *Scan:
		return &Scan{columns, r.Table, r.Star}
	case *Derived:
		return &Derived{columns, c.block(r.Query), r.Lateral}
	case *CTERef:
		if cte, ok := c.ctes[r.CTE]; ok {
			return &CTERef{columns, cte}
		}
		return &CTERef{columns, r.CTE}
	case *SetOp:
		set := &SetOp{Columns: columns, Op: r.Op, All: r.All}
		for _, branch := range r.Branches {
			set.Branches = append(set.Branches, c.block(branch))
		}
		return set
	case *Values:
		values := &Values{Columns: columns}
		for _, row := range r.Rows {
			values.Rows = append(values.Rows, c.list(row))
		}
		return values
	case *Series:
		return &Series{columns, c.expr(r.Call)}
	}
	join := from.(*Join)
	return &Join{join.Kind, c.from(join.Left), c.from(join.Right), c.list(join.On)}
}

func (c copier) list(list []*Expr) (copied []*Expr) {
	for _, e := range list {
		copied = append(copied, c.expr(e))
	}
	return copied
}

func (c copier) expr(e *Expr) *Expr {
	if column, ok := c.columns[e.Column]; ok {
		return Ref(column)
	}
	if e.Func == nil {
		return e
	}
	if c.exprs[e] == nil {
		copied := e.Map(c.expr)
		if e.Query != nil {
			copied.Query = c.block(e.Query)
		}
		c.exprs[e] = copied
	}
	return c.exprs[e]
}

// Substitute replaces columns by expressions throughout a block, in place.
func Substitute(s *Select, by map[*Column]*Expr) {
	done := map[*Expr]*Expr{}
	var visitor Visitor
	var replace func(e *Expr) *Expr
	replace = func(e *Expr) *Expr {
		if other, ok := by[e.Column]; ok {
			return other
		}
		if done[e] == nil {
			if e.Query != nil {
				visitor.Select(e.Query)
			}
			done[e] = e.Map(replace)
		}
		return done[e]
	}
	visitor.Slot = func(slot **Expr) { *slot = replace(*slot) }
	visitor.Select(s)
}
