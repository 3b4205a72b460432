package source

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/engine/internal/duck"
	"github.com/douane-gateway/douane/internal/pg"
)

// Doubt is why a column that seems to hold numbers or dates cannot be read as such.
type Doubt struct{ Column, Value, Problem, Fix string }

func (d Doubt) String() string {
	return fmt.Sprintf("column %q holds %q, %s; %s", d.Column, d.Value, d.Problem, d.Fix)
}

func refusal(doubts []Doubt) error {
	if doubts == nil {
		return nil
	}
	var others []string
	for _, doubt := range doubts[1:] {
		others = append(others, fmt.Sprintf("%q", doubt.Column))
	}
	also := ""
	if others != nil {
		also = " (also in doubt: " + strings.Join(others, ", ") + ")"
	}
	return fmt.Errorf("%s, or make the column text under `schema`%s", doubts[0], also)
}

const (
	writeNumbers = "write numbers with a decimal point and no thousands separator"
	writeDates   = "write dates as YYYY-MM-DD, and times as HH:MM:SS"
	leaveEmpty   = "leave a cell empty where there is no value, and remove any row of units or totals"
)

var (
	dateLikeName = regexp.MustCompile(`(?i)(^|[^a-z])(date|day|datum|timestamp)$`)
	valueLike    = regexp.MustCompile(`^[-+]?\d[\d.,:/ TZ+-]*$`)
	yearLike     = regexp.MustCompile(`^(19|20)\d\d(-\d\d)?$`)
)

// infer gives the columns that all the rows fit, and the source's column for each.
// A column in doubt is text.
func (t *Table) infer(ctx context.Context, db *duck.Database, in *input) (kept []rawColumn, doubts []Doubt, err error) {
	all, err := takeCensus(ctx, db, in.from, in.columns)
	if err != nil {
		return nil, nil, err
	}
	for i, raw := range in.columns {
		column := pg.Column{Name: raw.name, Type: natural(raw.duckType)}
		if raw.unnamed && all[i].present == 0 { // a separator at the end of each line
			continue
		}
		if raw.untyped {
			kind, doubt := all[i].kind(raw)
			if column.Type = kind.Type(); doubt != nil {
				doubts = append(doubts, *doubt)
			}
		}
		kept, t.Columns = append(kept, raw), append(t.Columns, column)
	}
	if in.csv != nil {
		err = checkHeader(t.Columns)
	}
	return kept, doubts, err
}

// checkHeader refuses a first row that is data, which would be lost as the header.
func checkHeader(columns []pg.Column) error {
	typed := slices.DeleteFunc(slices.Clone(columns), func(c pg.Column) bool { return !c.Type.IsNumber() && !c.Type.IsDatetime() })
	isName := func(c pg.Column) bool { return !valueLike.MatchString(c.Name) || yearLike.MatchString(c.Name) }
	if len(typed) == 0 || slices.ContainsFunc(typed, isName) {
		return nil
	}
	return fmt.Errorf("the header holds %q, which looks like data; put the names of the columns above the first row", typed[0].Name)
}

// kind is the type of an untyped column. One that is at least half numbers, dates
// or booleans, and cannot be read as such, is in doubt.
func (c census) kind(column rawColumn) (pg.Kind, *Doubt) {
	doubt := func(about shape, problem, fix string) (pg.Kind, *Doubt) {
		return pg.Text, &Doubt{column.name, c.of(about).example, problem, fix}
	}
	mostly := func(set shape) bool { return c.has(set) && c.of(set).count >= c.of(^(set|filler|nonFinite)).count }
	unclear := oddNumber
	if !column.semicolons {
		unclear |= commaed
	}
	switch grouped := c.thousands(column); {
	case c.has(code) && !mostly(dates):
		return pg.Text, nil
	case grouped != nil && mostly(numbers):
		return pg.Text, grouped
	case c.only(numbers) && !c.notSerial && dateLikeName.MatchString(column.name):
		return doubt(numbers, "which looks like a spreadsheet's number for a date", writeDates)
	case c.only(whole):
		return pg.Int8, nil
	case c.only(numbers&^unclear|nonFinite) && c.has(numbers):
		return pg.Float8, nil
	case c.only(truth):
		return pg.Bool, nil
	case c.only(day):
		return pg.Date, nil
	case c.only(day | localTime):
		return pg.Timestamp, nil
	case c.only(instant):
		return pg.Timestamptz, nil
	case mostly(numbers) && c.has(unclear):
		return doubt(unclear, "a number that cannot be read without a guess", writeNumbers)
	case mostly(numbers):
		return doubt(^numbers, "among numbers", leaveEmpty)
	case mostly(dates) && c.has(oddDate):
		return doubt(oddDate, "a date that cannot be read without a guess", writeDates)
	case c.only(dates):
		return doubt(day|localTime, "among times that have an offset", "give all of them one, or none")
	case mostly(dates):
		return doubt(^dates, "among dates", leaveEmpty)
	case mostly(truth):
		return doubt(^truth, "among true and false", leaveEmpty)
	}
	return pg.Text, nil
}

// thousands doubts 1.265 between semicolons, since those who save so also group
// digits with points. A value such as 2.9 in the column settles it.
func (c census) thousands(column rawColumn) *Doubt {
	if !column.semicolons || !c.has(pointedBy3) || c.has(pointed) && !c.has(commaed) {
		return nil
	}
	return &Doubt{column.name, c.of(pointedBy3).example, "whose point may group thousands, as the file has semicolons",
		"save numbers with no thousands separator, and decimal points with commas between the fields"}
}

// checkThousands is for the columns of a `schema`, whose types do not settle that doubt.
func checkThousands(ctx context.Context, db *duck.Database, from string, raw []rawColumn, columns []pg.Column) error {
	var asked []rawColumn
	for i, column := range raw {
		if column.semicolons && columns[i].Type.IsNumber() {
			asked = append(asked, column)
		}
	}
	all, err := takeCensus(ctx, db, from, asked)
	if err != nil {
		return err
	}
	var doubts []Doubt
	for i, c := range all {
		if doubt := c.thousands(asked[i]); doubt != nil {
			doubts = append(doubts, *doubt)
		}
	}
	return refusal(doubts)
}
