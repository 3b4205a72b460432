package rewrite_test

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/douane-gateway/douane/internal/testgate"
)

var repeated = regexp.MustCompile(`<<.*?>>`)

// expand follows the notation of limits.txt.
func expand(pattern string, count int) string {
	return repeated.ReplaceAllStringFunc(pattern, func(part string) string {
		var out strings.Builder
		for n := 1; n <= count; n++ {
			numbered := strings.ReplaceAll(part[2:len(part)-2], "#", strconv.Itoa(n))
			out.WriteString(strings.ReplaceAll(numbered, "@", strconv.Itoa(n-1)))
		}
		return out.String()
	})
}

func TestLimits(t *testing.T) {
	t.Parallel()
	client := connect(startGateway(t))
	for _, c := range readCases(t, "testdata/limits.txt") {
		t.Run(strings.TrimPrefix(c.at, "testdata/"), func(t *testing.T) {
			parts := strings.SplitN(c.text, " ", 3)
			count, err := strconv.Atoi(parts[1])
			testgate.Must(t, err)
			if result := client.Run(expand(parts[2], count)); cmp.Or(result.Code(), "ok") != parts[0] || result.Err != nil && result.Code() == "" {
				t.Errorf("%s: got %.200v", c.text, result.Err)
			}
		})
	}
}

func TestManyParameters(t *testing.T) {
	t.Parallel()
	client := connect(startGateway(t))
	const size = 20_000
	params := strings.Fields(expand("<<# >>", size))
	if result := client.Run(expand("SELECT count(*) FROM t WHERE i IN (NULL<<, $#>>)", size), params...); result.Table() != "3" {
		t.Errorf("a list of %d parameters: %s", size, result)
	}
}
