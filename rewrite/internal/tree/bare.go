package tree

// Bare gives the column that e is, under casts that change neither a value nor
// its spelling; otherwise nil.
func (e *Expr) Bare() *Column {
	for e.Is("cast") {
		from, to := e.Args[0].Type, e.Type
		widens := from.IsInteger() && to.IsInteger() && from.Kind < to.Kind
		if !widens && (!from.IsString() || !to.IsString()) {
			return nil
		}
		e = e.Args[0]
	}
	return e.Column
}
