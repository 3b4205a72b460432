package config

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

// explainSyntax swaps the last mistake, a syntax error in text, for its cause if
// that is one which the parser's words hide.
func (r *reader) explainSyntax(text string, tokens token.Tokens) {
	mistake := &r.mistakes[len(r.mistakes)-1]
	lines := strings.Split(text, "\n")
	line := lines[min(mistake.At.Line, len(lines))-1]
	switch open := unclosedBracket(tokens); {
	case strings.Contains(line, "\u00a0"):
		mistake.Message = "this line holds a no-break space, as copied text may; type a plain space in its place"
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		mistake.Message = "this line is indented with a tab; use spaces"
	case strings.HasPrefix(line, "```"):
		mistake.Message = "this line is a Markdown fence; remove it"
	case open != nil && open.Position.Line < mistake.At.Line:
		mistake.At.Line, mistake.Message = max(open.Position.Line, 1), "the "+open.Value+" on this line is never closed; close it"
	}
}

func unclosedBracket(tokens token.Tokens) *token.Token {
	var open token.Tokens
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			open = append(open, t)
		case token.SequenceEndType, token.MappingEndType:
			open = open[:max(len(open)-1, 0)]
		case token.InvalidType: // the lexer stopped, so the rest is unknown
			return nil
		}
	}
	if len(open) == 0 {
		return nil
	}
	return open[0]
}
