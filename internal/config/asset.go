package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/pg"
)

// maxClasses bounds an asset's classes, since each is stored and decided apart.
const maxClasses = 10_000

func (e entry) asset() *declaredAsset {
	o := e.called(fmt.Sprintf("asset %q", e.key)).object(
		"from", "sql", "parents", "kind", "schema", "stored_in", "controls", "columns", "rows", "free_text", "aggregate")
	name := splitName(e.key)
	a := &Asset{
		Name:      e.key,
		Schema:    name.schema,
		Table:     name.table,
		Kind:      o.get("kind").oneOf("table", "view", "features", "model", "endpoint", "agent", "report"),
		From:      o.get("from").source(),
		SQL:       o.get("sql").text(),
		Parents:   o.get("parents").nonEmpty().refs(),
		Columns:   o.get("schema").schema(),
		StoredIn:  o.get("stored_in").places(),
		Controls:  o.get("controls").controlRefs(),
		Rows:      o.get("rows").rowRules(),
		FreeText:  o.get("free_text").refs(),
		Aggregate: o.get("aggregate").aggregate(),
		At:        e.at,
	}
	if o.has("sql") {
		a.SQLAt = o.get("sql").at
	}
	for _, column := range o.get("columns").nonEmpty().entries() {
		a.Controlled = append(a.Controlled, ColumnControls{column.keyRef(), column.controlRefs()})
	}
	checkAssetKeys(o)
	return &declaredAsset{a, o}
}

func checkAssetKeys(o object) {
	if o.lacks("from", "sql", "parents") {
		o.addf("%s needs `from`, `sql` or `parents`", o.label)
		return
	}
	if o.lacks("sql", "parents", "controls", "rows", "columns") {
		o.addf("%s says nothing about its controls; list them, or write `controls: []` if it is open", o.label)
	}
	if o.has("schema") && o.lacks("from") {
		o.get("schema").addf("`schema` describes stored data; give the asset `from`, or remove it")
	}
	for _, key := range []string{"columns", "rows", "free_text", "aggregate"} {
		if o.has(key) && o.lacks("from", "sql") {
			o.get(key).addf("`%s` needs an asset that has columns; give it `from` or `sql`, or remove `%s`", key, key)
		}
	}
}

func (f field) source() *Source {
	switch {
	case f.is(mapping):
		o := f.object("duckdb", "table")
		return &Source{Path: o.need("duckdb").text(), Table: o.need("table").text(), At: f.at}
	case f.expect(scalar, "a path, a glob or {duckdb: FILE, table: NAME}"):
		return &Source{Path: f.text(), At: f.at}
	}
	return nil
}

func (f field) schema() []Column {
	var columns []Column
	entries := f.nonEmpty().entries()
	for i := 0; i < len(entries); i++ {
		e := entries[i]
		text := e.text()
		if text == "" {
			continue
		}
		// Inside braces, YAML ends `numeric(12,2)` at the comma and takes `2)` for a key.
		if i+1 < len(entries) && entries[i+1].is(null) && strings.HasSuffix(entries[i+1].key, ")") {
			i++
			e.addf("inside { }, a type with a comma needs quotes; write %q", text+","+entries[i].key)
			continue
		}
		columnType, err := pg.ParseType(text)
		if refusal, ok := errors.AsType[*pg.Error](err); ok {
			e.addf("%s. %s", refusal.Message, refusal.Hint)
		} else if err != nil {
			e.addf("%v", err)
		}
		columns = append(columns, Column{e.key, columnType, e.at})
	}
	return columns
}

func (f field) rowRules() []RowRule {
	var rules []RowRule
	classes := 1
	for _, column := range f.nonEmpty().entries() {
		rule := RowRule{Column: column.keyRef()}
		sets := map[string]bool{}
		for _, value := range column.nonEmpty().valueEntries() {
			controls := value.controlRefs()
			rule.Values = append(rule.Values, RowValue{value.keyRef(), controls})
			sets[setKey(controls)] = true
		}
		classes = min(classes*max(len(sets), 1), maxClasses+1)
		rules = append(rules, rule)
	}
	if classes > maxClasses {
		f.addf("`rows` combines into more than %d sets of controls; use fewer columns, or let values share controls", maxClasses)
	}
	return rules
}

// setKey is the same for the same names in any order.
func setKey(refs []Ref) string {
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = ref.Name
	}
	slices.Sort(names)
	return strings.Join(names, "\x00")
}
