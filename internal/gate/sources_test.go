package gate_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/testgate"
)

func typesOf(result testgate.Result) string {
	var names []string
	for _, field := range result.Fields {
		t, _ := pg.TypeOfOID(field.DataTypeOID)
		names = append(names, t.Name())
	}
	return strings.Join(names, " | ")
}

const ownerPolicy = `version: 1
access_from: [NL]
exits: {query: {up_to: confidential}}
controls:
  oak: {tier: confidential, group: oak}
  pine: {tier: confidential, group: pine}
`

func oneAsset(definition string) testgate.Files {
	return testgate.Files{"policy.yaml": ownerPolicy, "assets.yaml": "version: 1\nassets:\n  t: " + definition + "\n"}
}

// A case has the asset's definition on its first line. The rest is SQL for DuckDB
// to run, or the text of t.csv with \r, \t and \ufeff spelled so.
func TestSources(t *testing.T) {
	t.Parallel()
	datadriven.Walk(t, "testdata/sources", func(t *testing.T, path string) {
		t.Parallel()
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			definition, rest, _ := strings.Cut(d.Input, "\n")
			g := testgate.New(t, oneAsset(definition))
			defer g.Stop()
			if d.Cmd == "csv" {
				g.Put(testgate.Files{"t.csv": strings.NewReplacer(`\r`, "\r", `\t`, "\t", `\ufeff`, "\ufeff").Replace(rest) + "\n"})
			} else {
				g.DuckDB(strings.Split(rest, ";\n")...).Close()
			}
			if err := g.TryStart(); err != nil {
				return strings.ReplaceAll(err.Error(), g.Dir, "$DIR")
			}
			result := g.Connect(people["engineer"]).Run("SELECT * FROM t ORDER BY 1")
			return typesOf(result) + "\n" + result.String()
		})
	})
}

func storedFiles(t *testing.T, g *testgate.Gateway) (files []os.FileInfo) {
	paths, err := filepath.Glob(filepath.Join(g.State(), "data", "*", "*", "*", "*"))
	testgate.Must(t, err)
	for _, path := range paths {
		info, err := os.Stat(path)
		testgate.Must(t, err)
		files = append(files, info)
	}
	return files
}

const byOwner = "{from: t.csv, rows: {owner: {Oak: [oak], Pine: [pine]}}}"

func TestARestartSplitsOnlyWhatHasChanged(t *testing.T) {
	t.Parallel()
	g := newFleet(t).Start()
	before := storedFiles(t, g)
	g.Stop()
	g.Edit("policy.yaml", "group: yew", "group: yew-team")
	untouched := func(a, b os.FileInfo) bool { return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) }
	if after := storedFiles(t, g.Start()); len(before) == 0 || !slices.EqualFunc(before, after, untouched) {
		t.Errorf("%d files became %d others", len(before), len(after))
	}

	g.Stop()
	g.Edit("assets.yaml", "Oak: [oak], Pine: [pine], Yew: [yew]", "Oak: [yew], Pine: [pine], Yew: [oak]")
	expect(t, g.Start().Connect(people["engineer"]).Run("SELECT DISTINCT customer FROM fleet.telemetry"), "", "Yew")
	g.Edit("policy.yaml", "min_entities: 5", "min_entities: 12")
	testgate.Must(t, g.Reload())
	expect(t, g.Connect(people["analyst"]).Run("SELECT country, count(*) FROM fleet.telemetry GROUP BY 1"), "", "TW | 45")
	if versions, _ := os.ReadDir(filepath.Join(g.State(), "data")); len(versions) != 3 {
		t.Errorf("%d versions are kept for 3 sources", len(versions))
	}
}

func TestAChangedSourceIsSeenWhole(t *testing.T) {
	t.Parallel()
	g := testgate.New(t, oneAsset(byOwner).With(testgate.Files{"t.csv": "n,owner\n1,Oak\n2,Pine\n"}))
	g.Edit("assets.yaml", "  t:", "  doubled: {sql: 'SELECT n * 2 AS n, owner FROM open', rows: {owner: {Oak: [oak]}}}\n  open: {from: t.csv, controls: []}\n  t:")
	client := g.Start().Connect(people["engineer"])
	const query = "SELECT string_agg(n::text, ',' ORDER BY n), (SELECT sum(n) FROM doubled) FROM t"
	expect(t, client.Run(query), "", "1 | 2")

	g.Put(testgate.Files{"t.csv": "n,owner\n1,Pine\n2,Oak\n"}) // the same size
	expect(t, client.Run(query), "", "2 | 4")

	file, err := os.Create(filepath.Join(g.Dir, "t.csv"))
	testgate.Must(t, err)
	_, err = file.WriteString("n,owner\n3,Oak\n")
	testgate.Must(t, err)
	if runtime.GOOS == "linux" {
		expect(t, client.Run(query), "", "2 | 4")
	}
	_, err = file.WriteString("4,Oak\n")
	testgate.Must(t, err)
	testgate.Must(t, file.Close())
	expect(t, client.Run(query), "", "3,4 | 14")

	g.Put(testgate.Files{"t.csv": "owner,extra,n\nOak,new,5.5\n"})
	expect(t, client.Run("SELECT extra, n, (SELECT n FROM doubled) FROM t"), "", "new | 5.5 | 11")

	for _, broken := range []string{"n,maker\n6,Oak\n", "m,owner\n6,Oak\n"} {
		g.Put(testgate.Files{"t.csv": broken})
		expect(t, client.Run("SELECT count(*) FROM t, doubled"), "58030", "")
	}
	testgate.Must(t, os.Remove(filepath.Join(g.Dir, "t.csv")))
	if result := client.Run(query); result.Code() != "58030" || strings.Contains(result.String(), "t.csv") {
		t.Errorf("with the source gone:\n%s", result)
	}
	expect(t, g.Connect(testgate.Who{Subject: "visitor-nl", Place: "NL"}).Run("SELECT * FROM t"), "42501", "")
	g.Put(testgate.Files{"t.csv": "n,owner\n7,Oak\n"})
	expect(t, client.Run(query), "", "7 | 14")
}

func TestATruncatedParquetFileIsNeverServed(t *testing.T) {
	t.Parallel()
	g := newFleet(t).Start()
	path := filepath.Join(g.Dir, "telemetry.parquet")
	whole, err := os.ReadFile(path)
	testgate.Must(t, err)
	client := g.Connect(people["officer"])
	testgate.Must(t, os.WriteFile(path, whole[:len(whole)/2], 0o600))
	expect(t, client.Run("SELECT count(*) FROM fleet.telemetry"), "58030", "")
	testgate.Must(t, os.WriteFile(path, whole, 0o600))
	expect(t, client.Run("SELECT count(*) FROM fleet.telemetry"), "", "102")
}
