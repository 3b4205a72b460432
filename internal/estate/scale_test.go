package estate_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/explain"
	"github.com/douane-gateway/douane/internal/testgate"
)

const levels = 20

// Each asset has two parents on the level below, and shares one with each neighbour.
var derivations = map[string]string{
	"views":   `{sql: "SELECT c, CAST(max(v) AS integer) AS v, max(s) AS s FROM (SELECT * FROM %s UNION ALL SELECT * FROM %s) AS u GROUP BY c"}`,
	"parents": "{parents: [%s, %s]}",
}

const deepSource = "{from: source.csv, schema: {c: text, v: integer, s: integer}, controls: [dual], columns: {s: [ear]}, rows: {c: {NL: [], CN: [china]}}}"

var deepest = fmt.Sprintf("a%d_0", levels-1)

func deepEstate(tb testing.TB, derivation string, assets int) *testgate.Gateway {
	files, width := testgate.Files{"policy.yaml": policyOf(controls), "source.csv": "c,v,s\nNL,1,2\nCN,3,4\n"}, assets/levels
	for level := range levels {
		var text strings.Builder
		for i := range width {
			entry := deepSource
			if level > 0 {
				entry = fmt.Sprintf(derivation, fmt.Sprintf("a%d_%d", level-1, i), fmt.Sprintf("a%d_%d", level-1, (i+1)%width))
			}
			fmt.Fprintf(&text, "  a%d_%d: %s\n", level, i, entry)
		}
		files[map[bool]string{true: "assets.yaml", false: fmt.Sprintf("assets/%d.yaml", level)}[level == 0]] = "version: 1\nassets:\n" + text.String()
	}
	return testgate.New(tb, files)
}

// There are half a million paths from the deepest asset to its sources, so work
// that is done for each path would not end.
func TestDiamondsAreWalkedOnce(t *testing.T) {
	t.Parallel()
	g := deepEstate(t, derivations["views"], 2*levels).Start()
	if got := g.Connect(member([]string{"dual"})).Run("SELECT * FROM " + deepest); got.Table() != "NL | 1" {
		t.Errorf("want the open row and columns, got:\n%s", got)
	}
	if got := g.Connect(member(nil)).Run("SELECT * FROM " + deepest); got.Code() != "42501" {
		t.Errorf("want a denial, got:\n%s", got)
	}
	for kind, derivation := range derivations {
		folder, err := config.Load(deepEstate(t, derivation, 500).Dir)
		testgate.Must(t, err)
		resolved, err := resolve(folder)
		testgate.Must(t, err)
		lineage := explain.LineageOf(resolved, resolved.Assets[deepest])
		if lines := len(lineage.Lines()); len(lineage.Controls) != 3 || len(lineage.Controls[0].Path) != levels || lines > 3*len(lineage.Ancestors) {
			t.Errorf("%s: %d lines for %d ancestors, with the controls %v", kind, lines, len(lineage.Ancestors), lineage.Controls)
		}
	}
}

// BenchmarkResolve reports how many times longer 5,000 assets take than 500.
func BenchmarkResolve(b *testing.B) {
	for _, kind := range []string{"views", "parents"} {
		b.Run(kind, func(b *testing.B) {
			dirs := []string{deepEstate(b, derivations[kind], 500).Dir, deepEstate(b, derivations[kind], 5000).Dir}
			var loading, resolving [2]time.Duration
			for b.Loop() {
				for size, dir := range dirs {
					runtime.GC()
					start := time.Now()
					folder, err := config.Load(dir)
					testgate.Must(b, err)
					loaded := time.Now()
					_, err = resolve(folder)
					testgate.Must(b, err)
					loading[size], resolving[size] = loading[size]+loaded.Sub(start), resolving[size]+time.Since(loaded)
				}
			}
			b.ReportMetric(float64(resolving[1])/float64(resolving[0]), "resolve-ratio")
			b.ReportMetric(float64(loading[1]+resolving[1])/float64(loading[0]+resolving[0]), "load+resolve-ratio")
			b.ReportMetric(resolving[1].Seconds()/float64(b.N), "s/resolve-5000")
			b.ReportMetric(loading[1].Seconds()/float64(b.N), "s/load-5000")
		})
	}
}

// BenchmarkDeepestAsset asks for the top of 5,000 views.
func BenchmarkDeepestAsset(b *testing.B) {
	g := deepEstate(b, derivations["views"], 5000).Start()
	for name, c := range map[string]struct {
		groups []string
		code   string
	}{"query": {controls, ""}, "denial": {nil, "42501"}} {
		client := g.Connect(member(c.groups))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got := client.Run("SELECT * FROM " + deepest); got.Code() != c.code {
					b.Fatal(got)
				}
			}
		})
	}
	folder, err := config.Load(g.Dir)
	testgate.Must(b, err)
	b.Run("lineage", func(b *testing.B) {
		for b.Loop() {
			resolved, err := resolve(folder)
			testgate.Must(b, err)
			explain.LineageOf(resolved, resolved.Assets[deepest]).Lines()
		}
	})
}
