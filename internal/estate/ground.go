package estate

import (
	"cmp"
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

	groups, repeats *rewrite.Query
	// blind names a table built elsewhere in which the classes of its sources cannot be told apart.
	blind string
}

// tagging is an asset's rows with their entity, class and id, or why there is no such thing.
type tagging struct {
	table *relation.Table
	query *rewrite.Query // of its SQL
	err   error
	tally
}

// tally notes what a definition reads, through its views.
type tally struct {
	tables []*Asset // the controlled tables that have `from`
	blind  string
}

// counting gives the tags of tables, and refuses a second reading of one: its two
// totals could differ by one entity.
func (r *resolver) counting(seen *tally) func(*relation.Table) (*relation.Table, error) {
	return func(table *relation.Table) (*relation.Table, error) {
		a := r.Assets[table.Asset]
		if !a.IsControlled() {
			return nil, nil
		}
		tagged := r.tag(a)
		for _, stored := range tagged.tables {
			if slices.Contains(seen.tables, stored) {
				return nil, fmt.Errorf("it reads %s more than once", stored.Name())
			}
		}
		seen.tables, seen.blind = append(seen.tables, tagged.tables...), cmp.Or(seen.blind, tagged.blind)
		return tagged.table, tagged.err
	}
}

// prepareTest gives the asset its Test, or says why its definition is not plain.
func (r *resolver) prepareTest(a *Asset) error {
	minEntities := r.Folder.Policy.MinEntities
	switch {
	case a.Test != nil:
		return nil
	case !a.isTraced():
		return errors.New("no SQL tells all of how it is built; use the ground `judgement`")
	case minEntities == 0:
		return errors.New("policy.yaml sets no `aggregation: {min_entities: N}`")
	}
	var seen tally
	query, repeats, groups, err := a.definition.Groups(r.counting(&seen))
	if err != nil {
		return err
	}
	a.Test = &Test{Groups: groups, MinEntities: minEntities, groups: query, repeats: repeats, blind: seen.blind}
	for _, source := range a.BuiltFrom() {
		if source.entity >= 0 && a.Test.Entity == "" {
			a.Test.Entity = source.Columns[source.entity].Name
		}
	}
	return nil
}

// isTraced tells whether the asset's SQL accounts for all that goes into it.
func (a *Asset) isTraced() bool {
	return a.outputs != nil && len(a.Config.Parents) == 0 && len(a.Parents) == len(a.Reads)
}

// tag makes of a table built elsewhere the same demands as of a view, and then
// counts in its own rows.
func (r *resolver) tag(a *Asset) *tagging {
	if a.tagged != nil {
		return a.tagged
	}
	text := pg.Column{Type: pg.Text.Type()}
	t := &tagging{table: &relation.Table{Asset: a.Name(), Part: relation.Tagged, Columns: append(slices.Clone(a.Columns), text, text, text)}}
	switch a.tagged = t; {
	case !a.IsView() && a.entity < 0:
		t.err = fmt.Errorf("%s does not say which column to count; give it `entity`", a.Name())
	case a.IsView() && a.Config.Rows != nil:
		t.err = fmt.Errorf("it reads %s, a view with `rows` of its own", a.Name())
	case a.Parents != nil && !a.isTraced():
		t.err = fmt.Errorf("it reads %s, of which no SQL tells all of how it is built", a.Name())
	case a.definition != nil:
		if t.query, t.err = a.definition.Tagged(r.counting(&t.tally)); t.err != nil {
			t.err = fmt.Errorf("through %s, %w", a.Name(), t.err)
		}
	}
	if !a.IsView() {
		if t.tables = append(t.tables, a); a.mergesClasses {
			t.blind = a.Name()
		}
	}
	return t
}
