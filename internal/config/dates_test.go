package config

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"
)

func TestDates(t *testing.T) {
	datadriven.RunTest(t, "testdata/dates", func(_ *testing.T, d *datadriven.TestData) string {
		var out strings.Builder
		for text := range strings.SplitSeq(d.Input, "\n") {
			r := newReader(nil)
			day := field{r: r, label: "it", node: &node{shape: scalar, text: text}}.date()
			if len(r.mistakes) > 0 {
				fmt.Fprintln(&out, r.mistakes[0].Message)
			} else {
				fmt.Fprintln(&out, text, "is", day.Format(time.RFC3339))
			}
		}
		return out.String()
	})
}
