package source

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/engine/internal/duck"
)

// Discover gives the tables at an absolute path or glob, and the files in its
// folders that are not data.
func Discover(ctx context.Context, db *duck.Database, path string) (tables []config.Source, skipped []string, err error) {
	one := []config.Source{{Path: path}}
	if isDuckDB(path) {
		tables, err = duckDBTables(ctx, db, path)
		return tables, nil, err
	}
	if info, _ := os.Stat(path); info == nil || !info.IsDir() {
		return one, nil, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return passedOver(entry.Name()) })
	if isOneTable(ctx, db, path, entries) {
		return one, nil, nil
	}
	for _, entry := range entries {
		own := filepath.Join(path, entry.Name())
		if !entry.IsDir() && formatOf(own) == "" && !isDuckDB(own) {
			skipped = append(skipped, own)
			continue
		}
		below, passed, err := Discover(ctx, db, own)
		if err != nil {
			return nil, nil, err
		}
		tables, skipped = append(tables, below...), append(skipped, passed...)
	}
	return tables, skipped, nil
}

// isOneTable tells whether a folder holds only partitions, or several files with the same columns.
func isOneTable(ctx context.Context, db *duck.Database, dir string, entries []os.DirEntry) bool {
	var paths []string
	partitions := 0
	for _, entry := range entries {
		if entry.IsDir() && strings.Contains(entry.Name(), "=") {
			partitions++
		} else if format := formatOf(entry.Name()); !entry.IsDir() && format != "" && format == formatOf(entries[0].Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	if len(paths) < max(len(entries), 2) {
		return partitions > 0 && partitions == len(entries)
	}
	if formatOf(paths[0]) == "CSV" {
		_, err := sharedLayout(paths, nil)
		return err == nil
	}
	kinds, err := db.Texts(ctx, "SELECT DISTINCT string_agg(name, ',' ORDER BY name) FROM parquet_schema("+List(paths)+") WHERE type IS NOT NULL GROUP BY file_name")
	return err == nil && len(kinds) == 1
}
