package estate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite"
)

// Test is what the ground `rule` asks of an asset's data.
type Test struct {
	relation.Groups
	MinEntities int
	Entity      string // what the messages call one

	query *rewrite.Query
}

// tagging is an asset's rows with their entity and class, or why there is no such thing.
type tagging struct {
	table *relation.Table
	query *rewrite.Query // for a view
	err   error
}

// prepareTest gives the asset its Test, or says why its definition is not plain.
func (r *resolver) prepareTest(a *Asset) error {
	minEntities := r.Folder.Policy.MinEntities
	switch {
	case a.Test != nil:
		return nil
	case a.outputs == nil || len(a.Config.Parents) > 0 || len(a.Parents) > len(a.Reads):
		return errors.New("no SQL tells all of how it is built; use the ground `judgement`")
	case minEntities == 0:
		return errors.New("policy.yaml sets no `aggregation: {min_entities: N}`")
	}
	query, groups, err := a.definition.Groups(r.tags)
	if err != nil {
		return err
	}
	a.Test = &Test{Groups: groups, MinEntities: minEntities, query: query}
	for _, source := range a.BuiltFrom() {
		if source.entity >= 0 && a.Test.Entity == "" {
			a.Test.Entity = source.Columns[source.entity].Name
		}
	}
	return nil
}

func (r *resolver) tags(table *relation.Table) (*relation.Table, error) {
	a := r.Assets[table.Asset]
	if !a.IsControlled() {
		return nil, nil
	}
	if a.tagged == nil {
		text := pg.Column{Type: pg.Text.Type()}
		a.tagged = &tagging{table: &relation.Table{Asset: a.Name(), Part: relation.Tagged, Columns: append(slices.Clone(a.Columns), text, text)}}
		switch {
		case !a.IsView() && a.entity < 0:
			a.tagged.err = fmt.Errorf("%s does not say which column to count; give it `entity`", a.Name())
		case a.IsView() && (a.Config.Rows != nil || len(a.Parents) > len(a.Reads)):
			a.tagged.err = fmt.Errorf("it reads %s, a view with `rows` or `parents` of its own", a.Name())
		case a.IsView():
			if a.tagged.query, a.tagged.err = a.definition.Tagged(r.tags); a.tagged.err != nil {
				a.tagged.err = fmt.Errorf("through %s, %w", a.Name(), a.tagged.err)
			}
		}
	}
	return a.tagged.table, a.tagged.err
}
