package gate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/engine"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/relation"
	"github.com/douane-gateway/douane/policy"
)

// pins holds one version of each asset for the life of a statement.
type pins struct {
	ctx      context.Context
	engine   *engine.Engine
	estate   *estate.Estate
	versions map[*estate.Asset]*engine.Version
	errs     map[*estate.Asset]error
	// changed has the sources whose columns are no longer those in the estate.
	changed estate.Schemas
}

func (g *Gate) newPins(ctx context.Context, e *estate.Estate) *pins {
	return &pins{ctx, g.engine, e, map[*estate.Asset]*engine.Version{}, map[*estate.Asset]error{}, estate.Schemas{}}
}

func (p *pins) release() {
	for asset, version := range p.versions {
		version.Release()
		delete(p.versions, asset)
	}
}

// touch pins what an asset is read from. Errors wait until a decision allows it.
func (p *pins) touch(asset *estate.Asset) {
	if _, seen := p.errs[asset]; seen {
		return
	}
	if asset.IsStored() {
		_, _ = p.version(asset)
		return
	}
	p.errs[asset] = nil
	for _, read := range asset.Reads {
		p.touch(p.estate.Assets[read.Asset])
	}
}

func (p *pins) version(asset *estate.Asset) (*engine.Version, error) {
	if _, seen := p.errs[asset]; !seen {
		p.errs[asset] = p.acquire(asset)
	}
	return p.versions[asset], p.errs[asset]
}

func (p *pins) acquire(asset *estate.Asset) error {
	input := engine.Input{Folder: p.estate.Folder, Asset: asset.Config}
	if asset.View != nil {
		var failure error
		plan, err := p.estate.Print(asset.View, nil, func(_ string, table *relation.Table, view string) string {
			if view != "" {
				return view
			}
			version, err := p.version(p.estate.Assets[table.Asset])
			if failure = cmp.Or(failure, err); err != nil {
				return ""
			}
			return version.AllRows()
		})
		if err = cmp.Or(failure, err); err != nil {
			return err
		}
		input.SQL, input.Columns = plan.SQL, asset.Columns
	}
	version, err := p.engine.Acquire(p.ctx, input)
	if err != nil {
		return err
	}
	if !slices.Equal(version.Columns, asset.Columns) {
		p.changed[asset.Name()] = version.Columns
		version.Release()
		return errColumnsChanged
	}
	p.versions[asset] = version
	return nil
}

// guard gives each table as its guarded relation: the classes and columns that a
// decision grants, and nothing else.
func (p *pins) guard(grants []policy.Grant) estate.Guard {
	return func(through string, table *relation.Table, view string) string {
		i := slices.IndexFunc(grants, func(grant policy.Grant) bool {
			return grant.Asset == table.Asset && grant.Through == through && grant.CellTable == (table.Part == relation.AllCells)
		})
		if i < 0 {
			return ""
		}
		grant, version := grants[i], p.versions[p.estate.Assets[table.Asset]]
		switch {
		case view != "":
			return clearedColumns(view, grant)
		case table.Part == relation.Rows:
			return version.Rows(numbers(grant.Rows), grant.Cleared)
		}
		return version.Cells(numbers(grant.Cells))
	}
}

// clearedColumns guards a view, which has one class: its rows come from guarded relations.
func clearedColumns(view string, grant policy.Grant) string {
	outputs := []string{"NULL"}
	for i, cleared := range grant.Cleared {
		if cleared {
			outputs = append(outputs, relation.EngineColumn(i))
		}
	}
	if len(grant.Rows) == 0 {
		return ""
	}
	return "(SELECT " + strings.Join(outputs, ", ") + " FROM " + view + ")"
}

func numbers(classes []policy.Class) []int {
	list := make([]int, len(classes))
	for i, class := range classes {
		list[i] = class.Number
	}
	return list
}
