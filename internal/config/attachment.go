package config

import (
	"path"
	"path/filepath"
)

// attachment reads a file that f names by its path. The caller puts what it needs
// of it into r.files, under the name.
func (f field) attachment(limit int64) (name, text string, ok bool) {
	written := f.text()
	if written == "" {
		return "", "", false
	}
	name = path.Clean(filepath.ToSlash(written))
	if properName(name) != "" {
		f.addf("%s names %s, which is one of the config's own files; name another", f.label, name)
		return name, "", false
	}
	text, err := f.r.fetch(name, limit)
	switch {
	case err != nil:
		f.addf("cannot read %s: %v; paths are relative to the config folder", name, err)
	case int64(len(text)) > limit:
		f.addf("%s is larger than %d MiB, which is the most that douane reads", name, limit>>20)
	default:
		return name, text, true
	}
	return name, "", false
}
