package estate_test

import (
	"cmp"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/testgate"
)

// lacking has the controls that each requester does not meet. Requester n has the
// schema wN, whose data differs from that of w0 in all that is hidden from them.
var lacking = [][]string{nil, {"china", "ear"}, {"pine", "taiwan"}, {"dutch", "china", "dual"}}

const (
	definitionsPerSeed = 40
	mostRowsToBuildOn  = 30
)

func worldOf(requester int) string { return "w" + strconv.Itoa(requester) }

func plainRows(t *testing.T, db *sql.DB, query string) (table [][]string) {
	t.Helper()
	rows, err := db.Query("SELECT coalesce(COLUMNS(*)::TEXT, 'NULL') FROM (" + query + ")")
	testgate.Must(t, err)
	defer rows.Close()
	names, err := rows.Columns()
	testgate.Must(t, err)
	for rows.Next() {
		values, targets := make([]string, len(names)), make([]any, len(names))
		for i := range values {
			targets[i] = &values[i]
		}
		testgate.Must(t, rows.Scan(targets...))
		table = append(table, values)
	}
	testgate.Must(t, rows.Err())
	return table
}

// generated is a gateway that has each definition n as the view vN, and as the
// table tN that plain DuckDB built from all listed rows.
type generated struct {
	*testgate.Gateway
	plain       *sql.DB
	definitions []string
}

func generate(t *testing.T, seed uint64) generated {
	random := rand.New(rand.NewPCG(seed, 0))
	g := generated{Gateway: testgate.New(t, testgate.Files{"policy.yaml": policyOf(controls)})}
	var setup []string
	assets := slices.Repeat([]string{"version: 1\nassets:\n"}, len(lacking))
	for _, s := range sources {
		rows := s.randomRows(random)
		for n, lacks := range lacking {
			own := rows
			if n > 0 {
				own = s.disguised(random, rows, lacks)
			}
			setup = append(setup, "CREATE SCHEMA IF NOT EXISTS "+worldOf(n), s.load(worldOf(n), own))
			assets[n] += s.entry(worldOf(n))
		}
	}
	g.plain = g.DuckDB(append(setup, "SET threads = 1", "USE w0")...)
	g.plain.SetMaxOpenConns(1) // USE holds for one connection
	text, err := os.ReadFile("testdata/definitions.grammar")
	testgate.Must(t, err)
	grammar := newGrammar(random, string(text))
	for i := range definitionsPerSeed {
		query := grammar.expand("<query>", 1)
		// A denial tests little, so most definitions are drawn until most requesters get an answer.
		for i%8 > 0 && (denials(t, assets[0], query) > 1 || len(plainRows(t, g.plain, query)) < 2) {
			query = grammar.expand("<query>", 1)
		}
		for n := range lacking {
			build := fmt.Sprintf("USE %s; CREATE TABLE t%d AS %s; CREATE VIEW v%[2]d AS FROM t%[2]d; COPY t%[2]d TO '%[4]s/%[1]s.t%[2]d.parquet'; USE w0", worldOf(n), i, query, g.Dir)
			if _, err := g.plain.Exec(build); err != nil {
				t.Fatalf("%s: %v", query, err)
			}
			assets[n] += fmt.Sprintf("  %s.v%d: {sql: %q}\n  %[1]s.t%[2]d: {sql: %[3]q, from: %[1]s.t%[2]d.parquet, %[4]s}\n", worldOf(n), i, query, schema)
		}
		if rows := len(plainRows(t, g.plain, fmt.Sprint("FROM w0.t", i))); rows > 2 && rows <= mostRowsToBuildOn {
			grammar.tables = append(grammar.tables, fmt.Sprint("v", i), fmt.Sprint("v", i), fmt.Sprint("t", i))
		}
		g.definitions = append(g.definitions, query)
	}
	g.Put(testgate.Files{"assets.yaml": assets[0]})
	for n := 1; n < len(assets); n++ {
		g.Put(testgate.Files{"assets/" + worldOf(n) + ".yaml": assets[n]})
	}
	return g
}

// denials counts the requesters who could read nothing of a new view in w0.
func denials(t *testing.T, assets, query string) (count int) {
	assets += fmt.Sprintf("  w0.candidate: {sql: %q}\n", query)
	folder, err := config.Parse(".", testgate.Files{"douane.yaml": serverFile, "policy.yaml": policyOf(controls), "assets.yaml": assets})
	testgate.Must(t, err)
	resolved, err := resolve(folder)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	for _, lacks := range lacking {
		if _, allowed := promised(resolved.Assets["w0.candidate"], nil, lacks); !allowed {
			count++
		}
	}
	return count
}

