// Package examples holds the demo fleet: a config folder over invented data.
package examples

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
)

//go:embed fleet
var files embed.FS

// WriteFleet fills an empty folder with the demo's config and data.
func WriteFleet(dir string) error {
	fleet, err := fs.Sub(files, "fleet")
	if err == nil {
		err = os.CopyFS(dir, fleet)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "data", "telemetry.csv"), telemetry(), 0o600)
}
