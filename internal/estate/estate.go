// Package estate joins a config to the columns of its data: it gives each asset
// its columns, its classes and every control that it carries.
package estate

import (
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/rewrite"
)

// Schemas gives the columns of each asset that has `from`.
type Schemas map[string][]pg.Column

// Estate is every asset of one config. It does not change.
type Estate struct {
	Folder  *config.Folder
	Schemas Schemas
	Assets  map[string]*Asset
	tables  map[tableName]*Asset
}

type tableName struct{ schema, table string }

// Asset is a table, view or other asset, with what applies to it.
type Asset struct {
	Config  *config.Asset
	Columns []pg.Column // nil for an asset that only has parents
	*Partition
	// Whole holds the controls on every row: the asset's own, and all that it inherits.
	Whole []Carried
	// ColumnControls and FreeText are by column. Free text is hidden from everyone.
	ColumnControls [][]string
	FreeText       []*Carried
	// FromFreeText is set when the asset is built from free text, which closes it.
	FromFreeText *Carried
	Parents      []*Asset
	View         *rewrite.Query // for an asset with `sql` and no `from`
	Reads        []relation.Read
	Releases     []*config.Entry // the register's entries on its cells
}

// Carried is a control or a free-text column, and the asset that declares it.
type Carried struct {
	Name, Source string
	At           config.Position
}

// Name is the asset's name in config.
func (a *Asset) Name() string { return a.Config.Name }

// IsStored tells whether the asset has rows of its own, split by class. A view
// has them if it needs classes or cells, which must be made before any query.
func (a *Asset) IsStored() bool {
	return a.Config.From != nil || a.View != nil && (a.Rules != nil || a.Layout != nil)
}

// Table is the asset's rows or cells as a relation, with nothing hidden.
func (a *Asset) Table(part relation.Part) *relation.Table {
	table := &relation.Table{Asset: a.Name(), Part: part, Schema: a.Config.Schema, Name: a.Config.Table, Columns: a.Columns, Layout: a.Layout}
	if part != relation.Rows {
		table.Name, table.Columns, table.Layout = table.Name+cellsSuffix, a.Layout.Columns(a.Columns), nil
	}
	return table
}

const cellsSuffix = "_aggregate"

// Find gives the asset that a table's name means, or nil.
func (e *Estate) Find(schema, table string) (*Asset, relation.Part) {
	if asset := e.tables[tableName{schema, table}]; asset != nil && asset.Columns != nil {
		return asset, relation.Rows
	}
	base, isCells := strings.CutSuffix(table, cellsSuffix)
	if asset := e.tables[tableName{schema, base}]; isCells && asset != nil && asset.Layout != nil {
		return asset, relation.AllCells
	}
	return nil, relation.Rows
}

// Ancestors gives all that an asset is built from, nearest first.
func (a *Asset) Ancestors() []*Asset {
	all, seen := []*Asset{a}, map[*Asset]bool{a: true}
	for i := 0; i < len(all); i++ {
		for _, parent := range all[i].Parents {
			if !seen[parent] {
				seen[parent], all = true, append(all, parent)
			}
		}
	}
	return all[1:]
}

// Controls gives every control on the asset, its rows or its columns, once.
func (a *Asset) Controls() []Carried {
	all := slices.Clone(a.Whole)
	for _, column := range a.Config.Controlled {
		all = append(all, a.declared(column.Controls)...)
	}
	for _, rule := range a.Config.Rows {
		for _, value := range rule.Values {
			all = append(all, a.declared(value.Controls)...)
		}
	}
	return firstOfEach(all)
}

func (a *Asset) declared(controls []config.Ref) (carried []Carried) {
	for _, control := range controls {
		carried = append(carried, Carried{control.Name, a.Name(), control.At})
	}
	return carried
}

func firstOfEach(all []Carried) []Carried {
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(control Carried) bool {
		repeated := seen[control.Name]
		seen[control.Name] = true
		return repeated
	})
}
