package estate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/pg/command"
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite"
)

type resolver struct {
	*Estate
	mistakes config.Mistakes
	resolved map[*Asset]bool // false for an asset that has a mistake, or builds on one
	path     []*Asset        // those being resolved
}

// Resolve builds the estate. Its error is config.Mistakes. An asset that is
// missing from schemas is taken to have been reported already.
func Resolve(folder *config.Folder, schemas Schemas) (*Estate, error) {
	e := &Estate{Folder: folder, Schemas: schemas, Assets: map[string]*Asset{}, tables: map[tableName]*Asset{}}
	for _, written := range folder.Assets {
		asset := &Asset{Config: written}
		e.Assets[written.Name], e.tables[tableName{written.Schema, written.Table}] = asset, asset
	}
	for i, entry := range folder.Register {
		if asset := e.Assets[entry.Asset.Name]; entry.ReleasesCells {
			asset.Releases = append(asset.Releases, &folder.Register[i])
		}
	}
	r := &resolver{Estate: e, resolved: map[*Asset]bool{}}
	for _, written := range folder.Assets {
		r.resolve(e.Assets[written.Name])
	}
	r.checkOneSetOfCells()
	if err := r.mistakes.Err(); err != nil {
		return nil, err
	}
	return e, nil
}

func (r *resolver) resolve(asset *Asset) bool {
	if ok, done := r.resolved[asset]; done {
		return ok
	}
	if start := slices.Index(r.path, asset); start >= 0 {
		var names []string
		for _, step := range r.path[start:] {
			names = append(names, step.Name())
		}
		r.mistakes.Addf(asset.Config.At, "%s is built from itself: %s -> %s; break the cycle", asset.Name(), strings.Join(names, " -> "), asset.Name())
		r.resolved[asset] = false
		return false
	}
	r.path = append(r.path, asset)
	ok := r.findParents(asset) && r.findColumns(asset)
	r.path = r.path[:len(r.path)-1]
	if ok {
		asset.inherit()
	}
	r.resolved[asset] = ok
	return ok
}

func (r *resolver) findParents(asset *Asset) bool {
	ok := true
	for _, name := range asset.Config.Parents {
		parent := r.Assets[name.Name]
		asset.Parents, ok = append(asset.Parents, parent), r.resolve(parent) && ok
	}
	return (asset.Config.SQL == "" || r.bind(asset)) && ok
}

// bind reads an asset's SQL against whole tables, as no requester sees them.
func (r *resolver) bind(asset *Asset) bool {
	written, sound, tables := asset.Config, true, map[*Asset]*relation.Table{}
	env := relation.Env{SearchPath: []string{written.Schema, "public"}, Table: func(schema, name string) *relation.Table {
		parent := r.tables[tableName{schema, name}]
		if parent == nil {
			return nil
		}
		if sound = r.resolve(parent) && sound; !sound || parent.Columns == nil {
			return nil
		}
		if tables[parent] == nil {
			tables[parent], asset.Parents = parent.Table(relation.Rows), append(asset.Parents, parent)
		}
		return tables[parent]
	}}
	var query *rewrite.Query
	statements, err := rewrite.Parse(written.SQL)
	if err == nil && (len(statements) != 1 || statements[0].Kind != command.Select && statements[0].Refusal == nil) {
		err = pg.Errorf(pg.SyntaxError, "it must be one SELECT")
	}
	if err == nil {
		query, err = statements[0].Bind(env)
	}
	if err != nil && sound {
		r.mistakes.Addf(written.SQLAt, "the sql of %s: %s", asset.Name(), strings.TrimSpace(err.Error()+". "+pg.AsError(err).Hint))
	}
	if err != nil {
		return false
	}
	if asset.Reads = query.Reads(); written.From == nil {
		asset.View = query
	}
	return true
}

func (r *resolver) findColumns(asset *Asset) bool {
	written, before := asset.Config, len(r.mistakes)
	if asset.Columns = r.Schemas[written.Name]; written.From != nil && asset.Columns == nil {
		return false
	}
	if asset.View != nil {
		asset.Columns = asset.View.Columns
		for i, column := range asset.Columns {
			if pg.IndexOf(asset.Columns, column.Name) < i {
				r.mistakes.Addf(written.SQLAt, "the sql of %s has two columns named %q; rename one with AS", asset.Name(), column.Name)
			}
		}
	}
	partition, mistakes := NewPartition(written, asset.Columns, r.Folder.Policy.MinEntities)
	asset.Partition, r.mistakes = partition, append(r.mistakes, mistakes...)

	checker := &columnChecker{asset: written, columns: asset.Columns}
	hidden := slices.Clone(written.FreeText)
	for _, replaced := range cmp.Or(r.Folder.Redaction, &config.Redaction{}).Replaced {
		if ref := (config.Ref{Name: replaced.Column, At: replaced.At}); replaced.Asset == written.Name && checker.find(ref) >= 0 {
			hidden = append(hidden, ref)
		}
	}
	if r.mistakes = append(r.mistakes, checker.mistakes...); len(r.mistakes) > before {
		return false
	}
	asset.ColumnControls, asset.FreeText = make([][]string, len(asset.Columns)), make([]*Carried, len(asset.Columns))
	for _, controlled := range written.Controlled {
		asset.ColumnControls[checker.find(controlled.Column)] = namesOf(controlled.Controls)
	}
	for _, column := range hidden {
		asset.FreeText[checker.find(column)] = &Carried{column.Name, written.Name, column.At}
	}
	return true
}

// inherit puts every control of an asset's parents on the whole of it.
func (a *Asset) inherit() {
	a.Whole = a.declared(a.Config.Controls)
	for _, parent := range a.Parents {
		a.Whole = append(a.Whole, parent.Controls()...)
		a.FromFreeText = cmp.Or(a.FromFreeText, parent.FromFreeText)
		for i, text := range parent.FreeText {
			if text != nil && a.mayUse(parent, parent.Columns[i].Name) {
				a.FromFreeText = cmp.Or(a.FromFreeText, text)
			}
		}
	}
	a.Whole = firstOfEach(a.Whole)
}

func (a *Asset) mayUse(parent *Asset, column string) bool {
	return slices.ContainsFunc(a.Config.Parents, func(listed config.Ref) bool { return listed.Name == parent.Name() }) ||
		slices.ContainsFunc(a.Reads, func(read relation.Read) bool {
			return read.Asset == parent.Name() && slices.Contains(read.Columns, column)
		})
}

// checkOneSetOfCells refuses two partitions of the same controlled rows, as one
// could be subtracted from the other. The engine checks for shared files.
func (r *resolver) checkOneSetOfCells() {
	owners := map[*Asset]*Asset{}
	for _, written := range r.Folder.Assets {
		asset := r.Assets[written.Name]
		if written.Aggregate == nil || !r.resolved[asset] {
			continue
		}
		for _, origin := range append([]*Asset{asset}, asset.Ancestors()...) {
			if other := owners[origin]; other != nil && (other == origin || asset == origin || len(origin.Controls()) > 0) {
				r.mistakes = append(r.mistakes, SharedCells(asset, other, "the rows of "+origin.Name()))
				break
			}
			owners[origin] = asset
		}
	}
}

// SharedCells is the mistake of giving cells to two assets that share rows.
func SharedCells(asset, other *Asset, shared string) config.Mistake {
	return config.Mistake{At: asset.Config.Aggregate.At, Message: asset.Name() + " and " + other.Name() + " share " + shared +
		" and both have `aggregate`; two sets of cells can be subtracted, so keep one"}
}
