package funcs

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// Match gives the call for a LIKE or regular expression operator, or nil if op
// is none. A LIKE pattern escapes with a backslash.
func (t *Typer) Match(op string, text, pattern *tree.Expr) *tree.Expr {
	positive := strings.TrimPrefix(op, "!")
	keyword, isLike := map[string]string{"~~": "LIKE", "~~*": "ILIKE"}[positive]
	flags, isRegexp := map[string]string{"~": "s", "~*": "si"}[positive]
	if !isLike && !isRegexp {
		return nil
	}
	if !text.Type.Is(pg.Text, pg.Varchar, pg.Unknown) || !pattern.Type.Is(pg.Text, pg.Varchar, pg.Unknown) {
		tree.Fail(Undefined(op, []*tree.Expr{text, pattern}))
	}
	text, pattern = t.Convert(text, pg.Text.Type()), t.Convert(pattern, pg.Text.Type())
	template := "$1 " + keyword + ` $2 ESCAPE '\'`
	switch {
	case isRegexp:
		template = "regexp_matches($1, $2, '" + flags + "')"
		if pattern.Value == nil || !pattern.Value.Null {
			pattern = tree.Const(pattern.Type, portableRegexp(ConstantText(pattern, "a regular expression", "")))
		}
	case pattern.Value != nil && !strings.Contains(pattern.Value.Text, `\`):
		template = "$1 " + keyword + " $2" // without ESCAPE, DuckDB can use a prefix or substring search
	}
	call := syntax(positive, template, boolean, text, pattern)
	if positive != op {
		return Not(call)
	}
	return call
}

// portableRegexp translates a regular expression for DuckDB's RE2, and refuses
// what the two read differently.
func portableRegexp(pattern string) string {
	// PostgreSQL's classes follow the locale and cover all scripts; RE2's are ASCII.
	classes := map[rune]string{'w': `\pL\d_`, 's': `\s\v`, 'd': `\d`}
	var out strings.Builder
	inBrackets, runes := false, []rune(pattern)
	for i := 0; i < len(runes); i++ {
		r, rest := runes[i], string(runes[i:min(i+3, len(runes))])
		switch {
		case r == '\\' && i+1 < len(runes):
			i++
			next := runes[i]
			switch class := classes[unicode.ToLower(next)]; {
			case class != "" && unicode.IsLower(next) && inBrackets:
				out.WriteString(class)
			case class != "" && unicode.IsLower(next):
				out.WriteString("[" + class + "]")
			case class != "" && !inBrackets:
				out.WriteString("[^" + class + "]")
			case strings.ContainsRune("nrt", next) || next < unicode.MaxASCII && !unicode.IsLetter(next) && !unicode.IsDigit(next):
				out.WriteString(`\` + string(next))
			default:
				tree.Fail(tree.Unsupported(`the escape \%c in a regular expression`, next))
			}
			continue
		case inBrackets && r == '[' && len(rest) > 1 && strings.ContainsAny(rest[1:2], ":.="):
			tree.Fail(tree.Unsupported("a named class in a regular expression").WithHint(`Use \d, \s, \w or a range such as [a-z].`))
		case !inBrackets && (strings.HasPrefix(rest, "(?") && rest != "(?:" || rest == "***" || rest == "[^]" || strings.HasPrefix(rest, "[]")):
			tree.Fail(tree.Unsupported("%q in a regular expression", rest))
		case r == '[' || r == ']':
			inBrackets = r == '['
		}
		out.WriteRune(r)
	}
	if _, err := regexp.Compile(out.String()); err != nil {
		tree.Failf(pg.InvalidRegularExpression, "invalid regular expression: %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	return out.String()
}

// Escaped rewrites the pattern of `LIKE ... ESCAPE` to escape with a backslash,
// or that of SIMILAR TO as a regular expression.
func (t *Typer) Escaped(similar bool, args []*tree.Expr) *tree.Expr {
	text := func(i int, what, standIn string) string {
		return ConstantText(t.Coerce(args[i], pg.Text.Type(), what), what, standIn)
	}
	pattern, escape := text(0, "a pattern with ESCAPE or SIMILAR TO", ""), `\`
	if len(args) > 1 {
		escape = text(1, "ESCAPE", "")
	}
	if len([]rune(escape)) > 1 {
		tree.Failf(pg.InvalidEscapeSequence, "invalid escape string")
	}
	special := map[rune]string{'\\': `\\`}
	if similar {
		special = map[rune]string{'\\': `\\`, '%': ".*", '_': ".", '.': `\.`, '^': `\^`, '$': `\$`}
	}
	var out strings.Builder
	escaped, inBrackets := false, false
	for _, r := range pattern {
		switch {
		case escaped && similar && r == '"':
			tree.Fail(tree.Unsupported("an escaped double quote in SIMILAR TO"))
		case escaped:
			out.WriteRune(r)
			escaped = false
		case string(r) == escape:
			out.WriteByte('\\')
			escaped = true
		case special[r] != "" && (!inBrackets || r == '\\'):
			out.WriteString(special[r])
		default:
			inBrackets = similar && (r == '[' || inBrackets && r != ']')
			out.WriteRune(r)
		}
	}
	if escaped {
		tree.Failf(pg.InvalidEscapeSequence, "pattern must not end with escape character")
	}
	if similar {
		return tree.Const(pg.Text.Type(), "^(?:"+out.String()+")$")
	}
	return tree.Const(pg.Text.Type(), out.String())
}
