package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/relation"
)

// masters gives, for each rule that has a master, the query for the option of
// each key. A key whose rows there are in different classes is left unlisted.
func masters(asset *estate.Asset, stored estate.Stored) []string {
	queries := make([]string, len(asset.Rules))
	for i, rule := range asset.Rules {
		if rule.Master != nil {
			queries[i] = fmt.Sprintf("SELECT %s, min(class) FROM %s GROUP BY 1 HAVING min(class) = max(class)", relation.EngineColumn(rule.Key), stored(rule.Master))
		}
	}
	return queries
}

// classified adds the column `class` to an asset's rows. It is NULL for a row that has an unlisted value.
func classified(asset *estate.Asset, rows string, masters []string) string {
	joins, choice := "", "0"
	for i, rule := range asset.Rules {
		options, value, option := masters[i], fmt.Sprintf("rule%d.value", i), fmt.Sprintf("rule%d.option", i)
		if rule.Master == nil {
			options, value = "VALUES (NULL, NULL)", ducksql.Cast(value, asset.Columns[rule.Column].Type)
			options += listedValues(rule)
		}
		if others := slices.IndexFunc(rule.Options, func(option estate.Option) bool { return option.Others }); others >= 0 {
			option = fmt.Sprintf("coalesce(%s, %d)", option, others)
		}
		joins += fmt.Sprintf(" LEFT JOIN (%s) AS rule%d(value, option) ON data.%s = %s", options, i, relation.EngineColumn(rule.Column), value)
		choice = fmt.Sprintf("(%s * %d + %s)", choice, len(rule.Options), option)
	}
	classOf := strings.ReplaceAll(fmt.Sprint(asset.ClassOf), " ", ", ")
	return fmt.Sprintf("SELECT data.*, %s[%s + 1] AS class FROM (%s) AS data%s", classOf, choice, rows, joins)
}

func listedValues(rule estate.Rule) string {
	var list strings.Builder
	for number, option := range rule.Options {
		for _, value := range option.Values {
			fmt.Fprintf(&list, ", (%s, %d)", ducksql.String(value), number)
		}
	}
	return list.String()
}
