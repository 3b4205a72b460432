package config

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/rogpeppe/go-internal/txtar"
)

// TestLoaded shows what each case's files load as, and that what is kept of them
// loads as the same.
func TestLoaded(t *testing.T) {
	datadriven.Walk(t, "testdata/loaded", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			files := map[string]string{}
			for _, file := range txtar.Parse([]byte(d.Input)).Files {
				files[file.Name] = strings.NewReplacer(`<TAB>`, "\t", `<CR>`, "\r", `<BOM>`, "\ufeff").Replace(string(file.Data))
			}
			folder, err := Parse("/", smallestWith(files))
			if err != nil {
				return err.Error()
			}
			if again, err := Parse("/", folder.Files); err != nil || !reflect.DeepEqual(folder, again) {
				t.Errorf("%s: the kept files load as %+v, %v", d.Pos, again, err)
			}
			if kept := fmt.Sprint(folder.Files); strings.Contains(kept, "HIDDEN") {
				t.Errorf("%s: too much is kept: %s", d.Pos, kept)
			}
			var out strings.Builder
			if d.Cmd == "people" {
				for _, p := range folder.People {
					fmt.Fprintf(&out, "%s %q %q %s %q\n", p.At, p.ID, p.Name, p.Place, p.Groups)
				}
				return out.String()
			}
			for _, asset := range folder.Assets {
				fmt.Fprintln(&out, describe(asset))
			}
			return out.String()
		})
	})
}

func describe(a *Asset) string {
	text := fmt.Sprint(a.At, " ", a.Name)
	add := func(has bool, label string, value func() string) {
		if has {
			text += " " + label + "=" + value()
		}
	}
	add(a.From != nil, "from", func() string { return a.From.Path })
	add(a.SQL != "", "sql", func() string { return fmt.Sprintf("%q@%s", a.SQL, a.SQLAt) })
	add(a.Model != nil, "model", func() string { return a.Model.Database + refNames(a.Model.DependsOn) })
	add(a.Parents != nil, "parents", func() string { return refNames(a.Parents) })
	add(a.Controls != nil, "controls", func() string { return refNames(a.Controls) })
	add(a.Entity != nil, "entity", func() string { return a.Entity.Name })
	for _, rule := range a.Rows {
		add(rule.Via != nil, rule.Column.Name, func() string { return rule.Via.Name + ":" + rule.Key.Name })
		for _, value := range rule.Values {
			add(true, rule.Column.Name, func() string { return value.Value.Name + refNames(value.Controls) })
		}
	}
	return text
}

func refNames(refs []Ref) string {
	var names []string
	for _, ref := range refs {
		names = append(names, ref.Name)
	}
	return fmt.Sprint(names)
}
