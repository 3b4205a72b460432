package tree

import "github.com/douane-gateway/douane/internal/pg"

// failure carries an error up through the deep recursion of binding and
// printing, where nothing is to be done about one but stop.
type failure struct{ err *pg.Error }

// Fail abandons the statement. It never returns.
func Fail(err error) { panic(failure{pg.AsError(err)}) }

// Failf abandons the statement with a new error.
func Failf(code pg.Code, format string, args ...any) { Fail(pg.Errorf(code, format, args...)) }

// Must gives a value, or abandons the statement.
func Must[T any](value T, err error) T {
	if err != nil {
		Fail(err)
	}
	return value
}

// Try runs work, and returns what it failed with. Other panics go on.
func Try(work func()) (err *pg.Error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case failure:
			err = caught.err
		default:
			panic(caught)
		}
	}()
	work()
	return nil
}

// Unsupported is the error for valid SQL that douane does not take.
func Unsupported(format string, args ...any) *pg.Error {
	return pg.Errorf(pg.FeatureNotSupported, format+" is not supported", args...).
		WithHint("Write the statement without it; docs/sql.md lists what douane accepts.")
}

// TooComplex is the error for a statement over one of the limits on its parts.
func TooComplex(format string, args ...any) *pg.Error {
	return pg.Errorf(pg.StatementTooComplex, "statement is too complex: "+format, args...).
		WithHint("Split it into simpler statements.")
}
