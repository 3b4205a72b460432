package estate_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

var controls = strings.Fields("china taiwan dutch oak pine dual ear")

// rule gives each listed value its control, or "".
type rule map[string]string

var (
	byCountry  = rule{"NL": "", "CN": "china", "TW": "taiwan"}
	byCustomer = rule{"Elm": "", "Oak": "oak", "Pine": "pine"}
	// The master table has one row for each of these, so it gives its keys throughMaster.
	countryOfKey  = map[string]string{"Elm": "NL", "Oak": "CN", "Pine": "TW", "Ash": "KR"}
	throughMaster = rule{"Elm": "", "Oak": "china", "Pine": "taiwan"}
)

// source is a table with the columns c, k, v and s. The control ear is on its secret column.
type source struct {
	name, whole, secret string
	c, k                rule
}

var sources = []source{
	{name: "twice", c: byCountry, k: byCustomer, secret: "s"},
	{name: "same", c: byCountry, secret: "s"},
	{name: "other", c: rule{"NL": "dutch", "CN": "", "KR": "china"}, secret: "s"},
	{name: "masked", c: byCountry, secret: "c"},
	{name: "locked", whole: "dual"},
	{name: "master", c: byCountry, secret: "s"},
	{name: "keyed", k: throughMaster, secret: "s"},
	{name: "plain"},
}

const schema = "schema: {c: text, k: text, v: integer, s: integer}"

func (s source) entry(world string) string {
	var rules []string
	for i, r := range []rule{s.c, s.k} {
		var values []string
		for _, value := range slices.Sorted(maps.Keys(r)) {
			values = append(values, value+": ["+r[value]+"]")
		}
		if s.name == "keyed" && r != nil {
			values = []string{"via: " + world + ".master"}
		}
		if r != nil {
			rules = append(rules, fmt.Sprintf("%c: {%s}", "ck"[i], strings.Join(values, ", ")))
		}
	}
	entry := fmt.Sprintf("  %s.%s: {from: %[1]s.%[2]s.parquet, %s, controls: [%s]", world, s.name, schema, s.whole)
	if rules != nil {
		entry += ", rows: {" + strings.Join(rules, ", ") + "}"
	}
	if s.secret != "" {
		entry += ", columns: {" + s.secret + ": [ear]}"
	}
	return entry + "}\n"
}

// row is c, k, v and s. NULL is spelled so.
type row [4]string

func (r rule) shows(value string, lacks []string) bool {
	control, listed := r[value]
	return r == nil || listed && !slices.Contains(lacks, control)
}

func (s source) shows(r row, lacks []string) bool {
	return !slices.Contains(lacks, s.whole) && s.c.shows(r[0], lacks) && s.k.shows(r[1], lacks)
}

func (s source) randomRows(random *rand.Rand) (rows []row) {
	add := func(c, k string) {
		rows = append(rows, row{c, k, strconv.Itoa(random.IntN(7)), strconv.Itoa(random.IntN(7))})
	}
	if s.name == "master" {
		for _, key := range slices.Sorted(maps.Keys(countryOfKey)) {
			add(countryOfKey[key], key)
		}
		return rows
	}
	for range 12 {
		add(pick(random, strings.Fields("NL NL CN CN TW TW KR NULL")), pick(random, strings.Fields("Elm Elm Oak Oak Pine Pine Ash NULL")))
	}
	return rows
}

// disguised keeps what is shown to someone who lacks some controls, and replaces the rest.
func (s source) disguised(random *rand.Rand, rows []row, lacks []string) (others []row) {
	for _, r := range rows {
		if !s.shows(r, lacks) {
			continue
		}
		if slices.Contains(lacks, "ear") && s.secret == "s" {
			r[3] = strconv.Itoa(random.IntN(7))
		}
		if c := pick(random, []string{"NL", "CN", "TW"}); slices.Contains(lacks, "ear") && s.secret == "c" && s.c.shows(c, lacks) {
			r[0] = c
		}
		others = append(others, r)
	}
	return append(others, slices.DeleteFunc(s.randomRows(random), func(r row) bool { return s.shows(r, lacks) })...)
}

// load writes all the rows to the source's file, and the listed ones to a table.
func (s source) load(world string, rows []row) string {
	values := func(rows []row) string {
		list := "(NULL::TEXT, NULL::TEXT, NULL::INT, NULL::INT)"
		for _, r := range rows {
			list += strings.ReplaceAll(fmt.Sprintf(", ('%s', '%s', %s, %s)", r[0], r[1], r[2], r[3]), "'NULL'", "NULL")
		}
		return "FROM (VALUES " + list + ") AS given(c, k, v, s) WHERE v IS NOT NULL"
	}
	listed := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !s.shows(r, nil) })
	return fmt.Sprintf("COPY (%s) TO '$DIR/%s.%s.parquet'; CREATE TABLE %[2]s.%[3]s AS %s", values(rows), world, s.name, values(listed))
}
