package config

import (
	"errors"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
)

type shape int

const (
	broken shape = iota // already reported: reading it gives nothing, and no more mistakes
	null
	scalar
	list
	mapping
)

// node is a YAML value with its aliases and merge keys resolved. A scalar is the
// text written, so that NO is Norway and 007 keeps its zeros.
type node struct {
	shape shape
	at    Position
	text  string
	items []*node
	pairs []pair
	size  int // what reading it costs, in nodes, with aliases written out
}

type pair struct{ key, value *node }

// parseYAML gives nil for a file that it reports as unreadable.
func (r *reader) parseYAML(file, text string) (top *node) {
	start := Position{file, 1}
	defer func() {
		// A parser bug on a half-edited file must not end a gateway that reloads.
		if recover() != nil {
			r.addf(start, "this file is not valid YAML; check its brackets, quotes and indentation")
			top = nil
		}
	}()
	if len(text) > maxFileBytes {
		r.addf(start, "this file is larger than %d MiB; assets can be spread over assets/*.yaml", maxFileBytes>>20)
		return nil
	}
	text, ok := r.cleanText(file, text)
	if !ok {
		return nil
	}
	tokens := lexer.Tokenize(text)
	if !r.checkTokens(file, tokens) {
		r.explainSyntax(text, tokens)
		return nil
	}
	// Duplicates are found below, where all of them can be reported.
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		at, message := start, "it cannot be parsed"
		if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
			at.Line, message = max(syntax.GetToken().Position.Line, 1), syntax.GetMessage()
		}
		r.addf(at, "not valid YAML: %s; check the brackets, quotes and indentation", message)
		r.explainSyntax(text, tokens)
		return nil
	}
	if len(parsed.Docs) == 0 || parsed.Docs[0].Body == nil {
		r.addf(start, "this file is empty; start it with `version: %d`", formatVersion)
		return nil
	}
	b := nodeBuilder{r: r, file: file, anchors: map[string]*node{}}
	top = b.build(parsed.Docs[0].Body)
	if b.aliased > maxAliasedNodes {
		return nil
	}
	return top
}

type nodeBuilder struct {
	r       *reader
	file    string
	anchors map[string]*node
	aliased int
}

func (b *nodeBuilder) build(source ast.Node) *node {
	n := &node{at: Position{b.file, max(source.GetToken().Position.Line, 1)}, size: 1}
	switch source := source.(type) {
	case *ast.AnchorNode:
		n = b.build(source.Value)
		b.anchors[source.Name.GetToken().Value] = n
		return n
	case *ast.AliasNode:
		return b.alias(source.Value.GetToken().Value, n.at)
	case *ast.NullNode:
		n.shape = null
	case *ast.LiteralNode:
		n.shape, n.text = scalar, source.Value.Value
	case *ast.StringNode, *ast.BoolNode, *ast.IntegerNode, *ast.FloatNode, *ast.InfinityNode, *ast.NanNode, *ast.MergeKeyNode:
		n.shape, n.text = scalar, source.GetToken().Value
	case *ast.SequenceNode:
		n.shape = list
		for _, value := range source.Values {
			item := b.build(value)
			n.items = append(n.items, item)
			n.size += item.size
		}
	case *ast.MappingNode:
		b.fillMapping(n, source.Values)
	default:
		b.r.addf(n.at, "this YAML is not supported; use values, lists and mappings")
	}
	const bytesPerNode = 32
	n.size += len(n.text) / bytesPerNode
	return n
}

// alias shares the anchored node's content. An anchor is known only once it is
// complete, so no node can hold itself.
func (b *nodeBuilder) alias(name string, at Position) *node {
	anchored := b.anchors[name]
	switch {
	case b.aliased > maxAliasedNodes:
	case anchored == nil:
		b.r.addf(at, "no anchor &%s comes before this alias; put a value that starts with * in quotes", name)
	default:
		if b.aliased += anchored.size; b.aliased <= maxAliasedNodes {
			here := *anchored
			here.at = at
			return &here
		}
		b.r.addf(at, "the aliases in this file stand for more than %d values; use fewer", maxAliasedNodes)
	}
	return &node{at: at, size: 1}
}

func (b *nodeBuilder) fillMapping(n *node, values []*ast.MappingValueNode) {
	n.shape = mapping
	var merged []*node
	seen := make(map[string]*node, len(values))
	for _, source := range values {
		key, value := b.build(source.Key), b.build(source.Value)
		n.size += key.size + value.size
		if key.shape != scalar {
			n.pairs = append(n.pairs, pair{key, value})
			continue
		}
		if first := seen[key.text]; first != nil {
			b.r.addf(key.at, "the key %q is already on line %d; keep one", key.text, first.at.Line)
			continue
		}
		seen[key.text] = key
		switch {
		case !source.Key.IsMergeKey() || key.text != "<<":
			n.pairs = append(n.pairs, pair{key, value})
		case value.shape == list:
			merged = value.items
		default:
			merged = []*node{value}
		}
	}
	for _, other := range merged {
		if other.shape != mapping {
			if other.shape != broken {
				b.r.addf(other.at, "`<<` merges mappings only; write `<<: *anchor`")
			}
			n.shape = broken
		}
		for _, p := range other.pairs {
			if p.key.shape != scalar || seen[p.key.text] == nil {
				seen[p.key.text] = p.key
				n.pairs = append(n.pairs, p)
			}
		}
	}
}
