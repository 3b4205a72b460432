// Package scaffold writes a first config folder for a user's own data files. The
// folder starts closed, and holds its guesses as comments.
package scaffold

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/engine"
	"github.com/douane-gateway/douane/internal/pg"
)

// The roles in people.yaml.
const (
	Holder   = "data-owner"
	Outsider = "visitor"
)

// Result is what was written.
type Result struct {
	Dir    string   `json:"dir"`
	Files  []string `json:"files"`
	Group  string   `json:"group"` // opens every asset
	Assets []Asset  `json:"assets"`
	Notes  []string `json:"notes"`
}

// Asset is one table of the config.
type Asset struct {
	Name     string      `json:"name"`
	From     string      `json:"from"`
	Table    string      `json:"table,omitempty"` // in a DuckDB file
	Rows     int         `json:"rows"`
	Columns  []pg.Column `json:"columns"`
	FreeText []string    `json:"free_text"`

	Doubted   []string    `json:"-"` // columns that are text for want of a clear spelling
	Suggested suggestions `json:"-"`
}

// Write profiles the files, folders and globs, and writes their config to dir.
// It overwrites nothing, and leaves nothing behind if it fails.
func Write(ctx context.Context, dir string, paths []string, now time.Time) (*Result, error) {
	target, err := newTarget(dir)
	if err != nil {
		return nil, err
	}
	profiler, err := engine.NewProfiler()
	if err != nil {
		return nil, err
	}
	defer profiler.Close()
	// Random, so that no issuer already has a group of that name.
	group := "douane-unreviewed-" + strings.ToLower(rand.Text()[:8])
	b := builder{Result: &Result{Dir: dir, Files: fileNames, Group: group, Notes: []string{}}, profiler: profiler, target: target, names: names{}}
	for _, path := range paths {
		if err := b.addPath(ctx, path); err != nil {
			return nil, err
		}
	}
	files, err := render(b.Result, now)
	if err != nil {
		return nil, err
	}
	return b.Result, target.write(files)
}

type builder struct {
	*Result
	profiler *engine.Profiler
	target   target
	names    names
	seen     []config.Source
}

func (b *builder) notef(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}

func (b *builder) addPath(ctx context.Context, typed string) error {
	given, err := locate(typed)
	if err != nil {
		return err
	}
	if given.covers(b.target.dir) {
		return fmt.Errorf("the config folder %s would be read as part of the data in %s; put it elsewhere, or name the files", b.Dir, typed)
	}
	tables, skipped, err := b.profiler.Tables(ctx, given.String())
	if err != nil {
		return fmt.Errorf("%s: %w", typed, err)
	}
	if tables == nil {
		return fmt.Errorf("%s holds no table; name Parquet, CSV or DuckDB files that have data", typed)
	}
	for _, path := range skipped {
		b.notef("%s is passed over, as it is not Parquet, CSV or DuckDB", given.shown(path))
	}
	for _, table := range tables {
		if slices.Contains(b.seen, table) {
			continue
		}
		b.seen = append(b.seen, table)
		at := given
		if at.pattern == "" {
			at.base = table.Path
		}
		profile, err := b.profiler.Profile(ctx, table)
		if err != nil {
			shown := strings.TrimSpace(given.shown(table.Path) + " " + table.Table)
			return fmt.Errorf("%s: %s", shown, strings.TrimPrefix(err.Error(), filepath.Base(shown)+": "))
		}
		b.addAsset(Asset{Name: b.names.claim(at, table.Table), From: at.from(b.target, filepath.IsAbs(typed)), Table: table.Table}, profile)
	}
	return nil
}

func (b *builder) addAsset(asset Asset, profile *engine.Profile) {
	asset.Rows, asset.FreeText = profile.Rows, []string{}
	var plain []engine.ColumnProfile
	for _, column := range profile.Columns {
		if strings.TrimSpace(column.Name) == "" {
			b.notef("%s: a column with a blank name is left out; name it in the file", asset.Name)
			continue
		}
		asset.Columns = append(asset.Columns, column.Column)
		if column.Doubt != "" {
			asset.Doubted = append(asset.Doubted, column.Name)
			b.notef("%s: %s. It is pinned as text for now; then set its type in assets.yaml", asset.Name, column.Doubt)
		}
		if isFreeText(column) {
			asset.FreeText = append(asset.FreeText, column.Name)
		} else if column.Doubt == "" {
			plain = append(plain, column)
		}
	}
	asset.Suggested = suggest(plain, profile.Rows)
	b.Assets = append(b.Assets, asset)
}
