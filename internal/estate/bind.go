package estate

import (
	"fmt"
	"strings"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/pg/command"
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite"
)

// bind reads an asset's SQL against whole tables, as no requester sees them. A
// dbt model whose SQL does not bind is no mistake: it is left with its parents.
func (r *resolver) bind(asset *Asset) (sound bool) {
	written, tables := asset.Config, map[*Asset]*relation.Table{}
	sound = true
	env := relation.Env{SearchPath: []string{written.Schema, "public"}, Table: func(schema, name string) *relation.Table {
		parent := r.tables[tableName{schema, name}]
		// A bare name like the view's own means the table in public, if there is one.
		if parent == nil || parent == asset && schema != "public" && r.tables[tableName{"public", name}] != nil {
			return nil
		}
		if _, known := tables[parent]; !known {
			tables[parent], asset.Parents = nil, append(asset.Parents, parent)
			if sound = r.resolve(parent) && sound; sound && parent.Columns != nil {
				tables[parent] = parent.traceable()
			}
		}
		return tables[parent]
	}}
	if written.Model != nil {
		env.Database = written.Model.Database
	}
	var query *rewrite.Query
	statements, err := rewrite.Parse(written.SQL)
	if err == nil && (len(statements) != 1 || statements[0].Kind != command.Select && statements[0].Refusal == nil) {
		err = pg.Errorf(pg.SyntaxError, "it must be one SELECT")
	}
	if err == nil {
		query, err = statements[0].Bind(env)
	}
	switch {
	case !sound:
	case err == nil:
		asset.definition, asset.Reads = query, query.Reads()
	case written.Model != nil && len(written.Model.DependsOn) > 0:
		asset.Untraced = "its SQL does not bind: " + err.Error()
	default:
		hint := pg.AsError(err).Hint
		if strings.Contains(hint, "search_path") { // which a definition cannot set
			hint = "Name an asset that has `from` or `sql`, with its schema."
		}
		r.mistakes.Addf(written.SQLAt, "the sql of %s: %s", asset.Name(), strings.TrimSpace(err.Error()+". "+hint))
		return false
	}
	return sound
}

// traceable is the asset's table, with what lineage needs to know of it.
func (a *Asset) traceable() *relation.Table {
	table := a.Table(relation.Rows)
	table.Layout, table.Computed, table.RuleKeys = nil, a.computed, make([]string, len(a.Columns))
	for _, rule := range a.Rules {
		table.RuleKeys[rule.Column] += rule.key()
		// Two rules hide the same rows only if the register has left the same of each.
		var holding [][]string
		for _, option := range rule.Options {
			holding = append(holding, option.controls.holding().names())
		}
		table.RuleKeys[rule.Column] += fmt.Sprintf("%q", holding)
	}
	return table
}
