package scaffold_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"

	"github.com/douane-gateway/douane/internal/check"
	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/demo"
	"github.com/douane-gateway/douane/internal/scaffold"
	"github.com/douane-gateway/douane/internal/testgate"
)

var (
	explanation = regexp.MustCompile(`(?m)^( *##.*)?\n`)
	suggestion  = regexp.MustCompile(`(?m)^( *)# `)
	verdict     = regexp.MustCompile(`(?m)^\S+ in NL: .*\n`)
)

// A case has a path to give on its first line, and then SQL for DuckDB that writes
// the data. It shows the assets, and the demo's verdicts without and with the suggestions.
func TestWrite(t *testing.T) {
	t.Parallel()
	datadriven.RunTest(t, "testdata/sources", func(t *testing.T, d *datadriven.TestData) string {
		path, sql, _ := strings.Cut(d.Input, "\n")
		g := testgate.New(t, testgate.Files{"data/_SUCCESS": ""})
		g.DuckDB(strings.Split(sql, ";\n")...).Close()
		dir := filepath.Join(t.TempDir(), "config")
		result, err := scaffold.Write(t.Context(), dir, []string{filepath.Join(g.Dir, path)}, time.Now())
		testgate.Must(t, err)
		assets, err := os.ReadFile(filepath.Join(dir, "assets.yaml"))
		testgate.Must(t, err)
		shown := explanation.ReplaceAllString(string(assets), "") + verdicts(t, dir)
		for _, name := range result.Files {
			content, err := os.ReadFile(filepath.Join(dir, name))
			testgate.Must(t, err)
			testgate.Must(t, os.WriteFile(filepath.Join(dir, name), suggestion.ReplaceAll(content, []byte("$1")), 0o600))
		}
		return strings.ReplaceAll(shown+verdicts(t, dir), g.Dir, "$DIR")
	})
}

func verdicts(t *testing.T, dir string) string {
	folder, err := config.Load(dir)
	testgate.Must(t, err)
	report, err := check.Run(t.Context(), folder, time.Now())
	testgate.Must(t, err)
	if len(report.Findings) > 0 {
		t.Errorf("check found %v", report.Findings)
	}
	running, err := demo.Start(t.Context(), demo.Options{Dir: dir, AnyPorts: true, Logger: slog.New(slog.DiscardHandler)})
	testgate.Must(t, err)
	defer func() { testgate.Must(t, running.Shutdown()) }()
	var tour strings.Builder
	testgate.Must(t, running.Tour(t.Context(), &tour, "douane"))
	return strings.Join(verdict.FindAllString(tour.String(), -1), "")
}
