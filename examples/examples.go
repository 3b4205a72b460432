// Package examples holds the demo fleet: a config folder over invented data.
package examples

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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
	machines := allMachines()
	data := map[string][]byte{"machines": masterData(machines), "service_notes": serviceNotes(machines)}
	for country, csv := range telemetry(machines) {
		data["telemetry_"+strings.ToLower(country)] = csv
	}
	for name, csv := range data {
		if err := os.WriteFile(filepath.Join(dir, "data", name+".csv"), csv, 0o600); err != nil {
			return err
		}
	}
	return nil
}
