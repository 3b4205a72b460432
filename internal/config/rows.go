package config

import (
	"slices"
	"strings"
)

// maxClasses bounds an asset's classes, since each is stored and decided apart.
const maxClasses = 10_000

func (f field) rowRules() []RowRule {
	var rules []RowRule
	classes := 1
	for _, column := range f.nonEmpty().entries() {
		if column.namesMaster() {
			rules = append(rules, column.viaRule())
			continue
		}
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

// namesMaster tells `via: ASSET` from a listed value called via, which has controls.
func (e entry) namesMaster() bool {
	return e.is(mapping) && slices.ContainsFunc(e.node.pairs, func(p pair) bool {
		return p.key.text == "via" && p.value.shape == scalar && e.r.controls[p.value.text] == nil
	})
}

func (e entry) viaRule() RowRule {
	rule := RowRule{Column: e.keyRef(), Key: e.keyRef()}
	for _, part := range e.valueEntries() {
		switch part.key {
		case "via":
			rule.Via = new(part.ref())
		case "key":
			rule.Key = part.ref()
		default:
			part.addf("%q cannot stand beside `via`, which takes every row's controls from the master table; only `key` can", part.key)
		}
	}
	return rule
}

// resolveMasters gives each `via` its master's own name.
func (r *reader) resolveMasters(asset *Asset) {
	for _, rule := range asset.Rows {
		if rule.Via == nil {
			continue
		}
		master := r.findAsset(*rule.Via)
		switch {
		case master == nil:
			continue
		case master.Asset == asset:
			r.addf(rule.Via.At, "%q cannot be its own master table; name another, or list the values of %q", asset.Name, rule.Column.Name)
		case master.written.lacks("from"):
			r.addf(rule.Via.At, "%q has no `from`, and a master table must be stored; give it one, or name another", master.Name)
		}
		rule.Via.Name = master.Name
	}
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
