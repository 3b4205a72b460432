package config

import "time"

// Outside says how an instant that the period does not cover stands to it.
func (p Period) Outside(at time.Time) string {
	if p.Over(at) {
		return "expired on " + p.Through.Format(time.DateOnly)
	}
	return "starts on " + p.From.Format(time.DateOnly)
}
