package rewrite

import (
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite/internal/ground"
	"github.com/douane-gateway/douane/rewrite/internal/lineage"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// Lineage tells what each part of the query's result depends on.
func (q *Query) Lineage() relation.Lineage { return lineage.Of(q.root) }

// Tagged gives the query with each row's entity, class and id as three more columns.
// tags gives the same of a table, or nil if that carries no control.
func (q *Query) Tagged(tags func(*relation.Table) (*relation.Table, error)) (*Query, error) {
	return q.derive(func() *tree.Select { return ground.Tagged(q.root, q.typer, tags) })
}

// Groups gives the queries that count the entities behind each of this one's
// values, and the rows that it uses twice. Its error says why this one is not a
// plain GROUP BY.
func (q *Query) Groups(tags func(*relation.Table) (*relation.Table, error)) (test, repeats *Query, groups relation.Groups, err error) {
	repeats = &Query{typer: q.typer}
	test, err = q.derive(func() (root *tree.Select) {
		root, repeats.root, groups = ground.Groups(q.root, q.typer, tags)
		return root
	})
	return test, repeats, groups, err
}

func (q *Query) derive(build func() *tree.Select) (*Query, error) {
	derived := &Query{typer: q.typer}
	if err := tree.Try(func() { derived.root = build() }); err != nil {
		return nil, err
	}
	return derived, nil
}
