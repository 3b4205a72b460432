package estate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/engine"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/testgate"
)

const serverFile = `version: 1
listen: {sql: "127.0.0.1:0", http: "127.0.0.1:0"}
identity: {issuer: "http://127.0.0.1:1", audience: douane}
`

// policyOf makes each control one that the group of its name meets.
func policyOf(controls []string) string {
	text := "version: 1\naccess_from: [NL]\nexits: {query: {up_to: confidential}}\ncontrols:\n"
	for _, name := range controls {
		text += fmt.Sprintf("  %s: {tier: confidential, group: %[1]s}\n", name)
	}
	return text
}

func member(groups []string) testgate.Who {
	return testgate.Who{Subject: "analyst", Place: "NL", Groups: groups}
}

// resolve reads no data, so each source needs its `schema`.
func resolve(folder *config.Folder) (*estate.Estate, error) {
	facts := estate.Facts{Schemas: map[string][]pg.Column{}}
	for _, asset := range folder.Assets {
		if asset.From != nil {
			facts.Schemas[asset.Name] = engine.Pinned(asset)
		}
	}
	return estate.Resolve(folder, facts, time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC))
}

// described has a line for the controls that share a scope, columns and path,
// and one for each mark.
func described(asset *estate.Asset) string {
	var places, lines []string
	names := map[string][]string{}
	for _, control := range asset.Controls {
		place := strings.TrimSpace(string(control.Scope)+" "+strings.Join(control.Columns, ", ")) + " from " + strings.Join(control.Path(), " > ")
		if names[place] == nil {
			places = append(places, place)
		}
		names[place] = append(names[place], control.Name)
	}
	for _, place := range places {
		lines = append(lines, strings.Join(names[place], " ")+": "+place)
	}
	for _, rule := range asset.Rules {
		if rule.Filtered && asset.IsView() {
			lines = append(lines, "filtered on "+rule.Name)
		}
	}
	for i, text := range asset.FreeText {
		if text != nil {
			lines = append(lines, "free text: column "+asset.Columns[i].Name+" from "+strings.Join(text.Path(), " > "))
		}
	}
	if text := asset.FromFreeText; text != nil {
		lines = append(lines, "free text: asset, by "+text.Name+" of "+text.Source())
	}
	if asset.Untraced != "" {
		lines = append(lines, "untraced: "+asset.Untraced)
	}
	if lines == nil {
		return "open"
	}
	return strings.Join(lines, "\n")
}

// Each case adds to testdata/sources.txtar, and describes the asset x. Its input
// is the SQL of x after `view`, entries of `assets` after `assets`, and a txtar
// archive after `files`.
func TestLineage(t *testing.T) {
	t.Parallel()
	base := testgate.Archive(t, "testdata/sources.txtar").With(testgate.Files{"douane.yaml": serverFile, "policy.yaml": policyOf(controls)})
	datadriven.Walk(t, "testdata/lineage", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(_ *testing.T, d *datadriven.TestData) string {
			files := testgate.Files{"assets.yaml": "version: 1\nassets:\n  " + strings.ReplaceAll(d.Input, "\n", "\n  ")}
			switch d.Cmd {
			case "view":
				files["assets.yaml"] = fmt.Sprintf("version: 1\nassets:\n  x: {sql: %q}", d.Input)
			case "files":
				for _, file := range txtar.Parse([]byte(d.Input)).Files {
					files[file.Name] = string(file.Data)
				}
			}
			folder, err := config.Parse(".", base.With(files))
			if err != nil {
				return err.Error()
			}
			resolved, err := resolve(folder)
			if err != nil {
				return err.Error()
			}
			return described(resolved.Assets["x"])
		})
	})
}
