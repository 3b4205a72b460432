package simulate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/estate"
)

// destination is where the data would go.
type destination struct {
	name      string
	countries []string
	there     map[*estate.Asset]bool // for each asset whose place has mattered
}

func findDestination(policy config.Policy, place string) (*destination, error) {
	d := &destination{name: place, countries: policy.PlaceSets[place], there: map[*estate.Asset]bool{}}
	if code := strings.ToUpper(place); len(place) == 2 && config.IsPlace(code) {
		d.name, d.countries = code, []string{code}
	}
	if d.countries != nil {
		return d, nil
	}
	advice := "give an ISO 3166 code, such as NL"
	if len(policy.PlaceSets) > 0 {
		advice += ", or a set in policy.yaml: " + strings.Join(slices.Sorted(maps.Keys(policy.PlaceSets)), ", ")
	}
	return nil, fmt.Errorf("%q is not a place; %s", place, advice)
}

func isSubset[T comparable](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(item T) bool { return !slices.Contains(whole, item) })
}

// holds tells whether an asset is already there. A set of places is one geography,
// so what is stored in EU is in NL, and what is stored in NL is in EU.
func (d *destination) holds(asset *estate.Asset) bool {
	there, known := d.there[asset]
	if known {
		return there
	}
	if stored := asset.Config.StoredIn; stored != nil {
		there = isSubset(d.countries, stored) || isSubset(stored, d.countries)
	} else {
		there = len(asset.Parents) > 0
		for _, parent := range asset.Parents {
			there = d.holds(parent) && there // every parent is asked, so that every assumption is told
		}
	}
	d.there[asset] = there
	return there
}

// breaks tells whether a row could land where a control does not let it rest.
func (d *destination) breaks(control *config.Control) bool {
	return control.RestsIn != nil && !isSubset(d.countries, control.RestsIn)
}

// assumptions names the assets whose place mattered, and was not given.
func (d *destination) assumptions(e *estate.Estate) []string {
	var sources, derived []string
	for _, asset := range e.InOrder() {
		switch _, mattered := d.there[asset]; {
		case !mattered || asset.Config.StoredIn != nil:
		case len(asset.Parents) == 0:
			sources = append(sources, asset.Name())
		default:
			derived = append(derived, asset.Name())
		}
	}
	notes := []string{}
	if sources != nil {
		notes = append(notes, fmt.Sprintf("assumed to be outside %s, for want of `stored_in`: %s; add it to say where each is", d.name, strings.Join(sources, ", ")))
	}
	if derived != nil {
		notes = append(notes, "assumed to be where their sources are, for want of `stored_in`: "+strings.Join(derived, ", "))
	}
	return notes
}
