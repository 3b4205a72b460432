// Package lineage works out, from a bound tree, which columns and rows of its
// tables each part of a result depends on.
package lineage

import (
	"cmp"
	"slices"

	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// origins is a sorted set.
type origins []relation.Origin

func union(sets ...origins) origins {
	all := slices.Concat(sets...)
	slices.SortFunc(all, func(a, b relation.Origin) int { return cmp.Or(cmp.Compare(a.Asset, b.Asset), a.Column-b.Column) })
	return slices.Compact(all)
}

// value is what a column or an expression is computed from.
type value struct {
	from   origins
	copied bool
}

// flow is what the rows of a block or FROM item depend on.
type flow struct {
	decides origins
	threads []thread
}

func (f *flow) absorb(other flow) {
	f.decides, f.threads = union(f.decides, other.decides), append(f.threads, other.threads...)
}

type tracer struct {
	values map[*tree.Column]value
	blocks map[*tree.Select]flow // a WITH item or shared subquery is traced once
	// tied has each block's threads as they run through columns of an outer query.
	tied map[*tree.Select][]thread
}

// Of traces a statement.
func Of(root *tree.Select) relation.Lineage {
	t := tracer{map[*tree.Column]value{}, map[*tree.Select]flow{}, map[*tree.Select][]thread{}}
	traced := t.block(root)
	result := relation.Lineage{Decides: traced.decides}
	for _, column := range root.Columns {
		result.Columns = append(result.Columns, relation.ColumnLineage{From: t.values[column].from, Copied: t.values[column].copied})
	}
	for _, th := range traced.threads {
		output := slices.IndexFunc(root.Columns, th.has)
		result.Rows = append(result.Rows, relation.RowLineage{Origin: th.origin, Output: output, Listed: th.listed, Exact: th.exact})
	}
	return result
}

// block gives threads that run through the block's own columns.
func (t tracer) block(s *tree.Select) flow {
	if known, ok := t.blocks[s]; ok {
		return known
	}
	f := t.from(s.From)
	for _, e := range slices.Concat(s.Where, s.Keys, s.Having, s.DistinctOn, []*tree.Expr{s.Limit, s.Offset}) {
		t.decide(&f, e)
	}
	for _, key := range s.Order {
		t.decide(&f, key.Expr)
	}
	for i, output := range s.Outputs {
		if t.values[s.Columns[i]] = t.value(&f, output); s.Distinct {
			f.decides = union(f.decides, t.values[s.Columns[i]].from)
		}
	}
	f.threads = equated(f.threads, s.Where)
	t.tied[s], f.threads = tiedOutside(s, f.threads), throughBlock(s, f.threads)
	t.blocks[s] = f
	return f
}

func (t tracer) decide(f *flow, e *tree.Expr) {
	if e != nil {
		f.decides = union(f.decides, t.value(f, e).from)
	}
}

// value traces an expression of the block whose flow is f. All that a subquery
// depends on goes into its value, and only a tied thread leads out of one.
func (t tracer) value(f *flow, e *tree.Expr) value {
	if column := e.Bare(); column != nil {
		return t.values[column]
	}
	var from []origins
	for _, part := range e.Parts() {
		from = append(from, t.value(f, part).from)
	}
	if e.Query != nil {
		inner := t.block(e.Query)
		from, f.threads = append(from, inner.decides), append(f.threads, t.tied[e.Query]...)
		for _, column := range e.Query.Columns {
			from = append(from, t.values[column].from)
		}
	}
	return value{from: union(from...)}
}

func (t tracer) from(item tree.Relation) (f flow) {
	switch r := item.(type) {
	case *tree.Scan:
		for i, column := range r.Columns {
			origin := relation.Origin{Asset: r.Table.Asset, Column: i}
			t.values[column] = value{origins{origin}, r.Table.Computed == nil || !r.Table.Computed[i]}
			if r.Table.RuleKeys != nil && r.Table.RuleKeys[i] != "" {
				f.threads = append(f.threads, thread{origin, r.Table.RuleKeys[i], []*tree.Column{column}, true, true})
			}
		}
	case *tree.Derived:
		if f = t.renamed(r.Query, r.Columns); slices.ContainsFunc(f.threads, thread.isCut) && !slices.ContainsFunc(t.tied[r.Query], thread.isCut) {
			f.threads = slices.Clone(t.tied[r.Query])
		}
	case *tree.CTERef:
		if r.CTE.Step != nil {
			return t.recursive(r)
		}
		return t.renamed(r.CTE.Query, r.Columns)
	case *tree.SetOp:
		return t.setOp(r)
	case *tree.Values:
		for _, row := range r.Rows {
			for i, e := range row {
				t.values[r.Columns[i]] = value{from: union(t.values[r.Columns[i]].from, t.value(&f, e).from)}
			}
		}
	case *tree.Series:
		t.decide(&f, r.Call)
		for _, column := range r.Columns {
			t.values[column] = value{from: f.decides}
		}
	case *tree.Join:
		left, right := t.from(r.Left), t.from(r.Right)
		f = flow{union(left.decides, right.decides), throughJoin(r, left.threads, right.threads)}
		var on flow
		for _, condition := range r.On {
			t.decide(&on, condition)
		}
		// A row without a match no longer has the value that a subquery in ON was tied to.
		f.absorb(flow{on.decides, cut(on.threads)})
	}
	return f
}

// renamed traces a block whose outputs go by other columns.
func (t tracer) renamed(query *tree.Select, columns []*tree.Column) flow {
	inner := t.block(query)
	for i, column := range columns {
		t.values[column] = t.values[query.Columns[i]]
	}
	return flow{inner.decides, mapped(inner.threads, func(column *tree.Column) []*tree.Column {
		return []*tree.Column{columns[slices.Index(query.Columns, column)]}
	})}
}

func (t tracer) setOp(set *tree.SetOp) (f flow) {
	values, branches := make([]value, len(set.Columns)), make([][]thread, len(set.Branches))
	for nth, branch := range set.Branches {
		own := t.renamed(branch, set.Columns)
		f.decides, branches[nth] = union(f.decides, own.decides), own.threads
		for i, column := range set.Columns {
			values[i] = value{union(values[i].from, t.values[column].from), t.values[column].copied && (nth == 0 || values[i].copied)}
		}
	}
	for i, column := range set.Columns {
		if t.values[column] = values[i]; set.Op != "UNION" || !set.All {
			f.decides = union(f.decides, values[i].from)
		}
	}
	f.threads = throughSetOp(branches)
	return f
}

// recursive takes all that a recursive WITH item reads to decide its rows.
func (t tracer) recursive(ref *tree.CTERef) (f flow) {
	if _, begun := t.blocks[ref.CTE.Step]; !begun {
		t.blocks[ref.CTE.Step] = flow{} // for its reference to itself
		step := *ref.CTE.Step
		t.blocks[ref.CTE.Step] = t.block(&step)
	}
	for _, part := range []*tree.Select{ref.CTE.Query, ref.CTE.Step} {
		f.absorb(t.block(part))
		for _, column := range part.Columns {
			f.decides = union(f.decides, t.values[column].from)
		}
	}
	for _, column := range ref.Columns {
		t.values[column] = value{from: f.decides}
	}
	return flow{f.decides, cut(f.threads)}
}
