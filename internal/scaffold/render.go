package scaffold

import (
	"bytes"
	"embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/douane-gateway/douane/internal/pg"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"text": yamlText, "list": yamlList, "type": yamlType, "has": slices.Contains[[]string],
}).ParseFS(templateFiles, "templates/*"))

func render(result *Result, now time.Time) (map[string][]byte, error) {
	data := struct {
		*Result
		Holder, Outsider, Today, NextYear string
		SuggestsCells                     bool
	}{
		result, Holder, Outsider, now.UTC().Format(time.DateOnly), now.UTC().AddDate(1, 0, 0).Format(time.DateOnly),
		slices.ContainsFunc(result.Assets, func(asset Asset) bool { return asset.Suggested.Entity != "" }),
	}
	files := map[string][]byte{}
	for _, name := range fileNames {
		var content bytes.Buffer
		if err := templates.ExecuteTemplate(&content, name+".tmpl", data); err != nil {
			return nil, err
		}
		files[name] = content.Bytes()
	}
	return files, nil
}

var (
	plainText = regexp.MustCompile(`^(\.\./|/)*[A-Za-z_][\w./-]*$`)
	notText   = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
)

// yamlText spells text so that any YAML reader takes it as text. Go's escapes are all YAML's too.
func yamlText(text string) string {
	if plainText.MatchString(text) && !notText.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

func yamlList(texts []string) string {
	spelled := make([]string, len(texts))
	for i, text := range texts {
		spelled[i] = yamlText(text)
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

func yamlType(t pg.Type) string {
	return strings.NewReplacer(" without time zone", "", " with time zone", "tz").Replace(t.String())
}
