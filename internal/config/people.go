package config

import "slices"

func (r *reader) people(assets []*Asset) []Person {
	root := r.root(peopleFile)
	if root.is(mapping) {
		root.node.pairs = slices.DeleteFunc(root.node.pairs, func(p pair) bool {
			return p.key.text != "people" && r.refuseNationalityIn(p)
		})
	}
	top := root.document("people", "feed")
	section := top.get("people")
	if section.is(mapping) {
		r.refuseNationality(section.node)
	}
	var people []Person
	ids := idLines{}
	for _, item := range section.items() {
		// Other messages quote what is written, and in `{nationality: A, B}` a key is a value.
		if r.refuseNationality(item.node) {
			continue
		}
		o := item.called("this person").object("id", "name", "place", "groups")
		people = append(people, Person{
			ID:     ids.read(o.need("id")),
			Name:   o.get("name").text(),
			Place:  o.need("place").place(),
			Groups: o.get("groups").texts(),
			At:     o.at,
		})
	}
	return append(people, r.feed(top.get("feed"), assets, ids)...)
}

// refuseNationality reports each field under n whose name suggests nationality,
// and tells whether there was one.
func (r *reader) refuseNationality(n *node) (found bool) {
	for _, item := range n.items {
		found = r.refuseNationality(item) || found
	}
	for _, p := range n.pairs {
		found = r.refuseNationalityIn(p) || found
	}
	return found
}

func (r *reader) refuseNationalityIn(p pair) bool {
	name := p.key.text
	if !SuggestsNationality(name) {
		return r.refuseNationality(p.value)
	}
	if p.value.shape == null {
		name = withoutJoinedValue(name)
	}
	r.addf(p.key.at, "the field %q suggests nationality, which douane never reads; remove it", name)
	return true
}

// withoutJoinedValue cuts a key such as `nationality XX`, where a missing colon
// made the value part of it.
func withoutJoinedValue(key string) string {
	for i, char := range key {
		if (char == ':' || char == '=' || char == ' ') && SuggestsNationality(key[:i]) {
			return key[:i]
		}
	}
	return key
}
