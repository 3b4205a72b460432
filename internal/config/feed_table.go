package config

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/csvlayout"
)

const layoutSampleBytes = 256 << 10

var neededColumns = []string{"id", "place", "groups"}

// feedRow is the cells of one person that douane reads.
type feedRow struct {
	id, place, groups field
	name              string
}

// feedTable is an HR feed's layout, and the index of each column that is read.
type feedTable struct {
	r *reader
	csvlayout.Layout
	file    string
	columns map[string]int
}

func (r *reader) feedRows(file, text string) []feedRow {
	text, ok := r.cleanText(file, text)
	if !ok {
		return nil
	}
	layout, err := csvlayout.Find(text[:min(len(text), layoutSampleBytes)], neededColumns...)
	if err != nil {
		r.addf(Position{file, 1}, "this file has no header; put the columns id, place and groups on its first line")
		return nil
	}
	t := feedTable{r, layout, file, map[string]int{}}
	if t.refuseNationality() || !t.findColumns() {
		return nil
	}
	for _, above := range t.Above {
		if len(above.Fields) == len(t.Header.Fields) && above.Filled() > 1 && IsPlace(upperASCII(t.cell(above, "place").node.text)) {
			r.addf(t.at(above), "this person comes before the header on line %d; move the header to the top", t.Header.Line)
		}
	}
	return t.rows(text)
}

func (t feedTable) at(record csvlayout.Record) Position { return Position{t.file, record.Line} }

// refuseNationality looks above the header too, which may have two rows. It quotes
// only what is surely a column's name, since anything else may be a value.
func (t feedTable) refuseNationality() (found bool) {
	for _, record := range append(slices.Clip(t.Above), t.Header) {
		isHeader := slices.ContainsFunc(neededColumns, func(name string) bool { return record.Columns(name) != nil })
		for i, name := range record.Fields {
			if !SuggestsNationality(name) {
				continue
			}
			found = true
			if isHeader && !strings.ContainsAny(name, ":=") {
				t.r.addf(t.at(record), "the column %q suggests nationality, which douane never reads; remove it", strings.TrimSpace(name))
			} else {
				t.r.addf(t.at(record), "the heading of column %d suggests nationality, which douane never reads; remove it and its data", i+1)
			}
		}
	}
	return found
}

func (t feedTable) findColumns() bool {
	ok := true
	var missing []string
	for _, name := range append([]string{"name"}, neededColumns...) {
		switch indexes := t.Header.Columns(name); {
		case len(indexes) == 1:
			t.columns[name] = indexes[0]
		case len(indexes) > 1:
			t.r.addf(t.at(t.Header), "the header has `%s` twice; keep one", name)
			ok = false
		case name != "name":
			missing = append(missing, "`"+name+"`")
		}
	}
	if missing != nil {
		t.r.addf(t.at(t.Header), "the header has no %s; a feed needs the columns id, place and groups, separated by commas, semicolons or tabs",
			strings.Join(missing, " or "))
	}
	return ok && missing == nil
}

// rows is strict about quotes, since one left open would swallow the people after it.
func (t feedTable) rows(text string) (rows []feedRow) {
	skipped := t.Header.Line - 1
	in := csv.NewReader(strings.NewReader(strings.SplitAfterN(text, "\n", skipped+1)[skipped]))
	in.Comma, in.FieldsPerRecord, in.TrimLeadingSpace = t.Separator, -1, t.Separator != '\t'
	width := len(t.Header.Fields)
	for strings.TrimSpace(t.Header.Fields[width-1]) == "" {
		width--
	}
	for {
		fields, err := in.Read()
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			t.r.addf(Position{t.file, skipped + syntax.StartLine}, `this row has a stray or unclosed quote; put the whole cell in quotes, and write "" for one inside it`)
		}
		if err != nil {
			return rows
		}
		line, _ := in.FieldPos(0)
		switch record := (csvlayout.Record{Line: skipped + line, Fields: fields}); {
		case line == 1, record.Filled() == 0:
		case len(fields) < width:
			t.r.addf(t.at(record), "this row has %d of the header's %d cells; give it the others, even if empty, or remove it", len(fields), width)
		case csvlayout.Record{Fields: fields[width:]}.Filled() > 0:
			t.r.addf(t.at(record), "this row has more cells than the header's %d; put a cell that holds %q in quotes", width, string(t.Separator))
		default:
			name := strings.Join(strings.Fields(t.cell(record, "name").node.text), " ")
			rows = append(rows, feedRow{t.cell(record, "id"), t.cell(record, "place"), t.cell(record, "groups"), name})
		}
	}
}

func (t feedTable) cell(record csvlayout.Record, column string) field {
	value := &node{shape: scalar}
	if index, exists := t.columns[column]; exists {
		value.text = strings.TrimSpace(record.Fields[index])
	}
	return field{t.r, "`" + column + "`", t.at(record), value}
}
