package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"

	"github.com/douane-gateway/douane/internal/check"
	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/testgate"
)

// A case adds assets to the fleet in plant.txtar, and below a line `--` its entry
// in the register; `product SQL` is short for a view with an entry on the ground
// `rule`. The output is the findings, and the notes of the kinds in `notes=`.
func TestCheck(t *testing.T) {
	t.Parallel()
	plant := testgate.Archive(t, "testdata/plant.txtar")
	datadriven.Walk(t, "testdata/cases", func(t *testing.T, path string) {
		t.Parallel()
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			assets, entry, _ := strings.Cut(d.Input, "\n--\n")
			if d.Cmd == "product" {
				assets, entry = fmt.Sprintf("p: {sql: %q}", assets), "ground: rule"+strings.TrimSuffix(", "+entry, ", ")
			}
			files := plant.With(testgate.Files{"assets/more.yaml": "version: 1\nassets:\n  " + strings.ReplaceAll(assets, "\n", "\n  ")})
			if entry != "" {
				files["register.yaml"] = `version: 1
declassifications:
  - {id: R, asset: p, removes: ["*"], decided_by: export-control-office, decided_on: 2026-01-01, expires: 2026-12-31, ` + entry + "}"
			}
			var notes []string
			today := "2026-06-01"
			d.MaybeScanArgs(t, "notes", &notes)
			d.MaybeScanArgs(t, "on", &today)
			now, err := time.Parse(time.DateOnly, today)
			testgate.Must(t, err)
			return reportOn(t, testgate.New(t, files).Dir, now.Add(23*time.Hour), notes)
		})
	})
}

func reportOn(t *testing.T, dir string, now time.Time, notes []string) string {
	folder, err := config.Load(dir)
	if err != nil {
		return err.Error()
	}
	report, err := check.Run(t.Context(), folder, now)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, item := range append(report.Findings, slices.DeleteFunc(report.Notes, func(note check.Item) bool { return !slices.Contains(notes, note.Kind) })...) {
		lines = append(lines, fmt.Sprintf("%s %s %s: %s", item.At, item.Kind, item.Asset, item.Message))
	}
	if lines == nil {
		return "nothing"
	}
	return strings.Join(lines, "\n")
}