// classOf is the class in which lineage says that a row is, or -1.
func classOf(asset *estate.Asset, values []string) int {
	choice := 0
	for _, rule := range asset.Rules {
		value := values[rule.Column]
		option := slices.IndexFunc(rule.Options, func(option estate.Option) bool { return slices.Contains(option.Values, value) })
		if rule.Master != nil {
			option = classOf(rule.Master, []string{countryOfKey[value]})
		} else if option < 0 {
			option = slices.IndexFunc(rule.Options, func(option estate.Option) bool { return option.Others })
		}
		if option < 0 {
			return -1
		}
		choice = choice*len(rule.Options) + option
	}
	return asset.ClassOf[choice]
}

// promised cuts the whole of an asset down to what its lineage says is readable.
// That is only a claim: if it is too generous, the gateway cannot compute those
// rows of a view, and those of a table change with hidden data.
func promised(asset *estate.Asset, all [][]string, lacks []string) (rows [][]string, allowed bool) {
	meets := func(names []string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(lacks, name) })
	}
	if slices.ContainsFunc(asset.Whole, func(c *estate.Carried) bool { return slices.Contains(lacks, c.Name) }) || !slices.ContainsFunc(asset.Classes, meets) {
		return nil, false
	}
	for _, values := range all {
		// A row in no class is promised too, so that losing it is a failure.
		if class := classOf(asset, values); class < 0 || meets(asset.Classes[class]) {
			kept := []string{"1"}
			for i, value := range values {
				if meets(asset.ColumnControls[i]) {
					kept = append(kept, value)
				}
			}
			rows = append(rows, kept)
		}
	}
	return rows, true
}

func sorted(rows [][]string) string {
	return fmt.Sprint(slices.SortedFunc(slices.Values(rows), slices.Compare))
}

// DOUANE_LINEAGE_SEEDS sets the number of seeds.
func TestLineageIsSound(t *testing.T) {
	t.Parallel()
	seeds, err := strconv.ParseUint(cmp.Or(os.Getenv("DOUANE_LINEAGE_SEEDS"), "2"), 10, 64)
	testgate.Must(t, err)
	partial := make([]map[string]int, seeds)
	t.Cleanup(func() {
		// A seed that failed, or that -run left out, has no counts.
		counted := slices.DeleteFunc(partial, func(counts map[string]int) bool { return counts == nil })
		for scope, least := range map[string]int{"v rows": 20, "t rows": 10, "v columns": 4, "t columns": 2} {
			total := 0
			for _, counts := range counted {
				total += counts[scope]
			}
			if t.Logf("%d answers left out some %s", total, scope); total < least*len(counted) {
				t.Errorf("that proves too little; want %d for each seed", least)
			}
		}
	})
	for seed := range seeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			partial[seed] = generate(t, seed).checkSoundness(t)
		})
	}
}

// checkSoundness counts the answers that had some rows or columns, and not all.
func (g generated) checkSoundness(t *testing.T) map[string]int {
	g.Start()
	folder, err := config.Load(g.Dir)
	testgate.Must(t, err)
	resolved, err := resolve(folder)
	testgate.Must(t, err)
	var clients []*testgate.Client
	for _, lacks := range lacking {
		clients = append(clients, g.Connect(member(slices.DeleteFunc(slices.Clone(controls), func(name string) bool { return slices.Contains(lacks, name) }))))
	}
	partial := map[string]int{}
	for i, query := range g.definitions {
		all := plainRows(t, g.plain, fmt.Sprint("FROM w0.t", i))
		for _, kind := range []string{"v", "t"} {
			name := fmt.Sprint(kind, i)
			asset := resolved.Assets["w0."+name]
			for n, lacks := range lacking {
				want, allowed := promised(asset, all, lacks)
				code := map[bool]string{false: "42501"}[allowed]
				for _, world := range slices.Compact([]string{"w0", worldOf(n)}) {
					if got := clients[n].Run("SELECT 1, * FROM " + world + "." + name); got.Code() != code || sorted(got.Rows) != sorted(want) {
						t.Fatalf("%s.%s, lacking %v: %s\n%s\ngot  %s %v\nwant %s %s\nafter:\n%s", world, name, lacks, query, described(asset),
							sorted(got.Rows), got.Err, sorted(want), code, g.earlier(query))
					}
				}
				if n == 0 && len(want) != len(all) {
					t.Errorf("%s has %d rows, and someone with every right gets %d: %s", name, len(all), len(want), query)
				}
				if len(want) > 0 && len(want) < len(all) {
					partial[kind+" rows"]++
				}
				if len(want) > 0 && len(want[0]) <= len(all[0]) {
					partial[kind+" columns"]++
				}
			}
		}
	}
	return partial
}

// earlier gives the definitions that a query builds on.
func (g generated) earlier(query string) (text string) {
	for i, definition := range g.definitions {
		if strings.Contains(query, fmt.Sprintf(" v%d ", i)) || strings.Contains(query, fmt.Sprintf(" t%d ", i)) {
			text += fmt.Sprintf("%d: %s\n%s", i, definition, g.earlier(definition))
		}
	}
	return text
}
