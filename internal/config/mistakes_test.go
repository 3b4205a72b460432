package config

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/rogpeppe/go-internal/txtar"
)

// smallestWith is a small valid folder, with some files replaced or added.
func smallestWith(changes map[string]string) map[string]string {
	files := map[string]string{
		serverFile: "version: 1\nidentity: {issuer: https://login.example.com, audience: a}\n",
		policyFile: "version: 1\naccess_from: NL\naggregation: {min_entities: 2}\ncontrols: {secret: {tier: confidential, group: g}}\n",
		assetsFile: "version: 1\nassets: {t: {from: t.csv, controls: secret}}\n",
	}
	maps.Copy(files, changes)
	return files
}

func outcome(t *testing.T, folder *Folder, err error) string {
	t.Helper()
	if err == nil {
		return "ok"
	}
	if _, ok := errors.AsType[Mistakes](err); !ok || folder != nil {
		t.Fatalf("want Mistakes and no folder, have %T", err)
	}
	return err.Error()
}

// TestMistakes runs each case as written, and as an editor on Windows saves it.
func TestMistakes(t *testing.T) {
	datadriven.Walk(t, "testdata/mistakes", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			plain, windows := map[string]string{}, map[string]string{}
			for _, file := range txtar.Parse([]byte(d.Input)).Files {
				plain[file.Name] = string(file.Data)
				windows[file.Name] = "\ufeff" + strings.ReplaceAll(string(file.Data), "\n", "\r\n")
			}
			folder, err := Parse("/", smallestWith(plain))
			got := outcome(t, folder, err)
			folder, err = Parse("/", smallestWith(windows))
			if other := outcome(t, folder, err); other != got {
				t.Errorf("%s: with a BOM and CRLF:\n%s", d.Pos, other)
			}
			if strings.Contains(got, "HIDDEN") {
				t.Fatalf("%s: a value was printed:\n%s", d.Pos, got)
			}
			return got
		})
	})
}

// numbered writes a line for each number from 1 to n, with the number and the one before.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, format, i, i-1)
	}
	return text.String()
}

func TestUnreadableText(t *testing.T) {
	const tooDeep = "1: this is nested more than 32 levels deep; check the brackets and the indentation"
	const hasTab = "1: this value holds a tab; use a space, or \\t inside double quotes"
	for name, c := range map[string]struct{ text, want string }{
		"UTF-16":         {"\xff\xfev\x00", "1: this file is saved as UTF-16; save it as UTF-8"},
		"bare UTF-16":    {"v\x00e\x00", "1: this line holds a NUL byte, as UTF-16 does; save the file as UTF-8"},
		"Latin-1":        {"version: 1\n# caf\xe9\n", "2: this line is not valid UTF-8; save the file as UTF-8"},
		"control":        {"a: \x1b", "1: this line holds the invisible character U+001B; remove it"},
		"tab":            {"a: b\tc", hasTab},
		"tab in quotes":  {"a: \"b\tc\"\nd: e\n", hasTab},
		"no-break space": {"a:\u00a0 1\nb: 2", "1: this line holds a no-break space, as copied text may; type a plain space in its place"},
		"tab indent":     {"a:\n\tb: 2", "2: this line is indented with a tab; use spaces"},
		"fence":          {"```yaml\na: 1\n```", "1: this line is a Markdown fence; remove it"},
		"open brace":     {"a: {b: 1,\nc: 2\nd: x::date", "1: the { on this line is never closed; close it"},
		"colon in key":   {"a: {12:30: b}", "1: inside { }, a colon needs a space after it; put a key that holds a colon in quotes"},
		"huge":           {strings.Repeat("#", maxFileBytes+1), "1: this file is larger than 8 MiB; assets can be spread over assets/*.yaml"},
		"deep brackets":  {strings.Repeat("[", 100_000), tooDeep},
		"deep dashes":    {strings.Repeat("- ", 100_000), tooDeep},
		"long key":       {strings.Repeat("k", 2000) + ": 1", "1: this key is longer than 1024 bytes; shorten it"},
		"many keys":      {numbered(maxKeys+1, "k%d: %d\n"), "20001: this mapping has more than 20000 keys; assets can be spread over assets/*.yaml"},
		"alias bomb": {
			"a0: &a0 [x]\n" + numbered(100, "a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]\n"),
			"21: the aliases in this file stand for more than 4000000 values; use fewer",
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder, err := Parse("/", smallestWith(map[string]string{assetsFile: c.text}))
			if got := outcome(t, folder, err); got != "assets.yaml:"+c.want {
				t.Errorf("have %s\nwant assets.yaml:%s", got, c.want)
			}
		})
	}
}

func TestClassLimit(t *testing.T) {
	for sets, want := range map[int]string{
		100: "ok",
		101: "assets.yaml:5: `rows` combines into more than 10000 sets of controls; use fewer columns, or let values share controls",
	} {
		folder, err := Parse("/", smallestWith(map[string]string{
			policyFile: "version: 1\naccess_from: NL\ncontrols:\n" + numbered(sets, "  c%d: {tier: confidential, group: g%d}\n"),
			assetsFile: "version: 1\nassets:\n  t:\n    from: t.csv\n    rows:\n      a: &values\n" +
				numbered(sets, "        v%[2]d: c%[1]d\n        w%[2]d: [c%[1]d, c%[1]d]\n") + "      b: *values\n",
		}))
		if got := outcome(t, folder, err); got != want {
			t.Errorf("%d sets: %s", sets, got)
		}
	}
}
