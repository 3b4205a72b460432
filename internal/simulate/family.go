package simulate

import (
	"fmt"
	"slices"

	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/relation"
)

// family is the assets of one shape, which together should give one global figure.
// The first is a product. One that is none is a region that the figure lacks.
type family []*estate.Asset

// shapeOf is the same for assets with the same columns in the same roles, and
// empty for one that does not group rows.
func shapeOf(asset *estate.Asset) (shape string) {
	if summary := asset.Summary(); summary != nil {
		for i, column := range asset.Columns {
			shape += fmt.Sprintf("%q %d ", column.Name, summary.Roles[i])
		}
	}
	return shape
}

func (s *simulation) families() (families []family) {
	numbers := map[string]int{}
	for _, asset := range s.estate.InOrder() {
		if !asset.IsProduct || asset.Columns == nil {
			continue
		}
		summary := asset.Summary()
		if summary == nil || !slices.ContainsFunc(summary.Roles, func(role relation.Role) bool { return role != relation.Key }) {
			s.notef("%s is in no figure, as its outermost SELECT aggregates nothing", asset.Name())
			continue
		}
		shape := shapeOf(asset)
		if _, known := numbers[shape]; !known {
			numbers[shape], families = len(families), append(families, nil)
		}
		families[numbers[shape]] = append(families[numbers[shape]], asset)
	}
	for _, asset := range s.estate.InOrder() {
		if i, known := numbers[shapeOf(asset)]; known && !asset.IsProduct && families[i].lacks(asset) {
			families[i] = append(families[i], asset)
		}
	}
	return families
}

// lacks tells whether an asset of the family's shape is another region of it, and
// not a wider view of a region that it has.
func (f family) lacks(asset *estate.Asset) bool {
	own := sourcesOf(asset)
	wasProposed := slices.ContainsFunc(asset.Entries, func(entry *estate.Standing) bool { return !entry.ReleasesCells })
	return !slices.ContainsFunc(f, func(member *estate.Asset) bool {
		theirs := sourcesOf(member)
		return isSubset(theirs, own) && (len(theirs) < len(own) || !wasProposed)
	})
}

// sourcesOf gives the underived tables whose rows go into an asset.
func sourcesOf(asset *estate.Asset) []*estate.Asset {
	return slices.DeleteFunc(asset.BuiltFrom(), func(source *estate.Asset) bool { return len(source.Parents) > 0 })
}

// sharedConditions are those that every member has, which say what the figure is
// about. Any other only says which part of it one member covers.
func (f family) sharedConditions() []string {
	shared := f[0].Summary().Conditions
	for _, member := range f[1:] {
		own := member.Summary().Conditions
		shared = slices.DeleteFunc(shared, func(condition string) bool { return !slices.Contains(own, condition) })
	}
	return shared
}

// noteUnread tells of tables that look like one more region, and are on neither side of the comparison.
func (s *simulation) noteUnread(f family) {
	var read []*estate.Asset
	for _, member := range f {
		read = append(read, sourcesOf(member)...)
	}
	for _, table := range s.estate.InOrder() {
		if table.Config.From == nil || len(table.Parents) > 0 || slices.Contains(read, table) {
			continue
		}
		if i := slices.IndexFunc(read, func(source *estate.Asset) bool { return slices.Equal(source.Columns, table.Columns) }); i >= 0 {
			s.notef("%s has the columns of %s, but nothing shaped like %s reads it, so that figure leaves it out both ways", table.Name(), read[i].Name(), f[0].Name())
		}
	}
}
