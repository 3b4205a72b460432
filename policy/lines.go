package policy

import (
	"fmt"
	"strings"
)

// Lines is the decision in words: its sentence, then a line for each reason.
func (d Decision) Lines() []string {
	lines := []string{d.Sentence}
	for _, reason := range d.Reasons {
		line := fmt.Sprintf("  %-8s %s: %s (%s)", map[bool]string{true: "met", false: "not met"}[reason.Met], subjectOf(reason), reason.Why, reason.At)
		lines = append(lines, line)
	}
	for _, entry := range d.Register {
		lines = append(lines, fmt.Sprintf("  %-8s %s on %s: %s (%s)", map[bool]string{true: "in force", false: "unused"}[entry.InForce], entry.ID, entry.Asset, entry.Why, entry.At))
	}
	if d.Hint != "" {
		lines = append(lines, d.Hint)
	}
	return lines
}

func subjectOf(reason Reason) string {
	switch {
	case reason.Asset == "":
		return reason.Control
	case reason.Path != nil:
		return reason.Control + " on " + reason.Asset + ", from " + strings.Join(reason.Path[:len(reason.Path)-1], " -> ")
	}
	return reason.Control + " on " + reason.Asset
}
