package estate_test

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// grammar makes queries that mean the same in PostgreSQL and DuckDB, and have one
// answer. Each gives the columns c, k (text) and v, s (integer), so they nest.
type grammar struct {
	*rand.Rand
	rules  map[string][]string
	tables []string
	names  int
}

var symbol = regexp.MustCompile(`<[a-z]+>|#`)

// newGrammar reads lines of the form `<symbol> text`. One that is repeated is chosen more often.
func newGrammar(random *rand.Rand, text string) *grammar {
	g := &grammar{Rand: random, rules: map[string][]string{}}
	for line := range strings.Lines(text) {
		if name, body, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(name, "<") {
			g.rules[name] = append(g.rules[name], body)
		}
	}
	return g
}

func pick(random *rand.Rand, from []string) string { return from[random.IntN(len(from))] }

// expand writes out a symbol, with queries nested to at most a depth.
func (g *grammar) expand(name string, depth int) string {
	if name == "<rel>" {
		if depth > 0 && g.IntN(3) == 0 {
			return "(" + g.expand("<query>", depth-1) + ")"
		}
		if len(g.tables) > 0 && g.IntN(3) == 0 {
			return pick(g.Rand, g.tables)
		}
		name = "<source>"
	}
	g.names++
	own := strconv.Itoa(g.names)
	return symbol.ReplaceAllStringFunc(pick(g.Rand, g.rules[name]), func(part string) string {
		if part == "#" {
			return own
		}
		return g.expand(part, depth)
	})
}
