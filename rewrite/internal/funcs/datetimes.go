package funcs

import (
	"strings"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// zoned turns an instant into the session's wall time, and back. The engine
// itself stays in UTC, because its connections are shared.
func zoned(template string) string { return "timezone($Z, " + template + ")" }

func datetimes(t table) {
	t.def("+(date, int4) date", "$1 + $2")
	t.def("+(int4, date) date", "$2 + $1")
	t.def("-(date, int4) date", "$1 - $2")
	t.def("-(date, date) int4", unless("isinf($1) OR isinf($2)", pg.DatetimeFieldOverflow, "cannot subtract infinite dates", typed("$1 - $2")))
	t.def("+(time, date) timestamp", "$2 + $1")
	t.def("+(date, time) timestamp", "$1 + $2")
	t.each("timestamp timestamptz", tree.Scalar, "-(T, T) interval", "CAST($1 AS TIMESTAMP) - CAST($2 AS TIMESTAMP)")
	t.def("-(time, time) interval", "to_microseconds(epoch_us($1) - epoch_us($2))")
	t.def("-(interval) interval", "- $1")
	t.def("*(interval, float8) interval", "$1 * $2")
	t.def("*(float8, interval) interval", "$2 * $1")
	t.def("/(interval, float8) interval", "$1 / $2")
	for _, op := range []string{"+", "-"} {
		t.def(op+"(date, interval) timestamp", typed("$1")+" "+op+" $2")
		t.each("timestamp time interval", tree.Scalar, op+"(T, interval) T", "$1 "+op+" $2")
		t.def(op+"(timestamptz, interval) timestamptz", shifted("$1", op, "$2"))
	}
	t.def("+(interval, date) timestamp", typed("$2")+" + $1")
	t.each("timestamp time", tree.Scalar, "+(interval, T) T", "$2 + $1")
	t.def("+(interval, timestamptz) timestamptz", shifted("$2", "+", "$1"))

	t.def("make_date(int4, int4, int4) date",
		unless("$1 < 1", pg.DatetimeFieldOverflow, "date field value out of range", "make_date($1, $2, $3)"))
	// PostgreSQL rounds the microseconds since 2000.
	t.def("to_timestamp(float8) timestamptz", unless("NOT $1 BETWEEN -210866803200 AND 9e12", pg.DatetimeFieldOverflow, "timestamp out of range",
		typed("make_timestamp(CAST(round_even(($1 - 946684800) * 1000000, 0) AS BIGINT) + 946684800000000)")))
	t.each("date timestamp timestamptz", tree.Scalar, "isfinite(T) bool", "isfinite($1)")
	t.def("timezone(text, timestamptz) timestamp", "timezone($1, $2)")
	t.def("timezone(text, timestamp) timestamptz", "timezone($1, $2)")
}

// shifted moves an instant by months and then days on the wall clock, and last
// by the rest of an interval in elapsed time. DuckDB's own order differs.
func shifted(instant, op, span string) string {
	months := "to_months(CAST(12 * year(" + span + ") + month(" + span + ") AS INTEGER))"
	days := "to_days(CAST(day(" + span + ") AS INTEGER))"
	onWallClock := func(from, step string) string {
		return "CASE WHEN " + step + " = INTERVAL 0 DAY THEN " + from + " ELSE " + zoned(zoned(from)+" "+op+" "+step) + " END"
	}
	return "CASE WHEN $Z = 'UTC' THEN CAST(CAST(" + instant + " AS TIMESTAMP) " + op + " " + span + " AS TIMESTAMPTZ) ELSE " +
		onWallClock(onWallClock(instant, months), days) + " " + op + " (" + span + " - " + months + " - " + days + ") END"
}

// commonEra guards what counts years, since DuckDB has a year 0 and PostgreSQL none.
func commonEra(template string) string {
	return unless("year($1) < 1", pg.FeatureNotSupported, "this field is not supported for dates BC", template)
}

// fieldFunctions take a field, such as 'month', that selects the entry: it is
// named function:field, and has no argument for the field.
var fieldFunctions = []string{"date_trunc", "extract", "date_part"}

func fields(t table) {
	for _, field := range strings.Fields("microsecond millisecond second minute hour") {
		truncated := "date_trunc('" + field + "', " + zoned("$1") + ")"
		t.def("date_trunc:"+field+"(timestamp) timestamp", "date_trunc('"+field+"', $1)")
		t.def("date_trunc:"+field+"(timestamptz) timestamptz", "CASE WHEN isfinite($1) THEN $1 - ("+zoned("$1")+" - "+truncated+") ELSE $1 END")
	}
	truncate := func(field, template string) {
		template = "CAST(" + template + " AS TIMESTAMP)"
		t.def("date_trunc:"+field+"(timestamp) timestamp", template)
		t.def("date_trunc:"+field+"(timestamptz) timestamptz", zoned(strings.ReplaceAll(template, "$1", zoned("$1"))))
	}
	for _, field := range strings.Fields("day week month quarter year") {
		truncate(field, "date_trunc('"+field+"', $1)")
	}
	truncate("decade", commonEra("date_trunc('decade', $1)"))
	for field, years := range map[string]string{"century": "100", "millennium": "1000"} { // these start in a year 1
		truncate(field, commonEra("CASE WHEN isinf($1) THEN $1 ELSE make_date((year($1) - 1) // "+years+" * "+years+" + 1, 1, 1) END"))
	}

	part := func(types, field, rule, template string) {
		for word := range strings.FieldsSeq(types) {
			value := template
			if word == "timestamptz" && field != "epoch" {
				value = strings.ReplaceAll(template, "$1", zoned("$1"))
			}
			t.def("extract:"+field+"("+word+") decimal:"+rule, typed(value))
			t.def("date_part:"+field+"("+word+") float8", typed(value))
		}
	}
	const timestamps = " timestamp timestamptz"
	for _, field := range strings.Fields("year month day") {
		part("interval", field, "field", "date_part('"+field+"', $1)")
	}
	for _, field := range strings.Fields("millennium century decade year isoyear") {
		part("date"+timestamps, field, "field", commonEra("date_part('"+field+"', $1)"))
	}
	for _, field := range strings.Fields("quarter month week day dow isodow doy") {
		part("date"+timestamps, field, "field", "date_part('"+field+"', $1)")
	}
	for _, field := range strings.Fields("hour minute microsecond") {
		part("time interval"+timestamps, field, "field", "date_part('"+field+"', $1)")
	}
	part("time interval"+timestamps, "second", "micros", "date_part('microsecond', $1) * 0.000001")
	part("time interval"+timestamps, "millisecond", "millis", "date_part('microsecond', $1) * 0.001")
	part("date", "epoch", "field", "epoch($1)")
	part("time"+timestamps, "epoch", "micros", "epoch_us($1) * 0.000001")
	// A year of an interval has 365.25 days, and a month 30.
	part("interval", "epoch", "micros", "(epoch_us($1) + year($1) * 453600000000) * 0.000001")
}

// canonicalField gives the table's name for a field as users spell it.
func canonicalField(field string) string {
	field = strings.ToLower(field)
	if other, ok := map[string]string{"centuries": "century", "millennia": "millennium"}[field]; ok {
		return other
	}
	return strings.TrimSuffix(field, "s")
}
