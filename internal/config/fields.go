package config

import (
	"slices"
	"strings"
)

// field is a node about to be read as some shape. Reading reports what is wrong
// and gives a zero value, so callers carry on and find the other mistakes. An
// absent field reads as zero too, in silence.
type field struct {
	r     *reader
	label string // what messages call it
	at    Position
	node  *node // nil when absent
}

func (f field) given() bool { return f.node != nil }

func (f field) is(s shape) bool { return f.node != nil && f.node.shape == s }

func (f field) addf(format string, args ...any) { f.r.addf(f.at, format, args...) }

// expect tells whether f has the shape, which a message would describe as wanted.
func (f field) expect(s shape, wanted string) bool {
	switch {
	case f.is(s):
		return true
	case !f.given(), f.is(broken):
	case f.is(null):
		f.addf("%s has no value; give it %s", f.label, wanted)
	default:
		found := map[shape]string{scalar: "a single value", list: "a list", mapping: "a mapping"}
		f.addf("%s must be %s, not %s", f.label, wanted, found[f.node.shape])
	}
	return false
}

// items reads a list. A single value is a list of one.
func (f field) items() []field {
	if f.is(scalar) {
		return []field{f}
	}
	if !f.expect(list, "a list") {
		return nil
	}
	items, label := make([]field, len(f.node.items)), "an item of "+f.label
	for i, item := range f.node.items {
		items[i] = field{f.r, label, item.at, item}
	}
	return items
}

// nonEmpty refuses [] and {}, where they could mean either all or none.
func (f field) nonEmpty() field {
	if f.is(list) && len(f.node.items) == 0 || f.is(mapping) && len(f.node.pairs) == 0 {
		f.addf("%s is empty; list at least one", f.label)
		f.node = &node{}
	}
	return f
}

// entry is one key of a mapping, and its value.
type entry struct {
	key string
	field
}

func (e entry) keyRef() Ref { return Ref{e.key, e.at} }

// valueEntries reads a mapping whose keys are any text, the empty one included.
func (f field) valueEntries() []entry {
	if !f.expect(mapping, "a mapping") {
		return nil
	}
	entries := make([]entry, 0, len(f.node.pairs))
	for _, p := range f.node.pairs {
		switch p.key.shape {
		case scalar:
			entries = append(entries, entry{p.key.text, field{f.r, "`" + p.key.text + "`", p.key.at, p.value}})
		case broken:
		case null:
			f.r.addf(p.key.at, "a key of %s is null, which cannot be listed; put it in quotes if it is text", f.label)
		default:
			f.r.addf(p.key.at, "a key of %s must be a single value", f.label)
		}
	}
	return entries
}

// entries reads a mapping whose keys are names that the writer chose.
func (f field) entries() []entry {
	return slices.DeleteFunc(f.valueEntries(), func(e entry) bool {
		blank := strings.TrimSpace(e.key) == ""
		if blank {
			e.addf("a key of %s is empty; give it a name", f.label)
		}
		return blank
	})
}

// object is a mapping with fixed keys.
type object struct {
	field
	values map[string]field // nil unless the field is a mapping
}

func (f field) object(keys ...string) object {
	o := object{field: f}
	if !f.is(mapping) {
		f.expect(mapping, "a mapping with keys such as `"+keys[0]+"`")
		return o
	}
	o.values = map[string]field{}
	for _, e := range f.entries() {
		if slices.Contains(keys, e.key) {
			o.values[e.key] = e.field
			continue
		}
		meant := nearest(e.key, slices.Values(keys))
		if meant == "" {
			e.addf("unknown key %q; the keys here are %s", e.key, strings.Join(keys, ", "))
			continue
		}
		e.addf("unknown key %q; did you mean %q?", e.key, meant)
		if !o.has(meant) { // a misspelt key is not a missing one as well
			o.values[meant] = field{f.r, "`" + meant + "`", e.at, &node{}}
		}
	}
	return o
}

func (o object) valid() bool { return o.values != nil }

func (o object) has(key string) bool { return o.values[key].given() }

// lacks tells whether all the keys are known to be absent.
func (o object) lacks(keys ...string) bool { return o.valid() && !slices.ContainsFunc(keys, o.has) }

func (o object) get(key string) field {
	if o.has(key) {
		return o.values[key]
	}
	return field{r: o.r, at: o.at}
}

func (o object) need(key string) field {
	if o.lacks(key) {
		o.addf("%s needs `%s`", o.label, key)
	}
	return o.get(key)
}

// called gives f another name in messages.
func (f field) called(label string) field {
	f.label = label
	return f
}
