package rewrite_test

import (
	"testing"

	"github.com/cockroachdb/datadriven"
)

// TestAnswers needs no PostgreSQL, and also pins the wording of errors.
func TestAnswers(t *testing.T) {
	t.Parallel()
	client := connect(startGateway(t))
	datadriven.RunTest(t, "testdata/answers", func(_ *testing.T, d *datadriven.TestData) string {
		return client.Run(d.Input).String()
	})
}
