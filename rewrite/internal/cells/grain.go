package cells

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/rewrite/internal/funcs"
	"github.com/douane-gateway/douane/rewrite/internal/tree"
)

const day = 24 * time.Hour

// constantWithin lists the fields that have one value throughout a period.
var constantWithin = func() map[string][]string {
	year := []string{"year", "decade", "century", "millennium"}
	month := slices.Concat([]string{"month", "quarter"}, year)
	week := []string{"week", "isoyear"}
	days := slices.Concat([]string{"day", "dow", "isodow", "doy"}, week, month)
	return map[string][]string{
		"year": year, "quarter": month[1:], "month": month, "week": week, "day": days, "hour": slices.Concat([]string{"hour"}, days),
	}
}()

// field gives the field of a call of date_trunc, extract or date_part.
func field(e *tree.Expr) string {
	if e.Func == nil {
		return ""
	}
	_, name, _ := strings.Cut(e.Func.Name, ":")
	return name
}

// grain is empty for a dimension whose cells hold its very value.
func (m *match) grain(dimension *tree.Column) string {
	grain := m.layout.Dimensions[slices.Index(m.cell, dimension)].Grain
	if grain == "day" && dimension.Type.Is(pg.Date) {
		return ""
	}
	return grain
}

// clock gives the grained dimension whose clock time e shows, and the steps in
// which e moves. An instant is on the cells' clock only in UTC.
func (m *match) clock(e *tree.Expr) (dimension *tree.Column, step time.Duration) {
	utc := m.Zone == time.UTC
	switch {
	case e.Is("cast") && e.Type.IsDatetime() && e.Args[0].Type.IsDatetime():
		dimension, step = m.clock(e.Args[0])
	case e.Is("date_trunc:day"):
		dimension, _ = m.clock(e.Args[0])
		step = day
	case e.Is("timezone") && e.Args[0].Value.Text == "UTC" && utc:
		dimension, step = m.clock(e.Args[1])
	case e.Is("timezone") && e.Args[0].Value.Text == "UTC" && e.Type.Is(pg.Timestamp):
		dimension, step = e.Args[1].Column, time.Microsecond
	case utc || !e.Type.Is(pg.Timestamptz):
		dimension, step = e.Column, time.Microsecond
	}
	if !m.isDimension(dimension) || m.grain(dimension) == "" {
		return nil, 0
	}
	if e.Type.Is(pg.Date) {
		step = day
	}
	return dimension, step
}

// wholePeriods gives the grained dimension that e uses, if e is the same at
// every moment of a period; otherwise nil.
func (m *match) wholePeriods(e *tree.Expr) *tree.Column {
	var dimension *tree.Column
	within := field(e)
	switch {
	case e.Func == nil:
		return nil
	case funcs.IsComparison(e.Func.Name):
		return m.boundedByPeriods(e)
	case e.Is("IS NULL"):
		dimension, _ = m.clock(e.Args[0])
		return dimension
	case e.Is("cast") && e.Type.Is(pg.Date):
		within = "day"
	case within == "":
		return nil
	}
	if dimension, _ = m.clock(e.Args[0]); dimension == nil || !slices.Contains(constantWithin[m.grain(dimension)], within) {
		return nil
	}
	return dimension
}

// boundedByPeriods matches a comparison that cuts time between two periods.
func (m *match) boundedByPeriods(e *tree.Expr) *tree.Column {
	for side, boundIsLastBefore := range [][]string{{"<=", ">"}, {">=", "<"}} {
		dimension, step := m.clock(e.Args[side])
		if dimension == nil || e.Is("=", "<>") {
			continue
		}
		bound, known := m.wallTime(e.Args[1-side])
		cut := bound.Truncate(step)
		if e.Is(boundIsLastBefore...) || cut.Before(bound) {
			cut = cut.Add(step)
		}
		if start, ok := startOf(m.grain(dimension), cut); known && ok && start.Equal(cut) {
			return dimension
		}
	}
	return nil
}

func startOf(period string, t time.Time) (time.Time, bool) {
	year, month, _ := t.Date()
	switch period {
	case "hour":
		return t.Truncate(time.Hour), true
	case "day":
		return t.Truncate(day), true
	case "week":
		return t.Truncate(day).AddDate(0, 0, -(int(t.Weekday())+6)%7), true
	case "month":
	case "quarter":
		month -= (month - 1) % 3
	case "year":
		month = time.January
	default:
		return t, false
	}
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC), true
}

// wallTime works out a constant bound, as the session's clock shows it.
func (m *match) wallTime(e *tree.Expr) (time.Time, bool) {
	if !e.Type.IsDatetime() {
		return time.Time{}, false
	}
	if e.Value != nil && !e.Value.Null {
		t, ok := pg.ParseInstant(e.Value.Text)
		if _, offset := t.In(m.Zone).Zone(); e.Type.Is(pg.Timestamptz) {
			t = t.Add(time.Duration(offset) * time.Second)
		}
		return t, ok
	}
	if len(e.Args) == 0 {
		return time.Time{}, false
	}
	t, ok := m.wallTime(e.Args[0])
	switch {
	case !ok:
	case e.Is("cast") && e.Type.Is(pg.Date):
		return t.Truncate(day), true
	case e.Is("cast"):
		return t, true
	case strings.HasPrefix(e.Func.Name, "date_trunc:"):
		return startOf(field(e), t)
	case e.Is("+", "-") && e.Args[1].Value != nil && !e.Args[1].Value.Null:
		return m.shifted(t, e)
	}
	return t, false
}

// shifted adds or subtracts a constant interval or number of days.
func (m *match) shifted(t time.Time, e *tree.Expr) (time.Time, bool) {
	sign, text := 1, e.Args[1].Value.Text
	if e.Is("-") {
		sign = -1
	}
	if days, err := strconv.Atoi(text); err == nil {
		return t.AddDate(0, 0, sign*days), true
	}
	span, err := pg.ParseSpan(text)
	elapsed := time.Duration(span.Micros) * time.Microsecond
	if err != nil || elapsed.Microseconds() != span.Micros || elapsed != 0 && e.Type.Is(pg.Timestamptz) && m.Zone != time.UTC {
		return t, false
	}
	moved := t.AddDate(0, sign*int(span.Months), 0)
	if moved.Day() != t.Day() {
		moved = moved.AddDate(0, 0, -moved.Day()) // the last day of a shorter month
	}
	return moved.AddDate(0, 0, sign*int(span.Days)).Add(time.Duration(sign) * elapsed), true
}
