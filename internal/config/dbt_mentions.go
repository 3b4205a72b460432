package config

import (
	"regexp"
	"slices"
	"strings"
)

const namePart = `"[^"]+"|` + "`[^`]+`" + `|\[[^\]]+\]|[\pL_][\pL\d_$]*`

// codeToken is a string, a comment or a dotted name, in any warehouse's SQL.
var codeToken = regexp.MustCompile(`'[^']*'|--.*|/\*(?s:.*?)\*/|((?:` + namePart + `)(?:\s*\.\s*(?:` + namePart + `))*)`)

// mentions finds the assets that a model's code names by schema and table. dbt
// does not know of those that are written without ref or source.
func (m *dbtModel) mentions(byLower map[tableName]string) (found []Ref) {
	for _, token := range codeToken.FindAllStringSubmatch(m.code, -1) {
		parts := strings.Split(strings.ToLower(token[1]), ".")
		for i := 1; i < len(parts); i++ {
			const quotes = "\"`[] \t\r\n"
			name := byLower[tableName{strings.Trim(parts[i-1], quotes), strings.Trim(parts[i], quotes)}]
			if name != "" && splitName(name) != splitName(m.name) && !slices.Contains(found, Ref{name, m.at}) {
				found = append(found, Ref{name, m.at})
			}
		}
	}
	return found
}
