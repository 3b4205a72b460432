package simulate

import (
	"context"
	"fmt"
	"slices"

	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/relation"
)

// Figure holds what the products of one shape add up to against the raw rows.
type Figure struct {
	Products []string     `json:"products"`
	Exact    bool         `json:"exact"`
	Totals   []Comparison `json:"totals"`
	Ratio    *Comparison  `json:"ratio,omitempty"`
	Problems []string     `json:"problems"` // why it is not exact
}

// Comparison is one number, computed both ways. It is text, so that no digit is lost.
type Comparison struct {
	Name         string `json:"name"`
	FromProducts string `json:"from_products"`
	FromRawRows  string `json:"from_raw_rows"`
	Equal        bool   `json:"equal"`
}

func (f *Figure) failf(format string, args ...any) {
	f.Exact, f.Problems = false, append(f.Problems, fmt.Sprintf(format, args...))
}

func (s *simulation) figures(ctx context.Context) ([]Figure, error) {
	figures := []Figure{}
	for _, members := range s.families() {
		figure, err := s.figure(ctx, members)
		if err != nil {
			return nil, err
		}
		figures = append(figures, figure)
		s.noteUnread(members)
	}
	return figures, nil
}

func (s *simulation) figure(ctx context.Context, members family) (Figure, error) {
	figure, first := Figure{Exact: true, Totals: []Comparison{}, Problems: []string{}}, members[0]
	for _, member := range members {
		if member.IsProduct {
			figure.Products = append(figure.Products, member.Name())
		} else {
			figure.failf("%s has the same shape and is no product, so its rows are missing; it needs a register entry in force", member.Name())
		}
	}
	byRole := map[relation.Role][]int{}
	for column, role := range first.Summary().Roles {
		byRole[role] = append(byRole[role], column)
	}
	for _, column := range byRole[relation.NotAdditive] {
		figure.failf("column %s is no plain sum or count, so groups cannot be combined; share its numerator and denominator instead", first.Columns[column].Name)
	}
	columns := slices.Concat(byRole[relation.Sum], byRole[relation.Count])
	if len(columns) == 0 {
		return figure, nil
	}
	totals, err := s.addUp(ctx, members, columns)
	if err != nil {
		return Figure{}, err
	}
	for _, total := range totals {
		comparison := total.comparison()
		if figure.Totals = append(figure.Totals, comparison); !comparison.Equal {
			figure.failf("%s differs; look for a missing region, a HAVING or LIMIT, or WHERE clauses that overlap or leave a gap", total.name)
		}
	}
	if sums := len(byRole[relation.Sum]); sums == 2 || sums == 1 && len(columns) == 2 {
		figure.Ratio = ratio(totals[0], totals[1])
	}
	return figure, nil
}

// addUp counts every product, and each set of raw rows once however many members read it.
func (s *simulation) addUp(ctx context.Context, members family, columns []int) ([]*total, error) {
	totals := make([]*total, len(columns))
	for i, column := range columns {
		totals[i] = newTotal(members, column)
	}
	conditions, counted := members.sharedConditions(), map[string]bool{}
	var readers []*estate.Asset
	for _, member := range members {
		if member.IsProduct {
			sums, err := s.survey.Sums(ctx, s.estate, member, columns)
			if err != nil {
				return nil, err
			}
			for i, sum := range sums {
				totals[i].products.add(sum)
			}
		}
		sums, rowsID, err := s.survey.RawSums(ctx, s.estate, member, columns, conditions)
		if err != nil {
			return nil, err
		}
		if counted[rowsID] {
			continue
		}
		for i, sum := range sums {
			totals[i].raw.add(sum)
		}
		s.noteOverlap(member, readers)
		counted[rowsID], readers = true, append(readers, member)
	}
	return totals, nil
}

// noteOverlap is for rows that would be counted twice on both sides, which the comparison cannot see.
func (s *simulation) noteOverlap(member *estate.Asset, others []*estate.Asset) {
	own := sourcesOf(member)
	for _, other := range others {
		if theirs := sourcesOf(other); isSubset(own, theirs) || isSubset(theirs, own) {
			s.notef("%s and %s reach the same sources in different ways, and are assumed to share no rows", other.Name(), member.Name())
			return
		}
	}
}
