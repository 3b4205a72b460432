package csvlayout

import (
	"regexp"
	"slices"
	"strings"
)

var (
	totalLabel = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|(eind|sub)?totaal|sum|som|(gesamt)?summe|gesamt(ergebnis)?|totale|total général|average|合计|总计|合計|総計|합계)\PL*$`)
	letters    = regexp.MustCompile(`\pL\pL`)
)

// TotalLabel gives the label of the last row in the end of a file, if that row
// holds only a word such as Total, and figures.
func TotalLabel(end string, separator rune) string {
	for _, line := range slices.Backward(strings.FieldsFunc(end, func(r rune) bool { return r == '\n' || r == '\r' })) {
		records := split(line, separator)
		if len(records) == 0 || records[0].Filled() == 0 {
			continue
		}
		label := ""
		for _, field := range records[0].Fields {
			if field = strings.TrimSpace(field); totalLabel.MatchString(field) {
				label = field
			} else if letters.MatchString(field) {
				return ""
			}
		}
		if records[0].Filled() < 2 {
			return ""
		}
		return label
	}
	return ""
}
