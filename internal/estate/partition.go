package estate

import (
	"slices"
	"strings"
	"time"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// Partition is how an asset's rows fall into classes and cells. It comes from
// config and column types alone, so it says nothing of which rows there are.
type Partition struct {
	Rules []Rule
	// Classes holds each class's row controls, sorted. ClassOf gives the class
	// for a choice of one option per rule, counted with the last rule fastest.
	Classes [][]string
	ClassOf []int
	Layout  *relation.CellLayout
}

// Rule is one column under `rows`.
type Rule struct {
	Column  int
	Name    string
	Options []Option
}

// Option is the listed values of a column that map to the same controls.
type Option struct {
	Values   []string // spelled as pg.Value does
	Controls []string
}

// NewPartition checks an asset's config against its columns.
func NewPartition(asset *config.Asset, columns []pg.Column, minEntities int) (*Partition, config.Mistakes) {
	c := &columnChecker{asset: asset, columns: columns}
	for _, controlled := range asset.Controlled {
		c.find(controlled.Column)
	}
	for _, column := range asset.FreeText {
		c.find(column)
	}
	p := &Partition{}
	for _, rule := range asset.Rows {
		p.Rules = append(p.Rules, c.rule(rule))
	}
	if asset.Aggregate != nil {
		p.Layout = c.layout(asset.Aggregate, minEntities)
	}
	p.classify()
	return p, c.mistakes
}

func (p *Partition) classify() {
	sets := [][]string{nil}
	for _, rule := range p.Rules {
		var longer [][]string
		for _, set := range sets {
			for _, option := range rule.Options {
				longer = append(longer, sortedSet(slices.Concat(set, option.Controls)))
			}
		}
		sets = longer
	}
	known := map[string]int{}
	for _, set := range sets {
		key := strings.Join(set, "\x00")
		if _, ok := known[key]; !ok {
			known[key], p.Classes = len(p.Classes), append(p.Classes, set)
		}
		p.ClassOf = append(p.ClassOf, known[key])
	}
}

// Reached tells, by class, whether a row of it can pass the filters of any reference.
func (p *Partition) Reached(references [][]relation.Filter) []bool {
	reached := make([]bool, len(p.Classes))
	for _, filters := range references {
		passes := []bool{true}
		for _, rule := range p.Rules {
			admitted := make([]bool, len(rule.Options))
			for i, option := range rule.Options {
				admitted[i] = slices.ContainsFunc(option.Values, func(value string) bool {
					return !slices.ContainsFunc(filters, func(f relation.Filter) bool { return f.Column == rule.Name && !f.Admits(value) })
				})
			}
			var longer []bool
			for _, before := range passes {
				for _, ok := range admitted {
					longer = append(longer, before && ok)
				}
			}
			passes = longer
		}
		for choice, ok := range passes {
			reached[p.ClassOf[choice]] = reached[p.ClassOf[choice]] || ok
		}
	}
	return reached
}

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func namesOf(refs []config.Ref) []string {
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = ref.Name
	}
	return sortedSet(names)
}

type columnChecker struct {
	asset    *config.Asset
	columns  []pg.Column
	mistakes config.Mistakes
}

func (c *columnChecker) find(name config.Ref) int {
	i := pg.IndexOf(c.columns, name.Name)
	if i < 0 {
		var known []string
		for _, column := range c.columns {
			known = append(known, column.Name)
		}
		c.mistakes.Addf(name.At, "%s has no column %q; it has %s", c.asset.Name, name.Name, strings.Join(known, ", "))
	}
	return i
}

// typed finds a column, and checks that its type suits its role.
func (c *columnChecker) typed(name config.Ref, role string, suits func(pg.Type) bool) (int, bool) {
	i := c.find(name)
	if i >= 0 && !suits(c.columns[i].Type) {
		c.mistakes.Addf(name.At, "column %q of %s has type %s, but %s; choose another, or set its type under `schema`",
			name.Name, c.asset.Name, c.columns[i].Type, role)
		return i, false
	}
	return i, i >= 0
}

func (c *columnChecker) rule(written config.RowRule) Rule {
	column, ok := c.typed(written.Column, "`rows` needs text, an integer, a boolean, a date or a uuid", relation.CanClassify)
	rule := Rule{Column: column, Name: written.Column.Name}
	if !ok {
		return rule
	}
	options, listed := map[string]int{}, map[string]bool{}
	for _, entry := range written.Values {
		value, err := pg.ParseText(c.columns[column].Type, entry.Value.Name, time.UTC)
		if err != nil {
			c.mistakes.Addf(entry.Value.At, "value of column %q: %v", rule.Name, err)
			continue
		}
		if listed[value.Text] {
			c.mistakes.Addf(entry.Value.At, "value %s of column %q is listed twice; keep one", value.Text, rule.Name)
		}
		listed[value.Text] = true
		controls := namesOf(entry.Controls)
		key := strings.Join(controls, "\x00")
		if _, known := options[key]; !known {
			options[key], rule.Options = len(rule.Options), append(rule.Options, Option{Controls: controls})
		}
		rule.Options[options[key]].Values = append(rule.Options[options[key]].Values, value.Text)
	}
	return rule
}

func (c *columnChecker) layout(written *config.Aggregate, minEntities int) *relation.CellLayout {
	isKey := func(t pg.Type) bool { return !t.Array && !t.Is(pg.JSON, pg.Interval) }
	layout := &relation.CellLayout{MinEntities: minEntities}
	layout.Entity, _ = c.typed(written.Entity, "an entity needs a plain value", isKey)
	for _, dimension := range written.Dimensions {
		role, suits := "a dimension needs a plain value", isKey
		if dimension.Grain == "hour" {
			role, suits = "the grain `hour` needs a timestamp", func(t pg.Type) bool { return t.Is(pg.Timestamp, pg.Timestamptz) }
		} else if dimension.Grain != "" {
			role, suits = "a grain needs a date or timestamp", pg.Type.IsDatetime
		}
		column, _ := c.typed(dimension.Column, role, suits)
		layout.Dimensions = append(layout.Dimensions, relation.Dimension{Column: column, Grain: dimension.Grain})
	}
	for _, measure := range written.Measures {
		column, _ := c.typed(measure, "a measure needs a number", pg.Type.IsNumber)
		layout.Measures = append(layout.Measures, column)
	}
	return layout
}
