package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/estate"
)

// Lineage is where an asset and its controls come from.
type Lineage struct {
	Asset      string    `json:"asset"`
	Kind       string    `json:"kind"`
	Tier       string    `json:"tier"`
	Parents    []string  `json:"parents"`
	Ancestors  []string  `json:"ancestors"`
	Controls   []Control `json:"controls"`
	FreeText   []string  `json:"free_text,omitempty"`
	ReleasedBy []string  `json:"released_by,omitempty"`
	Definition string    `json:"definition"`

	asset *estate.Asset
}

// Control is one that holds on some part of an asset.
type Control struct {
	Control string       `json:"control"`
	Scope   estate.Scope `json:"scope"`
	Columns []string     `json:"columns,omitempty"`
	Source  string       `json:"source"`
	Path    []string     `json:"path"`
	At      string       `json:"at"`
}

func namesOf(assets []*estate.Asset) []string {
	names := make([]string, len(assets))
	for i, asset := range assets {
		names[i] = asset.Name()
	}
	return names
}

func kindOf(asset *estate.Asset) string {
	switch {
	case asset.IsView():
		return cmp.Or(asset.Config.Kind, "view")
	case asset.Config.From != nil:
		return cmp.Or(asset.Config.Kind, "table")
	}
	return cmp.Or(asset.Config.Kind, "asset")
}

// LineageOf describes one asset of an estate.
func LineageOf(e *estate.Estate, asset *estate.Asset) Lineage {
	l := Lineage{
		Asset: asset.Name(), Kind: kindOf(asset), Parents: namesOf(slices.Concat(asset.Parents, asset.Masters)),
		Ancestors: namesOf(asset.Ancestors()), Controls: []Control{}, Definition: asset.Definition, asset: asset,
	}
	tier := config.Internal
	for _, control := range asset.Controls {
		tier = max(tier, e.Folder.Policy.Controls[control.Name].Tier)
		l.Controls = append(l.Controls, Control{control.Name, control.Scope, control.Columns, control.Source(), control.Path(), control.At.String()})
	}
	for i, text := range asset.FreeText {
		if text != nil || asset.FromFreeText != nil {
			l.FreeText = append(l.FreeText, asset.Columns[i].Name)
		}
	}
	for _, entry := range asset.Lifted {
		l.ReleasedBy = append(l.ReleasedBy, entry.ID)
	}
	l.Tier = tier.String()
	return l
}

// Summary is the asset on one line.
func (l Lineage) Summary() string {
	line := fmt.Sprintf("%s (%s, %s)", l.Asset, l.Kind, l.Tier)
	if len(l.Parents) > 0 {
		line += " from " + strings.Join(l.Parents, ", ")
	}
	return Printable(line)
}

// Lines draws the asset's ancestors as a tree, and then lists its controls.
func (l Lineage) Lines() []string {
	lines := append(drawn(l.asset, "", "", "", map[*estate.Asset]bool{}), "", "Tier: "+l.Tier)
	for _, control := range l.Controls {
		scope := map[estate.Scope]string{estate.OnAsset: "all of it", estate.OnRows: "rows, by ", estate.OnColumns: "column "}[control.Scope]
		origin := "declared here"
		if len(control.Path) > 1 {
			origin = "from " + strings.Join(control.Path[:len(control.Path)-1], " -> ")
		}
		lines = append(lines, fmt.Sprintf("  %s on %s%s: %s (%s)", control.Control, scope, strings.Join(control.Columns, ", "), origin, control.At))
	}
	if text := l.asset.FromFreeText; text != nil {
		lines = append(lines, fmt.Sprintf("  free text decides its rows: column %s of %s (%s)", text.Name, text.Source(), text.At))
	} else if l.FreeText != nil {
		lines = append(lines, "  free text in column "+strings.Join(l.FreeText, ", "))
	}
	if l.asset.Untraced != "" {
		lines = append(lines, "  every control is on all of it, since "+l.asset.Untraced)
	}
	for _, entry := range l.asset.Lifted {
		lines = append(lines, fmt.Sprintf("  %s takes %s off %s (%s)", entry.ID, strings.Join(entry.Removes, ", "), entry.Asset.Name, entry.At))
	}
	lines = append(lines, "Definition: "+l.Definition)
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return lines
}

// drawn shows each asset's parents once, so that diamonds do not multiply the lines.
func drawn(asset *estate.Asset, branch, indent, role string, shown map[*estate.Asset]bool) []string {
	notes, sources := []string{kindOf(asset) + role}, slices.Concat(asset.Parents, asset.Masters)
	for _, entry := range asset.Entries {
		notes = append(notes, entry.ID+map[bool]string{true: " in force", false: " not in force"}[entry.InForce])
	}
	if shown[asset] && len(sources) > 0 {
		notes, sources = append(notes, "see above"), nil
	}
	shown[asset] = true
	lines := []string{branch + asset.Name() + " (" + strings.Join(notes, "; ") + ")"}
	for i, source := range sources {
		corner, below := "├─ ", "│  "
		if i == len(sources)-1 {
			corner, below = "└─ ", "   "
		}
		lines = append(lines, drawn(source, indent+corner, indent+below, map[bool]string{true: ", for controls by key"}[i >= len(asset.Parents)], shown)...)
	}
	return lines
}
