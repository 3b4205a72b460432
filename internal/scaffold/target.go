package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/douane-gateway/douane/internal/config"
)

var fileNames = []string{"douane.yaml", "policy.yaml", "assets.yaml", "register.yaml", "people.yaml"}

// target is the folder to write.
type target struct {
	dir     string   // absolute
	missing []string // the folders to make, outermost first
	linked  bool     // a symbolic link leads to it
}

func newTarget(typed string) (t target, err error) {
	if t.dir, err = filepath.Abs(typed); err != nil {
		return t, err
	}
	existing := t.dir
	info, err := os.Stat(existing)
	for ; errors.Is(err, fs.ErrNotExist); info, err = os.Stat(existing) {
		t.missing, existing = slices.Insert(t.missing, 0, existing), filepath.Dir(existing)
	}
	if err != nil {
		return t, err
	}
	if !info.IsDir() {
		return t, fmt.Errorf("%s is a file; name the config folder first, as in douane init DIR FILE", typed)
	}
	// Those that are not written here would become part of the config.
	for _, name := range append([]string{"redaction.yaml", "assets/*.yaml"}, fileNames...) {
		if found, _ := fs.Glob(os.DirFS(t.dir), name); found != nil {
			return t, fmt.Errorf("%s already exists, and init never overwrites a config; name another folder", filepath.Join(typed, found[0]))
		}
	}
	resolved, err := filepath.EvalSymlinks(existing)
	t.linked = resolved != existing
	return t, err
}

// write makes all the files or none.
func (t target) write(contents map[string][]byte) (err error) {
	var made []string
	defer func() {
		if err != nil {
			for _, path := range slices.Backward(made) {
				os.Remove(path)
			}
		}
	}()
	for _, dir := range t.missing {
		if err := os.Mkdir(dir, 0o750); err != nil {
			return err
		}
		made = append(made, dir)
	}
	for _, name := range fileNames {
		file, err := os.OpenFile(filepath.Join(t.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o640)
		if err != nil {
			return err
		}
		made = append(made, file.Name())
		_, err = file.Write(contents[name])
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	if _, err := config.Load(t.dir); err != nil {
		return errors.New("the config for these files would not load, so nothing is written:\n" + err.Error())
	}
	return nil
}
