package lineage

import (
	"slices"

	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// thread follows one reading of a column that has a rule. Each row stems only
// from those rows of the asset whose value is the one that it has in any of the
// columns. With no columns the thread is cut, and the rule goes on the whole.
type thread struct {
	origin        relation.Origin
	rule          string
	columns       []*tree.Column
	listed, exact bool // as in relation.RowLineage
}

func (th thread) has(column *tree.Column) bool { return slices.Contains(th.columns, column) }

func (th thread) isCut() bool { return th.columns == nil }

// maxThreads bounds the work on WITH items that each read the last one twice.
const maxThreads = 256

// mapped gives the threads with each column replaced by any number of others.
func mapped(threads []thread, replace func(*tree.Column) []*tree.Column) (result []thread) {
	for _, th := range threads {
		var columns []*tree.Column
		for i := 0; i < len(th.columns) && len(threads) <= maxThreads; i++ {
			for _, column := range replace(th.columns[i]) {
				if !slices.Contains(columns, column) {
					columns = append(columns, column)
				}
			}
		}
		if th.columns = columns; !slices.ContainsFunc(result, func(other thread) bool {
			return other.origin == th.origin && slices.Equal(other.columns, th.columns) && other.exact == th.exact && other.listed == th.listed
		}) {
			result = append(result, th)
		}
	}
	return result
}

func cut(threads []thread) []thread {
	return mapped(threads, func(*tree.Column) []*tree.Column { return nil })
}

// keptTo leaves each thread the columns that are among the expressions.
func keptTo(threads []thread, keys []*tree.Expr) []thread {
	return mapped(threads, func(column *tree.Column) []*tree.Column {
		if slices.ContainsFunc(keys, func(key *tree.Expr) bool { return key.Bare() == column }) {
			return []*tree.Column{column}
		}
		return nil
	})
}

// equalTo gives the columns that one of the conditions sets equal to a column.
func equalTo(column *tree.Column, conditions []*tree.Expr) (others []*tree.Column) {
	for _, condition := range conditions {
		if !condition.Is("=") {
			continue
		}
		a, b := condition.Args[0].Bare(), condition.Args[1].Bare()
		if a == column && b != nil {
			others = append(others, b)
		} else if b == column && a != nil {
			others = append(others, a)
		}
	}
	return others
}

// equated lets threads run through the columns that every row has equal to theirs.
func equated(threads []thread, conditions []*tree.Expr) []thread {
	return mapped(threads, func(column *tree.Column) []*tree.Column {
		return append([]*tree.Column{column}, equalTo(column, conditions)...)
	})
}

func throughJoin(join *tree.Join, left, right []thread) []thread {
	kept, optional, keptSide := left, right, join.Left
	switch join.Kind {
	case tree.Inner:
		return equated(slices.Concat(left, right), join.On)
	case tree.Full:
		return cut(slices.Concat(left, right))
	case tree.Right:
		kept, optional, keptSide = right, left, join.Right
	}
	// That a row has no match tells of the optional side too. It tells only of
	// one value if ON ties the column to the side that is kept.
	keptColumns := columnsOf(keptSide)
	return slices.Concat(kept, borrowing(equated(optional, join.On), func(column *tree.Column) bool { return slices.Contains(keptColumns, column) }))
}

// tiedOutside takes the threads of a subquery's FROM. One that runs through a
// column of an outer query holds for all of its result, whatever else it does.
func tiedOutside(s *tree.Select, threads []thread) []thread {
	own := columnsOf(s.From)
	return borrowing(threads, func(column *tree.Column) bool { return !slices.Contains(own, column) })
}

// borrowing leaves each thread the columns of another relation, whose rows are
// there whether or not the asset has any with their value.
func borrowing(threads []thread, isOthers func(*tree.Column) bool) []thread {
	threads = mapped(threads, func(column *tree.Column) []*tree.Column {
		if isOthers(column) {
			return []*tree.Column{column}
		}
		return nil
	})
	for i := range threads {
		threads[i].listed, threads[i].exact = false, false
	}
	return threads
}

func columnsOf(from tree.Relation) (columns []*tree.Column) {
	tree.Items(&from, func(item *tree.Relation, _ bool) { columns = append(columns, (*item).Outputs()...) })
	return columns
}

// throughBlock keeps a thread only where no row of the result mixes its values.
func throughBlock(s *tree.Select, threads []thread) []thread {
	if s.Limit != nil || s.Offset != nil {
		return cut(threads)
	}
	if s.Grouped {
		var always []*tree.Expr
		for i, key := range s.Keys {
			if !slices.ContainsFunc(s.Sets, func(set []int) bool { return !slices.Contains(set, i) }) {
				always = append(always, key)
			}
		}
		threads = keptTo(threads, always)
	}
	for _, slot := range s.ResultSlots() {
		threads = throughWindows(*slot, threads)
	}
	if s.DistinctOn != nil {
		threads = keptTo(threads, s.DistinctOn)
	}
	return mapped(threads, func(column *tree.Column) (outputs []*tree.Column) {
		for i, output := range s.Outputs {
			if output.Bare() == column {
				outputs = append(outputs, s.Columns[i])
			}
		}
		return outputs
	})
}

func throughWindows(e *tree.Expr, threads []thread) []thread {
	if e.Window != nil {
		return keptTo(threads, e.Window.Partition)
	}
	for i := 0; e.HasWindow && i < len(e.Parts()); i++ {
		threads = throughWindows(e.Parts()[i], threads)
	}
	return threads
}

// throughSetOp takes each branch's threads, already on the operation's columns.
// Rows of other branches pass through those columns too, so each thread keeps
// one of them, and says what holds for all the branches there.
func throughSetOp(branches [][]thread) (result []thread) {
	for _, branch := range branches {
		for i, th := range branch {
			branch[i].columns = th.columns[:min(len(th.columns), 1)]
		}
	}
	inEveryBranch := func(column *tree.Column, holds func(thread) bool) bool {
		return !slices.ContainsFunc(branches, func(branch []thread) bool {
			return !slices.ContainsFunc(branch, func(th thread) bool { return th.has(column) && holds(th) })
		})
	}
	for _, th := range slices.Concat(branches...) {
		if !th.isCut() {
			rule, column := th.rule, th.columns[0]
			th.listed = inEveryBranch(column, func(other thread) bool { return other.listed })
			th.exact = th.exact && inEveryBranch(column, func(other thread) bool { return other.exact && other.rule == rule })
		}
		result = append(result, th)
	}
	return mapped(result, func(column *tree.Column) []*tree.Column { return []*tree.Column{column} })
}
