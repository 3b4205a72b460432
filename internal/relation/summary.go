package relation

// Role is what an output of a grouped query is to a total over its groups.
type Role int

// The roles.
const (
	Key Role = iota
	Sum
	Count
	NotAdditive // an average, a distinct count, or anything computed from aggregates
)

// Summary describes a grouped query.
type Summary struct {
	Roles []Role // by output
	// Conditions has a key for each term of WHERE, the same for like terms of two queries.
	Conditions []string
}
