package config

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// dbtProject is what a manifest says about assets. It is empty without one.
type dbtProject struct {
	models  []*dbtModel
	byName  map[tableName]*dbtModel
	byLower map[tableName]*dbtModel
}

// dbtRelation is a model, snapshot, source or seed.
type dbtRelation struct {
	id             string
	database, name string
	at             Position
}

// dbtModel is a model or snapshot that becomes an asset.
type dbtModel struct {
	dbtRelation
	sql, whyNoSQL string
	code          string // its compiled SQL, even where that does not account for its rows
	parents       []dbtRelation
}

// dbtGraph follows a manifest's dependencies, and notes the nodes that it needs.
type dbtGraph struct {
	r *reader
	*manifest
	file string
	used map[string]*dbtNode
}

func (r *reader) dbtProject(f field) dbtProject {
	if !f.given() {
		return dbtProject{}
	}
	var m *manifest
	file, text, ok := f.object("manifest").need("manifest").attachment(maxManifestBytes)
	if ok {
		m = r.parseManifest(file, text)
	}
	if m == nil {
		r.assetsIncomplete, r.modelsIncomplete = true, true
		return dbtProject{}
	}
	graph := dbtGraph{r, m, file, map[string]*dbtNode{}}
	project := graph.project()
	kept, err := json.Marshal(manifest{m.Metadata, graph.used})
	if err != nil {
		f.addf("cannot keep a copy of %s: %v", file, err)
	}
	r.files[file] = string(kept)
	return project
}

func (g dbtGraph) project() dbtProject {
	p := dbtProject{byName: map[tableName]*dbtModel{}, byLower: map[tableName]*dbtModel{}}
	ids := slices.SortedFunc(maps.Keys(g.Nodes), func(a, b string) int {
		return cmp.Or(cmp.Compare(g.Nodes[a].Line, g.Nodes[b].Line), cmp.Compare(a, b))
	})
	for _, id := range ids {
		n := g.Nodes[id]
		if !n.enabled() || !n.isBuilt() {
			continue
		}
		model := &dbtModel{dbtRelation: g.relation(id), parents: g.parents(id, map[string]bool{})}
		model.sql, model.whyNoSQL = n.sql()
		if n.Language == "" || n.Language == "sql" {
			model.code = cmp.Or(n.CompiledCode, n.CompiledSQL)
		}
		g.keep(id, model.code)
		if first := p.byName[splitName(model.name)]; first != nil {
			g.r.addf(model.at, "%s and %s would both be the asset %q; give one another schema or alias in dbt", first.id, id, model.name)
			continue
		}
		p.models = append(p.models, model)
		p.byName[splitName(model.name)], p.byLower[splitName(strings.ToLower(model.name))] = model, model
	}
	g.checkDatabases(p.models)
	return p
}

func (g dbtGraph) relation(id string) dbtRelation {
	database, name := g.names(g.Nodes[id])
	return dbtRelation{id, database, name, Position{g.file, g.Nodes[id].Line}}
}

func (g dbtGraph) keep(id, sql string) {
	n := *g.Nodes[id]
	n.CompiledCode, n.CompiledSQL = sql, ""
	g.used[id] = &n
}

// parents looks through what is no relation, such as an ephemeral model.
func (g dbtGraph) parents(id string, seen map[string]bool) (parents []dbtRelation) {
	for _, parentID := range g.Nodes[id].DependsOn.Nodes {
		if seen[parentID] {
			continue
		}
		seen[parentID] = true
		switch parent := g.Nodes[parentID]; {
		case parent == nil || !parent.enabled():
			g.r.addf(g.relation(id).at, "%s depends on %s, which is disabled or not in the manifest; run `dbt compile` on the whole project", id, parentID)
		case parent.isBuilt():
			parents = append(parents, g.relation(parentID))
		case parent.isInput():
			g.keep(parentID, "")
			parents = append(parents, g.relation(parentID))
		default:
			g.keep(parentID, "")
			parents = append(parents, g.parents(parentID, seen)...)
		}
	}
	return parents
}

// checkDatabases refuses one name for two tables, since an asset's name has no
// database and one would get the other's controls.
func (g dbtGraph) checkDatabases(models []*dbtModel) {
	named := map[string]dbtRelation{}
	for _, model := range models {
		named[model.name] = model.dbtRelation
	}
	for _, model := range models {
		for _, parent := range model.parents {
			first, seen := named[parent.name]
			if !seen {
				named[parent.name] = parent
			} else if first.database != parent.database {
				g.r.addf(parent.at, "%s and %s are in different databases, and would both be the asset %q; give one another schema in dbt",
					first.id, parent.id, parent.name)
			}
		}
	}
}
