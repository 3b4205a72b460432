// Package source finds an asset's files, tells when they have changed, and
// reads them with the types that PostgreSQL would have.
package source

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

// quietTime is how long files must have been left alone to count as whole.
const quietTime = 500 * time.Millisecond

// Files is the files of a source at one moment.
type Files struct {
	Paths       []string
	Fingerprint string // changes whenever any of them does

	dir, written string
	base         string // the folder below which names are partitions
	changed      time.Time
}

// Find lists the files of a path, folder or glob, written relative to dir.
func Find(dir, written string) (*Files, error) {
	f := &Files{dir: dir, written: written}
	if err := f.list(); err != nil {
		return nil, err
	}
	if len(f.Paths) == 0 {
		return nil, fmt.Errorf("no file matches %s; correct the path, which is relative to the config folder", written)
	}
	hash := sha256.New()
	for _, path := range f.Paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		f.stamp(info, path, hash)
		if info, err := os.Stat(path + ".wal"); err == nil { // a DuckDB file's latest changes
			f.stamp(info, ".wal", hash)
		}
	}
	f.Fingerprint = hex.EncodeToString(hash.Sum(nil))
	return f, nil
}

func (f *Files) stamp(info os.FileInfo, name string, hash io.Writer) {
	inode, changed := identify(info)
	fmt.Fprintf(hash, "%q %d %d %d %d\n", name, info.Size(), info.ModTime().UnixNano(), changed.UnixNano(), inode)
	if changed.After(f.changed) {
		f.changed = changed
	}
}

func (f *Files) list() error {
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(f.dir, path)
	}
	base, pattern := doublestar.SplitPattern(filepath.ToSlash(f.written))
	if info, err := os.Stat(absolute(f.written)); err == nil && info.IsDir() {
		base, pattern = f.written, "**"
	} else if err == nil {
		f.Paths, f.base = []string{absolute(f.written)}, absolute(base)
		return nil
	}
	f.base = absolute(base)
	names, err := doublestar.Glob(os.DirFS(f.base), pattern, doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
	slices.Sort(names)
	for _, name := range names {
		if !passedOver(name) {
			f.Paths = append(f.Paths, filepath.Join(f.base, name))
		}
	}
	return err
}

// passedOver tells the names under which writers keep markers and unfinished files.
func passedOver(name string) bool {
	return strings.Contains("/"+name, "/.") || strings.Contains("/"+name, "/_") || strings.HasSuffix(name, ".tmp")
}

// Unchanged tells whether the source still has these very files.
func (f *Files) Unchanged() bool {
	now, err := Find(f.dir, f.written)
	return err == nil && now.Fingerprint == f.Fingerprint
}

// Settled tells whether the files can be taken as whole: nothing has them open
// for writing, and they stay as they are for a while. It waits that long.
func (f *Files) Settled(ctx context.Context) bool {
	if slices.ContainsFunc(f.Paths, beingWritten) {
		return false
	}
	select {
	case <-time.After(min(quietTime, quietTime-time.Since(f.changed))):
		return f.Unchanged()
	case <-ctx.Done():
		return false
	}
}

// partitionKeys gives the columns that Hive-style folders, such as year=2026, add.
func (f *Files) partitionKeys() (keys []string) {
	for folder := range strings.SplitSeq(filepath.Dir(strings.TrimPrefix(f.Paths[0], f.base)), string(filepath.Separator)) {
		if key, _, ok := strings.Cut(folder, "="); ok {
			keys = append(keys, key)
		}
	}
	return keys
}
