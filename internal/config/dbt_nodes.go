package config

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// rebuiltWhole are the materialisations whose rows are just what their SQL gives.
// Any other, such as incremental, may hold rows that earlier SQL put there.
var rebuiltWhole = []string{"", "view", "table", "materialized_view", "dynamic_table", "external"}

func (n *dbtNode) enabled() bool { return n.Config.Enabled == nil || *n.Config.Enabled }

// isBuilt tells whether dbt makes a relation of n from other relations.
func (n *dbtNode) isBuilt() bool {
	return n.Type == "snapshot" || n.Type == "model" && n.Config.Materialized != "ephemeral"
}

// isInput tells whether n is data of which dbt knows no origin.
func (n *dbtNode) isInput() bool { return n.Type == "source" || n.Type == "seed" }

// sql gives the query that accounts for all of n's rows, or else why there is none.
func (n *dbtNode) sql() (sql, whyNot string) {
	sql = cmp.Or(n.CompiledCode, n.CompiledSQL)
	switch {
	case n.Type == "snapshot":
		return "", "it is a snapshot"
	case n.Language != "" && n.Language != "sql":
		return "", "it is written in " + n.Language
	case !slices.Contains(rebuiltWhole, n.Config.Materialized):
		return "", "it is materialised as " + n.Config.Materialized
	case strings.TrimSpace(sql) == "":
		return "", "it is not compiled"
	}
	return sql, ""
}

var relationPart = regexp.MustCompile("\"(?:[^\"]|\"\")*\"|`[^`]*`|\\[[^]]*]|[^.]+")

// names gives n's database and asset name as PostgreSQL reads them in compiled
// SQL: in lower case, unless dbt puts them in quotes.
func (m *manifest) names(n *dbtNode) (database, asset string) {
	written := relationPart.FindAllString(n.RelationName, -1)
	read := func(name string, fromEnd int) string {
		quoted := m.Metadata.Adapter != "snowflake" // dbt's default
		if len(written) > 0 {
			quoted = strings.ContainsAny(written[max(len(written)-fromEnd, 0)][:1], "\"`[")
		}
		if quoted {
			return name
		}
		return lowerASCII(name)
	}
	return read(n.Database, 3), read(n.Schema, 2) + "." + read(cmp.Or(n.Identifier, n.Alias, n.Name), 1)
}

// lowerASCII leaves other letters alone, as PostgreSQL does.
func lowerASCII(text string) string {
	return strings.Map(func(char rune) rune {
		if 'A' <= char && char <= 'Z' {
			return char - 'A' + 'a'
		}
		return char
	}, text)
}
