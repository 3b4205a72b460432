package config

import (
	"slices"
	"strings"
)

// modelFor gives the model that an entry adds to, or nil. One in another letter
// case is refused: it would pass for a source, and inherit nothing.
func (p dbtProject) modelFor(e entry) *dbtModel {
	if model := p.byName[splitName(e.key)]; model != nil {
		return model
	}
	model := p.byLower[splitName(strings.ToLower(e.key))]
	if model != nil {
		e.addf("%q differs only in letter case from %s; write %q", e.key, model.id, model.name)
	}
	return model
}

func checkKeysOnModel(o object, model *dbtModel) {
	if o.has("sql") {
		o.get("sql").addf("%s is defined by dbt, as %s; remove `sql`, or rename this asset", o.label, model.id)
	}
	checkSchemaIsStored(o)
	if model.sql == "" && o.lacks("from") {
		refuseColumnKeys(o, "its SQL is not used because "+model.whyNoSQL+", so give it `from`")
	}
}

// declareModels gives the assets of the models that have no entry of their own.
func (r *reader) declareModels(p dbtProject) (added []*Asset) {
	for _, model := range p.models {
		name := splitName(model.name)
		if r.assets[name] == nil {
			asset := &Asset{Name: model.name, Schema: name.schema, Table: name.table, At: model.at}
			r.declare(&declaredAsset{Asset: asset, written: object{values: map[string]field{}}})
			added = append(added, asset)
		}
	}
	return added
}

// linkModels gives each model's asset its SQL and its parents.
func (r *reader) linkModels(p dbtProject) {
	byLower := map[tableName]string{}
	for name, asset := range r.assets {
		lower := tableName{strings.ToLower(name.schema), strings.ToLower(name.table)}
		byLower[lower] = max(byLower[lower], asset.Name)
	}
	missing := map[string]bool{}
	for _, model := range p.models {
		var parents []Ref
		for _, parent := range model.parents {
			if found := r.assets[splitName(parent.name)]; found != nil {
				parents = withRef(parents, Ref{found.Name, model.at})
			} else if !missing[parent.name] && !r.assetsIncomplete {
				missing[parent.name] = true
				r.reportUndeclared(parent, model, byLower[splitName(strings.ToLower(parent.name))])
			}
		}
		asset := r.assets[splitName(model.name)]
		asset.derivedByDBT = model.sql != "" || len(model.parents) > 0
		if model.sql != "" {
			asset.SQL, asset.SQLAt, asset.Model = model.sql, model.at, &Model{Database: model.database, DependsOn: parents, Mentions: model.mentions(byLower)}
			continue
		}
		for _, parent := range append(parents, model.mentions(byLower)...) {
			asset.Parents = withRef(asset.Parents, parent)
		}
		if !asset.derivedByDBT && asset.written.lacks("parents", "controls", "rows", "columns") && !r.assetsIncomplete {
			r.addf(asset.At, "nothing tells what %s carries: %s, and it depends on nothing; under `assets`, give %q `parents` or `controls` ([] if it is open)",
				model.id, model.whyNoSQL, model.name)
		}
	}
}

func (r *reader) reportUndeclared(parent dbtRelation, user *dbtModel, inOtherCase string) {
	if inOtherCase != "" {
		r.addf(parent.at, "%s is the asset %q, and %q differs from that in letter case; rename it to %[2]q", parent.id, parent.name, inOtherCase)
		return
	}
	r.addf(parent.at, "%s depends on %s, whose controls are unknown; add `%s: {from: PATH, controls: [...]}` under `assets`", user.id, parent.id, parent.name)
}

func withRef(refs []Ref, ref Ref) []Ref {
	if slices.ContainsFunc(refs, func(other Ref) bool { return other.Name == ref.Name }) {
		return refs
	}
	return append(refs, ref)
}
