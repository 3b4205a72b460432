package relation

// Origin is a column of an asset that a query reads.
type Origin struct {
	Asset  string
	Column int
}

// Lineage is how a query's result depends on what it reads. It may tell of a
// dependency that is not there, and never misses one.
type Lineage struct {
	Columns []ColumnLineage
	Decides []Origin // which rows there are, or their order
	Rows    []RowLineage
}

// ColumnLineage is what one output is computed from.
type ColumnLineage struct {
	From []Origin
	// Copied tells whether each value is one of theirs, unchanged.
	Copied bool
}

// RowLineage is what becomes of a column that has a rule under `rows`.
type RowLineage struct {
	Origin
	// Output is the column such that a result row with a value there stems only
	// from the asset's rows with that value. It is -1 if there is none.
	Output int
	// Listed tells whether every value of that output comes from a column with a
	// rule. Exact adds that leaving out the asset's rows with a value leaves out
	// just the result rows with it.
	Listed, Exact bool
}

// Groups describes a query that tests the groups of a GROUP BY. It has a row for
// each group, and one for each class within it. Its columns are: the keys; the
// class, NULL for the whole group; whether the group is in the result; the number
// of entities; and for each measure, the number that have a value, or NULL if no
// row has one.
type Groups struct {
	Keys, Measures []string
}
