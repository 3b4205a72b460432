package funcs

import (
	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

// retype is a cast that the engine performs.
func retype(e *tree.Expr, to pg.Type) *tree.Expr {
	if e.Type == to {
		return e
	}
	if e.Param > 0 && e.Value == nil && isInexact(e.Type) && to.IsString() {
		return &tree.Expr{Type: to, Param: e.Param} // its digits are known once it has a value
	}
	template := castTemplate(e.Type, to)
	if template == "" {
		err := pg.Errorf(pg.CannotCoerce, "cannot cast type %s to %s", e.Type.Name(), to.Name())
		if e.Type.IsString() || to.IsString() {
			err = tree.Unsupported("a cast from %s to %s", e.Type.Name(), to.Name())
		}
		if isInexact(e.Type) && to.IsString() {
			err = tree.Unsupported("a quotient or average as text").WithHint("Round it first, as in round(x, 2)::text.")
		}
		tree.Fail(err)
	}
	return tree.Call(&tree.Func{Name: "cast", DuckDB: template}, to, e)
}

// fifteenDigits is a float as text, without the noise in its last places.
const fifteenDigits = "printf('%.15g', $1)"

func castTemplate(from, to pg.Type) string {
	plainCast := typed("$1")
	switch {
	case from.Array || to.Array:
		if template := castTemplate(from.Element(), to.Element()); from.Array == to.Array && (template == plainCast || template == "$1") {
			return plainCast
		}
	case from.IsString() && (to.IsString()), from.Is(pg.JSON) && to.IsString():
		return "$1"
	case from.IsString():
		return fromText(to)
	case to.IsString():
		return toText(from)
	case from.Is(pg.Float4) && to.Is(pg.Numeric):
		return typed(finite("printf('%.6g', $1)"))
	case from.Is(pg.Float8) && to.Is(pg.Numeric):
		return typed(finite(fifteenDigits))
	case isInexact(from) && isExact(to):
		return typed(fifteenDigits)
	case isInexact(from) && to.IsInteger():
		return typed("CAST(" + fifteenDigits + " AS DECIMAL(38,0))")
	case from.IsNumber() && to.IsNumber(), from.Is(pg.Int4) && to.Is(pg.Bool), from.Is(pg.Bool) && to.Is(pg.Int4):
		return plainCast
	case from.Is(pg.Timestamptz) && to.Is(pg.Date, pg.Time, pg.Timestamp):
		return typed(zoned("$1"))
	case from.Is(pg.Date, pg.Timestamp) && to.Is(pg.Timestamptz):
		return zoned("CAST($1 AS TIMESTAMP)")
	case from.IsDatetime() && to.IsDatetime(), from.Is(pg.Timestamp) && to.Is(pg.Time):
		return plainCast
	case from.Is(pg.Time) && to.Is(pg.Interval):
		return "to_microseconds(epoch_us($1))"
	}
	return ""
}

func finite(template string) string {
	return unless("NOT isfinite($1)", pg.FeatureNotSupported, "NaN and infinity are not supported as numeric", template)
}

func fromText(to pg.Type) string {
	code := pg.InvalidTextRepresentation
	if to.IsDatetime() || to.Is(pg.Time) {
		code = pg.InvalidDatetimeFormat
	}
	return ducksql.FromText("$1", to, "$Z", ducksql.Raise(code, `'invalid input syntax for type `+to.Name()+`: "' || $1 || '"'`))
}

// eraLast moves DuckDB's "(BC)" to where PostgreSQL has it.
func eraLast(text string) string { return "regexp_replace(" + text + `, ' \(BC\)(.*)', '\1 BC')` }

func toText(from pg.Type) string {
	switch from.Kind {
	case pg.Bool, pg.Int2, pg.Int4, pg.Int8, pg.Time, pg.UUID:
		return typed("$1")
	case pg.Date, pg.Timestamp:
		return eraLast(typed("$1"))
	case pg.Numeric:
		if isExact(from) { // the wide type gives 0.5 its zero
			return typed(ducksql.Cast("$1", pg.Decimal(pg.MaxPrecision, from.Scale)))
		}
	case pg.Float4, pg.Float8:
		// PostgreSQL turns to an exponent sooner than DuckDB does.
		threshold := map[pg.Kind]string{pg.Float4: "1e6", pg.Float8: "1e15"}[from.Kind]
		return unless("abs($1) >= "+threshold+" AND abs($1) < 1e16", pg.FeatureNotSupported, "a float this large is not supported as text; cast it to bigint first",
			`replace(replace(regexp_replace(CAST($1 AS VARCHAR), '\.0\z', ''), 'inf', 'Infinity'), 'nan', 'NaN')`)
	case pg.Timestamptz:
		const minutes = "((epoch_us(timezone($Z, $1)) - epoch_us($1)) // 60000000)"
		return eraLast("CAST(" + zoned("$1") + " AS VARCHAR) || CASE WHEN isfinite($1) THEN printf('%+03d', " + minutes + " // 60) || " +
			"replace(printf(':%02d', abs(" + minutes + ") % 60), ':00', '') ELSE '' END")
	case pg.Bytea:
		return `'\x' || lower(hex($1))`
	}
	return ""
}
