package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// location is a file or folder, or a glob below a folder.
type location struct {
	typed   string
	base    string // absolute
	pattern string
}

func locate(typed string) (l location, err error) {
	l = location{typed: typed, base: typed}
	info, err := os.Stat(typed)
	switch {
	case err == nil && !info.IsDir() && !info.Mode().IsRegular():
		return l, fmt.Errorf("%s is not a file that can be read again; save the data first", typed)
	case errors.Is(err, fs.ErrNotExist):
		l.base, l.pattern = doublestar.SplitPattern(filepath.ToSlash(typed))
		if found, _ := doublestar.Glob(os.DirFS(l.base), l.pattern, doublestar.WithFilesOnly()); found == nil {
			return l, fmt.Errorf("no file matches %s; name a Parquet, CSV or DuckDB file, a folder or a glob", typed)
		}
	case err != nil:
		return l, err
	}
	l.base, err = filepath.Abs(l.base)
	return l, err
}

var globEscaper = strings.NewReplacer(`*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`)

func (l location) String() string {
	if l.pattern == "" {
		return l.base
	}
	return globEscaper.Replace(filepath.ToSlash(l.base)) + "/" + l.pattern
}

// shown spells a path at or below the location as the user would.
func (l location) shown(path string) string {
	if l.pattern != "" {
		return l.typed
	}
	return filepath.Join(l.typed, strings.TrimPrefix(path, l.base))
}

// from spells the location for the config. It is relative, so that data and config
// can move together, unless the user gave it in full or a link would make `..` unsure.
func (l location) from(t target, inFull bool) string {
	if relative, err := filepath.Rel(t.dir, l.base); err == nil && (filepath.IsLocal(relative) || !inFull && !t.linked) {
		l.base = relative
	}
	return l.String()
}

// covers tells whether the config in dir, or the copies in its state, would be read as data.
func (l location) covers(dir string) bool {
	below, err := filepath.Rel(l.base, dir)
	if err != nil || !filepath.IsLocal(below) {
		return false
	}
	matches := func(name string) bool {
		return doublestar.MatchUnvalidated(l.pattern, filepath.ToSlash(filepath.Join(below, name)))
	}
	return l.pattern == "" || matches("assets.yaml") || matches("state/data/version/rows/class=0/data_0.parquet")
}
