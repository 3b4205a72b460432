package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/engine/internal/source"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// Version is an asset's data at one moment, split by class. It never changes,
// and stays on disk until it is neither current nor in use.
type Version struct {
	ID string
	manifest

	dir    string
	engine *Engine
	users  int // guarded by the engine's mutex
}

// storageFormat is part of every version's id, so data stored in another format
// is split again from its source.
const storageFormat = 1

const manifestName = "manifest.json"

// manifest lists a version's files by class, relative to its folder. It is written last.
type manifest struct {
	Format      int              `json:"format"`
	Columns     []pg.Column      `json:"columns"`
	CellColumns []pg.Column      `json:"cell_columns,omitempty"`
	RowFiles    map[int][]string `json:"rows"`
	CellFiles   map[int][]string `json:"cells,omitempty"`
}

func readManifest(dir string) (m manifest, err error) {
	content, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err == nil {
		err = json.Unmarshal(content, &m)
	}
	for _, byClass := range []map[int][]string{m.RowFiles, m.CellFiles} {
		for _, names := range byClass {
			for i := 0; i < len(names) && err == nil; i++ {
				_, err = os.Stat(filepath.Join(dir, names[i]))
			}
		}
	}
	return m, err
}

// Rows is the guarded relation over some classes and columns, as a FROM item.
// The other rows are in files that it does not name.
func (v *Version) Rows(classes []int, cleared []bool) string {
	return v.relation(v.RowFiles, classes, v.Columns, cleared)
}

// AllRows has every listed row, for what is computed ahead of any query.
func (v *Version) AllRows() string { return v.Rows(slices.Sorted(maps.Keys(v.RowFiles)), nil) }

// Cells is the guarded relation over the cells of some classes.
func (v *Version) Cells(classes []int) string {
	return v.relation(v.CellFiles, classes, v.CellColumns, nil)
}

// HasCells tells whether a class has enough entities for any cell.
func (v *Version) HasCells(class int) bool { return v.CellFiles[class] != nil }

func (v *Version) relation(files map[int][]string, classes []int, columns []pg.Column, cleared []bool) string {
	var paths []string
	for _, class := range classes {
		for _, name := range files[class] {
			paths = append(paths, filepath.Join(v.dir, name))
		}
	}
	outputs := []string{"NULL"}
	for i, column := range columns {
		name, value := relation.EngineColumn(i), relation.EngineColumn(i)
		if paths == nil {
			value = "NULL"
		}
		if cleared == nil || cleared[i] {
			outputs = append(outputs, ducksql.Cast(value, column.Type)+" AS "+name)
		}
	}
	if paths == nil {
		return fmt.Sprintf("(SELECT %s WHERE false)", strings.Join(outputs, ", "))
	}
	return fmt.Sprintf("(SELECT %s FROM read_parquet(%s, hive_partitioning = false))", strings.Join(outputs, ", "), source.List(paths))
}

// Release gives back a version from Acquire.
func (v *Version) Release() {
	v.engine.mu.Lock()
	defer v.engine.mu.Unlock()
	v.release()
}

func (v *Version) release() {
	if v.users--; v.users == 0 {
		delete(v.engine.held, v.ID)
		v.engine.discard(v.dir)
	}
}
