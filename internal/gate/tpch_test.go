package gate_test

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"

	"github.com/douane-gateway/douane/internal/testgate"
)

var (
	tpchTables = strings.Fields("customer lineitem nation orders part partsupp region supplier")
	shipModes  = []string{"AIR", "FOB", "MAIL", "RAIL", "REG AIR", "SHIP", "TRUCK"}
)

const nations = 25

func tpchFolder() testgate.Files {
	policy := "version: 1\naccess_from: [NL]\nexits: {query: {up_to: confidential}}\ncontrols:\n"
	var byNation, byMode string
	for nation := range nations {
		policy += fmt.Sprintf("  nation-%d: {tier: confidential, group: nation-%[1]d}\n", nation)
		byNation += fmt.Sprintf("%d: [nation-%[1]d], ", nation)
	}
	for number, mode := range shipModes {
		policy += fmt.Sprintf("  mode-%d: {tier: confidential, group: mode-%[1]d}\n", number)
		byMode += fmt.Sprintf("%s: [mode-%d], ", mode, number)
	}
	rows := map[string]string{"customer": "c_nationkey: {" + byNation, "supplier": "s_nationkey: {" + byNation, "lineitem": "l_shipmode: {" + byMode}
	assets := "version: 1\nassets:\n"
	for _, table := range tpchTables {
		if assets += fmt.Sprintf("  %s:\n    from: %[1]s.parquet\n    controls: []\n", table); rows[table] != "" {
			assets += "    rows: {" + rows[table] + "}}\n"
		}
	}
	return testgate.Files{"policy.yaml": policy, "assets.yaml": assets}
}

func plainRows(t *testing.T, db *sql.DB, query string) (table [][]string) {
	rows, err := db.Query("SELECT COLUMNS(*)::TEXT FROM (" + strings.TrimRight(query, "; \n") + ")")
	testgate.Must(t, err)
	defer rows.Close()
	names, err := rows.Columns()
	testgate.Must(t, err)
	for rows.Next() {
		values, targets, row := make([]sql.NullString, len(names)), make([]any, len(names)), make([]string, len(names))
		for i := range values {
			targets[i] = &values[i]
		}
		testgate.Must(t, rows.Scan(targets...))
		for i, value := range values {
			row[i] = map[bool]string{true: value.String, false: "NULL"}[value.Valid]
		}
		table = append(table, row)
	}
	testgate.Must(t, rows.Err())
	return table
}

// The queries and data are DuckDB's own.
func TestTPCHEqualsPlainDuckDBWithoutTheHiddenRows(t *testing.T) {
	t.Parallel()
	g := testgate.New(t, tpchFolder())
	setup := []string{"CALL dbgen(sf = 0.1)"}
	for _, table := range tpchTables {
		setup = append(setup, fmt.Sprintf("COPY %s TO '$DIR/%[1]s.parquet'", table))
	}
	queries := plainRows(t, g.DuckDB(setup...), "SELECT query FROM tpch_queries() ORDER BY query_nr")
	if g.Start(); len(queries) != 22 {
		t.Fatalf("DuckDB has %d queries", len(queries))
	}

	for name, may := range map[string]struct{ nation, mode func(int) bool }{
		"everything":   {func(int) bool { return true }, func(int) bool { return true }},
		"most nations": {func(n int) bool { return n%4 != 1 }, func(m int) bool { return m != 1 && m != 5 }},
		"a few":        {func(n int) bool { return n%3 == 0 || n == 7 || n == 20 }, func(m int) bool { return m%2 == 0 }},
	} {
		who, keptNations, keptModes := testgate.Who{Subject: "analyst-nl", Place: "NL"}, "NULL", "NULL"
		for n := range nations {
			if may.nation(n) {
				who.Groups, keptNations = append(who.Groups, fmt.Sprint("nation-", n)), fmt.Sprint(keptNations, ",", n)
			}
		}
		for m, mode := range shipModes {
			if may.mode(m) {
				who.Groups, keptModes = append(who.Groups, fmt.Sprint("mode-", m)), keptModes+",'"+mode+"'"
			}
		}
		kept := map[string]string{"customer": "c_nationkey IN (" + keptNations, "supplier": "s_nationkey IN (" + keptNations, "lineitem": "l_shipmode IN (" + keptModes}
		var copies []string
		for _, table := range tpchTables {
			if copies = append(copies, fmt.Sprintf("CREATE TABLE %s AS FROM '$DIR/%[1]s.parquet'", table)); kept[table] != "" {
				copies = append(copies, fmt.Sprintf("DELETE FROM %s WHERE (%s)) IS NOT TRUE", table, kept[table]))
			}
		}
		plain, client := g.DuckDB(copies...), g.Connect(who)
		for i, query := range queries {
			got, want := client.Run(query[0]), plainRows(t, plain, query[0])
			if got.Err != nil || !sameValues(got.Rows, want) || want == nil && name == "everything" {
				t.Errorf("query %d for %s: got %.500s\nwant %.500s", i+1, name, got, fmt.Sprint(want))
			}
		}
	}
}
