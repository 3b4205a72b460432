package duck

import (
	"context"
	"testing"
	"time"
)

const endless = "SELECT sum(a * b % 7) FROM generate_series(1, 1000000) x(a), generate_series(1, 1000000) y(b)"

// A statement that went on after Close would hang this test. The cancellation
// comes at many moments: before, while and after the statement starts.
func TestCloseStopsAStatementWhereverItIs(t *testing.T) {
	db, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for attempt := range 200 {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(attempt)*100*time.Microsecond)
		if rows, err := db.Query(ctx, endless); err == nil {
			if <-ctx.Done(); attempt%2 == 0 {
				if _, err := rows.Next(ctx); err == nil {
					t.Fatal("an endless statement gave a row")
				}
			}
			rows.Close()
		}
		cancel()
	}
	if texts, err := db.Texts(t.Context(), "SELECT 'usable'"); err != nil || texts[0][0] != "usable" {
		t.Errorf("afterwards: %v, %v", texts, err)
	}
}
