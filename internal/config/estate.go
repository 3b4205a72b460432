package config

import (
	"slices"
	"strings"
)

// cellsSuffix ends the name of the relation that holds an asset's cells.
const cellsSuffix = "_aggregate"

type tableName struct{ schema, table string }

func splitName(name string) tableName {
	if schema, table, qualified := strings.Cut(name, "."); qualified {
		return tableName{schema, table}
	}
	return tableName{"public", name}
}

// declaredAsset keeps the keys that were written, for judging references to an
// asset whose values have mistakes.
type declaredAsset struct {
	*Asset
	written      object
	derivedByDBT bool
}

// allAssets reads the files, and checks the names within and between them.
func (r *reader) allAssets(files []string) []*Asset {
	var entries []entry
	var project dbtProject
	for _, file := range files {
		keys := []string{"assets"}
		if file == assetsFile {
			keys = append(keys, "dbt")
		}
		top := r.root(file).document(keys...)
		if file == assetsFile {
			project = r.dbtProject(top.get("dbt"))
		}
		if top.has("dbt") && top.lacks("assets") {
			continue
		}
		section := top.need("assets")
		r.assetsIncomplete = r.assetsIncomplete || !section.is(mapping)
		entries = append(entries, section.entries()...)
	}
	var assets []*Asset
	for _, e := range entries {
		asset := e.asset(project.modelFor(e))
		r.declare(asset)
		assets = append(assets, asset.Asset)
	}
	assets = append(assets, r.declareModels(project)...)
	for _, asset := range assets {
		for i, parent := range asset.Parents {
			if found := r.findAsset(parent); found != nil {
				asset.Parents[i].Name = found.Name
			}
		}
		r.resolveMasters(asset)
		table, likeCells := strings.CutSuffix(asset.Table, cellsSuffix)
		if other := r.assets[tableName{asset.Schema, table}]; likeCells && other != nil && other.Aggregate != nil {
			r.addf(asset.At, "%q is the name of the cells of %q; rename this asset", asset.Name, other.Name)
		}
	}
	r.linkModels(project)
	return assets
}

func (r *reader) declare(asset *declaredAsset) {
	name := tableName{asset.Schema, asset.Table}
	if first := r.assets[name]; first != nil {
		r.addf(asset.At, "asset %q is already defined, as %q at %s; keep one", asset.Name, first.Name, first.At)
		return
	}
	r.assets[name] = asset
	switch schema := strings.ToLower(name.schema); {
	case slices.Contains(strings.Split(asset.Name, "."), ""):
		r.addf(asset.At, "%q is not an asset's name; write `schema.table` or `table`", asset.Name)
	case schema == "pg_catalog", schema == "information_schema":
		r.addf(asset.At, "the schema %s is PostgreSQL's own; put %q in another", schema, asset.Table)
	}
}

// findAsset gives nil for an unknown asset, and reports it unless it may be in a
// file that could not be read.
func (r *reader) findAsset(ref Ref) *declaredAsset {
	asset := r.assets[splitName(ref.Name)]
	if asset == nil && ref.Name != "" && !r.assetsIncomplete {
		r.addf(ref.At, "unknown asset %q; %s", ref.Name, r.adviceFor(ref.Name, r.assetNames, "define it under `assets`"))
	}
	return asset
}

func (r *reader) assetNames(yield func(string) bool) {
	for _, asset := range r.assets {
		if !yield(asset.Name) {
			return
		}
	}
}
