package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/engine/internal/duck"
	"github.com/douane-gateway/douane/internal/engine/internal/source"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// load gives a version with one user, from an earlier run if that left it.
func (e *Engine) load(id string, in Input, files *source.Files) (*Version, error) {
	version := &Version{ID: id, dir: filepath.Join(e.dataDir, id), engine: e}
	e.mu.Lock()
	if held := e.held[id]; held != nil {
		version = held
	}
	version.users++
	e.held[id] = version
	e.mu.Unlock()
	if version.Format != 0 {
		return version, nil
	}
	stored, err := readManifest(version.dir)
	if err != nil {
		stored, err = e.split(version.dir, in, files)
	}
	if err != nil {
		version.Release()
		return nil, err
	}
	version.manifest = stored
	return version, nil
}

// split writes a version in the scratch folder, and moves it to dir once it is whole.
func (e *Engine) split(dir string, in Input, files *source.Files) (m manifest, err error) {
	if files != nil && !files.Settled(e.life) {
		return m, errUnsettled
	}
	e.turns <- struct{}{}
	defer func() { <-e.turns }()
	work, err := os.MkdirTemp(e.scratchDir, "load")
	if err != nil {
		return m, err
	}
	defer os.RemoveAll(work)
	db, err := duck.Open(
		"SET temp_directory = "+ducksql.String(filepath.Join(work, "spill")),
		// One file per class, however many other classes have rows.
		"SET GLOBAL partitioned_write_max_open_files = 10001",
	)
	if err != nil {
		return m, err
	}
	defer db.Close()

	w := writer{db: db, dir: filepath.Join(work, "version")}
	m, err = w.write(e.life, in, files)
	if files != nil && !files.Unchanged() {
		return m, errUnsettled
	}
	if err != nil {
		return m, err
	}
	e.discard(dir)
	return m, os.Rename(w.dir, dir)
}

type writer struct {
	db  *duck.Database
	dir string
}

func (w writer) write(ctx context.Context, in Input, files *source.Files) (m manifest, err error) {
	table := &source.Table{SQL: in.SQL, Columns: in.Columns}
	if files != nil {
		if table, err = source.Read(ctx, w.db, files, in.Asset); err != nil {
			return m, err
		}
	}
	partition, mistakes := estate.NewPartition(in.Asset, table.Columns, in.Folder.Policy.MinEntities)
	if mistakes != nil {
		return m, mistakes
	}
	m = manifest{Format: storageFormat, Columns: table.Columns}
	if m.RowFiles, err = w.byClass(ctx, "rows", classified(table, partition), m.Columns, partition); err != nil {
		return m, err
	}
	if layout := partition.Layout; layout != nil {
		m.CellColumns = layout.Columns(m.Columns)
		if m.CellFiles, err = w.cells(ctx, m, partition); err != nil {
			return m, err
		}
	}
	content, err := json.Marshal(m)
	if err == nil {
		err = os.WriteFile(filepath.Join(w.dir, manifestName), content, 0o600)
	}
	if err != nil {
		return m, err
	}
	return m, filepath.WalkDir(w.dir, syncPrivately)
}

func syncPrivately(path string, entry fs.DirEntry, err error) error {
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := file.Chmod(map[bool]fs.FileMode{true: 0o700, false: 0o600}[entry.IsDir()]); err != nil {
		return err
	}
	return file.Sync()
}

// classified adds the column `class` to a table. It is NULL for a row that has an unlisted value.
func classified(table *source.Table, partition *estate.Partition) string {
	joins, choice := "", "0"
	for i, rule := range partition.Rules {
		var listed []string
		for number, option := range rule.Options {
			for _, value := range option.Values {
				listed = append(listed, fmt.Sprintf("(%s, %d)", ducksql.String(value), number))
			}
		}
		joins += fmt.Sprintf(" LEFT JOIN (VALUES %s) AS rule%d(value, option) ON data.%s = %s", strings.Join(listed, ", "), i,
			relation.EngineColumn(rule.Column), ducksql.Cast(fmt.Sprintf("rule%d.value", i), table.Columns[rule.Column].Type))
		choice = fmt.Sprintf("(%s * %d + rule%d.option)", choice, len(rule.Options), i)
	}
	classOf := strings.ReplaceAll(fmt.Sprint(partition.ClassOf), " ", ", ")
	return fmt.Sprintf("SELECT data.*, %s[%s + 1] AS class FROM (%s) AS data%s", classOf, choice, table.SQL, joins)
}

// byClass writes the rows of a query into a file set for each class, and lists the files.
func (w writer) byClass(ctx context.Context, folder, query string, columns []pg.Column, partition *estate.Partition) (map[int][]string, error) {
	var outputs []string
	for i, column := range columns {
		if column.Type.Kind == pg.Interval { // Parquet's intervals have no sign and no microseconds
			column.Type.Kind = pg.Text
		}
		outputs = append(outputs, ducksql.Cast(relation.EngineColumn(i), column.Type)+" AS "+relation.EngineColumn(i))
	}
	target, options := filepath.Join(w.dir, folder), "PARTITION_BY (class)"
	made := target
	if partition.Rules == nil && folder == "rows" { // which keeps the source's order
		made = filepath.Join(target, "class=0")
		target, options = filepath.Join(made, "data_0.parquet"), "COMPRESSION snappy"
	} else {
		outputs = append(outputs, "class")
	}
	if err := os.MkdirAll(made, 0o700); err != nil {
		return nil, err
	}
	err := w.db.Exec(ctx, fmt.Sprintf("COPY (SELECT %s FROM (%s) WHERE class IS NOT NULL) TO %s (FORMAT parquet, %s)",
		strings.Join(outputs, ", "), query, ducksql.String(target), options))
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(os.DirFS(w.dir), folder+"/class=*/*.parquet")
	files := map[int][]string{}
	for i := 0; i < len(names) && err == nil; i++ {
		var class int
		_, err = fmt.Sscanf(names[i], folder+"/class=%d/", &class)
		files[class] = append(files[class], names[i])
	}
	return files, err
}
