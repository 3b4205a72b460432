package estate

import "github.com/douane-gateway/douane/internal/relation"

// Summary tells how an asset's rows add up, with a role for each of its columns.
// It is nil unless the asset's SQL groups rows.
func (a *Asset) Summary() *relation.Summary {
	if a.outputs == nil {
		return nil
	}
	summary := a.definition.Summary()
	if summary == nil {
		return nil
	}
	roles := make([]relation.Role, len(a.outputs))
	for column, output := range a.outputs {
		roles[column] = summary.Roles[output]
	}
	return &relation.Summary{Roles: roles, Conditions: summary.Conditions}
}

// TotalsSQL computes some of an asset's sums and counts straight from the rows
// that it reads, under these of its Summary's conditions.
func (e *Estate) TotalsSQL(a *Asset, columns []int, conditions []string, stored Stored) (string, error) {
	outputs := make([]int, len(columns))
	for i, column := range columns {
		outputs[i] = a.outputs[column]
	}
	query, err := a.definition.Totals(outputs, conditions)
	if err != nil {
		return "", err
	}
	return e.overAllRows(query, stored)
}
