package config

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

// These bounds keep a reload from exhausting a running gateway.
const (
	maxFileBytes    = 8 << 20
	maxDepth        = 32
	maxKeyBytes     = 1024   // the parser copies a key into the path of all that is under it
	maxKeys         = 20_000 // in one mapping, on which the parser spends quadratic time
	maxAliasedNodes = 4_000_000
)

// checkTokens refuses what the parser would misread or take too long over.
func (r *reader) checkTokens(file string, tokens token.Tokens) bool {
	var nest nesting
	var previous *token.Token
	started, ended := false, false
	for _, t := range tokens {
		if t.Type == token.CommentType {
			continue
		}
		at := Position{file, max(t.Position.Line, 1)}
		nest.follow(t, previous)
		switch {
		case ended, started && t.Type == token.DocumentHeaderType:
			r.addf(at, "a second YAML document starts here; keep one document in a file")
		case t.Type == token.DirectiveType:
			r.addf(at, "YAML directives are not supported; remove this line")
		case t.Type == token.TagType:
			r.addf(at, "YAML tags are not supported; put a value that starts with ! in quotes")
		case t.Type == token.MappingKeyType:
			r.addf(at, "YAML's `?` keys are not supported; write `key: value`")
		case nest.flow+len(nest.blocks) > maxDepth:
			r.addf(at, "this is nested more than %d levels deep; check the brackets and the indentation", maxDepth)
		case len(nest.blocks) > 0 && nest.blocks[len(nest.blocks)-1].keys > maxKeys:
			r.addf(at, "this mapping has more than %d keys; assets can be spread over assets/*.yaml", maxKeys)
		case t.Type == token.MappingValueType && previous != nil && len(previous.Value) > maxKeyBytes:
			r.addf(at, "this key is longer than %d bytes; shorten it", maxKeyBytes)
		case nest.flow > 0 && splitsAtColon(t):
			r.addf(at, "inside { }, a colon needs a space after it; put a key that holds a colon in quotes")
		case losesTab(t, previous):
			r.addf(at, "this value holds a tab; use a space, or \\t inside double quotes")
		default:
			previous, started, ended = t, true, t.Type == token.DocumentEndType
			continue
		}
		return false
	}
	return true
}

// splitsAtColon tells whether t is a colon within a plain word. Inside braces the
// lexer ends a key there, which would read the row value 12:30 as 12.
func splitsAtColon(t *token.Token) bool {
	if t.Type != token.MappingValueType || t.Prev == nil || t.Next == nil {
		return false
	}
	return t.Prev.Indicator == token.NotIndicator && t.Next.Indicator == token.NotIndicator &&
		strings.TrimLeft(t.Next.Origin, " \t\n") == t.Next.Origin
}

// losesTab tells whether t is a plain or double-quoted value with a tab inside.
// The lexer drops such tabs, or the text after them.
func losesTab(t, previous *token.Token) bool {
	inBlock := previous != nil && (previous.Type == token.LiteralType || previous.Type == token.FoldedType)
	if t.Type == token.DoubleQuoteType {
		return strings.Contains(strings.TrimSpace(t.Origin), "\t")
	}
	if inBlock || t.Indicator != token.NotIndicator || t.Type == token.InvalidType {
		return false
	}
	for line := range strings.Lines(t.Origin) {
		if strings.Contains(strings.TrimSpace(line), "\t") {
			return true
		}
	}
	return false
}

// nesting follows the open brackets and indentation levels of a run of tokens.
type nesting struct {
	flow   int
	blocks []block
}

type block struct{ column, keys int }

func (n *nesting) follow(t, previous *token.Token) {
	switch {
	case t.Type == token.SequenceStartType, t.Type == token.MappingStartType:
		n.flow++
	case t.Type == token.SequenceEndType, t.Type == token.MappingEndType:
		n.flow = max(n.flow-1, 0)
	case t.Type == token.SequenceEntryType:
		n.blockAt(t.Position.Column)
	case t.Type == token.MappingValueType && previous != nil && n.flow == 0:
		n.blockAt(previous.Position.Column).keys++
	}
}

func (n *nesting) blockAt(column int) *block {
	for len(n.blocks) > 0 && n.blocks[len(n.blocks)-1].column > column {
		n.blocks = n.blocks[:len(n.blocks)-1]
	}
	if len(n.blocks) == 0 || n.blocks[len(n.blocks)-1].column < column {
		n.blocks = append(n.blocks, block{column: column})
	}
	return &n.blocks[len(n.blocks)-1]
}
