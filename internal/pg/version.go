package pg

// The release of PostgreSQL whose meaning douane keeps, and that it reports to clients.
const (
	ServerVersion    = "15.0"
	ServerVersionNum = "150000"
)
