package tree

func appendSlots(slots []**Expr, list []*Expr) []**Expr {
	for i := range list {
		slots = append(slots, &list[i])
	}
	return slots
}

func appendSorts(slots []**Expr, keys []SortKey) []**Expr {
	for i := range keys {
		slots = append(slots, &keys[i].Expr)
	}
	return slots
}

// Slots gives the place of each expression in the block's clauses, FROM apart.
func (s *Select) Slots() []**Expr {
	return append(appendSlots(appendSlots(nil, s.Where), s.Keys), s.ResultSlots()...)
}

// ResultSlots are the Slots that are evaluated after grouping.
func (s *Select) ResultSlots() []**Expr {
	slots := appendSorts(appendSlots(appendSlots(appendSlots(nil, s.Outputs), s.Having), s.DistinctOn), s.Order)
	for _, bound := range []**Expr{&s.Limit, &s.Offset} {
		if *bound != nil {
			slots = append(slots, bound)
		}
	}
	return slots
}

// Visitor walks a tree from the top. Any of its functions may be nil. It enters
// a WITH item where that is defined, and enters expressions, and so their
// subqueries, only if Expr is set and returns true.
type Visitor struct {
	Block    func(*Select)
	Relation func(Relation)
	Slot     func(**Expr)
	Expr     func(*Expr) bool
}

// Everything is a Visitor's Expr that enters every expression.
func Everything(*Expr) bool { return true }

// Select walks a block.
func (v Visitor) Select(s *Select) {
	if v.Block != nil {
		v.Block(s)
	}
	for _, cte := range s.With {
		v.Select(cte.Query)
		if cte.Step != nil {
			v.Select(cte.Step)
		}
	}
	v.From(s.From)
	v.slots(s.Slots())
}

// From walks a FROM item, which may be nil.
func (v Visitor) From(from Relation) {
	if from != nil && v.Relation != nil {
		v.Relation(from)
	}
	switch r := from.(type) {
	case *Derived:
		v.Select(r.Query)
	case *SetOp:
		for _, branch := range r.Branches {
			v.Select(branch)
		}
	case *Values:
		for _, row := range r.Rows {
			v.slots(appendSlots(nil, row))
		}
	case *Series:
		v.slots([]**Expr{&r.Call})
	case *Join:
		v.From(r.Left)
		v.From(r.Right)
		v.slots(appendSlots(nil, r.On))
	}
}

func (v Visitor) slots(slots []**Expr) {
	for _, slot := range slots {
		if v.Slot != nil {
			v.Slot(slot)
		}
		v.Walk(*slot)
	}
}

// Walk walks an expression.
func (v Visitor) Walk(e *Expr) {
	if v.Expr == nil || !v.Expr(e) {
		return
	}
	for _, part := range e.Parts() {
		v.Walk(part)
	}
	if e.Query != nil {
		v.Select(e.Query)
	}
}

// Refs is a Visitor that reports each use of a column.
func Refs(use func(*Column)) Visitor {
	return Visitor{Expr: func(e *Expr) bool {
		if e.Column != nil {
			use(e.Column)
		}
		return true
	}}
}

// Items calls visit for each FROM item under the joins of from, and tells
// whether an outer join can extend it with NULLs.
func Items(from *Relation, visit func(item *Relation, nullable bool)) {
	var walk func(item *Relation, nullable bool)
	walk = func(item *Relation, nullable bool) {
		if join, ok := (*item).(*Join); ok {
			walk(&join.Left, nullable || !join.KeepsLeft())
			walk(&join.Right, nullable || !join.KeepsRight())
		} else if *item != nil {
			visit(item, nullable)
		}
	}
	walk(from, false)
}
