package config

import (
	"fmt"
	"iter"
	"strings"
)

// adviceFor suggests the known name that was probably meant, or else the fallback.
func (r *reader) adviceFor(name string, known iter.Seq[string], fallback string) string {
	// Searching thousands of names for each of thousands of mistakes is too slow.
	const maxSearches = 100
	advice, repeated := r.advice[[2]string{name, fallback}]
	if repeated {
		return advice
	}
	if len(r.advice) >= maxSearches {
		return fallback
	}
	advice = fallback
	if meant := nearest(name, known); meant != "" {
		advice = fmt.Sprintf("did you mean %q?", meant)
	}
	r.advice[[2]string{name, fallback}] = advice
	return advice
}

// nearest gives the known name within a slip or two of name, or "".
func nearest(name string, known iter.Seq[string]) string {
	const longestName = 80
	if len(name) > longestName {
		return ""
	}
	best, fewest := "", min(2, len(name)/3)
	for candidate := range known {
		if max(len(candidate)-len(name), len(name)-len(candidate)) > fewest {
			continue
		}
		slips := editDistance(strings.ToLower(name), strings.ToLower(candidate))
		if slips < fewest || slips == fewest && (best == "" || candidate < best) {
			best, fewest = candidate, slips
		}
	}
	return best
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, above, row = above, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(above[j], row[j-1], above[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = above[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
