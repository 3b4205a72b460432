package estate

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/douane-gateway/douane/internal/config"
)

// Standing is a register entry, and whether it is in force.
type Standing struct {
	*config.Entry
	// Refusals say why it would not hold on any day. They can quote data, so they
	// are for `check`, and never for a requester.
	Refusals []string
	InForce  bool
}

// Failure is one way in which an asset's data fails the ground `rule`.
type Failure struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// SmallShare is the kind of Failure that an entry can accept.
const SmallShare = "small-share"

// Why tells anyone how the entry stands on a day.
func (s *Standing) Why(day time.Time) string {
	switch {
	case !s.Period.Covers(day):
		return s.Period.Outside(day)
	case s.Refusals != nil:
		return "is refused, as its ground does not hold"
	}
	return fmt.Sprintf("decided by %s on %s", s.DecidedBy, s.Period.From.Format(time.DateOnly))
}

func (r *resolver) applyRegister(a *Asset) {
	lifted := map[*Standing]bool{}
	for _, parent := range slices.Concat(a.Parents, a.Masters) {
		for _, entry := range parent.Lifted {
			if !lifted[entry] {
				lifted[entry], a.Lifted = true, append(a.Lifted, entry)
			}
		}
	}
	for _, entry := range r.entries[a.Name()] {
		standing := &Standing{Entry: entry, Refusals: r.refusals(a, entry)}
		standing.InForce = standing.Refusals == nil && entry.Period.Covers(r.Day)
		a.Entries = append(a.Entries, standing)
		for _, control := range a.own {
			if standing.InForce && control.removedBy == nil && slices.Contains(entry.Removes, control.Name) {
				control.removedBy, a.IsProduct, lifted[standing] = standing, true, true
			}
		}
		if lifted[standing] {
			a.Lifted = append(a.Lifted, standing)
		}
	}
}

func (r *resolver) refusals(a *Asset, entry *config.Entry) (refusals []string) {
	if entry.ReleasesCells {
		refusals = a.cellFlaws()
	}
	switch {
	case entry.Ground != "rule" && entry.Definition == "":
		return append(refusals, fmt.Sprintf("it is not pinned to a definition; if the decision is about %s as it now stands, add `definition: %s`", a.Name(), a.Definition))
	case entry.Ground != "rule" && !strings.EqualFold(entry.Definition, a.Definition):
		return append(refusals, fmt.Sprintf("the definition of %s, or of what it is built from, has changed since the decision; if that still holds, set `definition: %s`", a.Name(), a.Definition))
	case entry.Ground != "rule":
		return refusals
	case entry.ReleasesCells:
		return append(refusals, a.unplainCells()...)
	}
	refusals = a.controlledColumns()
	if flaw := r.prepareTest(a); flaw != nil {
		return append(refusals, "it is not a plain GROUP BY: "+flaw.Error())
	}
	failures, tested := r.Facts.Tests[a.Name()]
	if !tested {
		return append(refusals, "its data has not been tested")
	}
	if blind := a.Test.blind; blind != "" {
		failures = append(slices.Clip(failures), Failure{SmallShare, SmallShare + ": it cannot be ruled out, as " + blind + " does not keep the classes of its sources apart"})
	}
	for _, failure := range failures {
		if !slices.Contains(entry.Accepts, failure.Kind) {
			refusals = append(refusals, failure.Message)
		}
	}
	return refusals
}

// controlledColumns tells of the controlled columns and free text that go into the asset.
func (a *Asset) controlledColumns() (uses []string) {
	if a.fromControlled != "" {
		uses = append(uses, "its rows depend on "+a.fromControlled)
	}
	if text := a.FromFreeText; text != nil {
		uses = append(uses, "its rows depend on the free text in column "+text.Name+" of "+text.Source())
	}
	for column := range a.Columns {
		uses = append(uses, a.columnFlaws(column)...)
	}
	return uses
}

func (a *Asset) columnFlaws(column int) (flaws []string) {
	name := a.Columns[column].Name
	for _, control := range a.onColumns[column] {
		flaws = append(flaws, fmt.Sprintf("column %s is a controlled parameter, under %s from %s", name, control.Name, control.Source()))
	}
	if text := a.FreeText[column]; text != nil {
		flaws = append(flaws, fmt.Sprintf("column %s is free text, from %s", name, text.Source()))
	}
	return flaws
}

// cellFlaws finds what config cannot: that lineage makes a column of the cells a controlled one.
func (a *Asset) cellFlaws() []string {
	flaws := a.columnFlaws(a.Layout.Entity)
	for _, dimension := range a.Layout.Dimensions {
		flaws = append(flaws, a.columnFlaws(dimension.Column)...)
	}
	for _, measure := range a.Layout.Measures {
		flaws = append(flaws, a.columnFlaws(measure)...)
	}
	return flaws
}

// unplainCells holds the cells of a derived asset to what the rule asks of a product's columns.
func (a *Asset) unplainCells() (flaws []string) {
	if a.fromControlled != "" {
		flaws = append(flaws, "its rows depend on "+a.fromControlled)
	}
	for _, column := range append([]int{a.Layout.Entity}, a.Layout.Measures...) {
		if a.computed[column] {
			flaws = append(flaws, "column "+a.Columns[column].Name+" is computed, so it is not a plain column")
		}
	}
	return flaws
}

// hashDefinition is a stored format: users paste it into the register. For the
// same config it must stay the same in every release.
func (a *Asset) hashDefinition() string {
	written := a.Config
	var lines [][]string
	add := func(what string, refs []config.Ref, parts ...string) {
		for _, ref := range refs {
			parts = append(parts, ref.Name)
		}
		lines = append(lines, append([]string{what}, parts...))
	}
	add("definition 1", nil, written.Name, strings.TrimSpace(strings.ReplaceAll(written.SQL, "\r\n", "\n")))
	if written.From != nil {
		add("from", nil, written.From.Path, written.From.Table)
	}
	for _, column := range a.Columns {
		add("column", nil, column.Name)
	}
	add("controls", written.Controls)
	add("free_text", written.FreeText)
	for _, column := range written.Controlled {
		add("columns", column.Controls, column.Column.Name)
	}
	for _, rule := range written.Rows {
		if rule.Via != nil {
			add("via", nil, rule.Column.Name, rule.Via.Name, rule.Key.Name)
		}
		for _, value := range rule.Values {
			add("rows", value.Controls, rule.Column.Name, value.Value.Name)
		}
	}
	if cells := written.Aggregate; cells != nil {
		add("aggregate", cells.Measures, cells.Entity.Name)
		for _, dimension := range cells.Dimensions {
			add("dimension", nil, dimension.Column.Name, dimension.Grain)
		}
	}
	var ancestors []string
	for _, parent := range slices.Concat(a.Parents, a.Masters) {
		ancestors = append(ancestors, parent.Definition)
	}
	add("ancestors", nil, slices.Sorted(slices.Values(ancestors))...)
	encoded, _ := json.Marshal(lines) // strings always encode
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:])
}
