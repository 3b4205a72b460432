package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/douane-gateway/douane/internal/csvlayout"
	"github.com/douane-gateway/douane/internal/ducksql"
)

// layout is where a CSV file's table starts, and how it is separated. DuckDB can
// guess this, but one ragged row makes it drop the rows before that one, or read
// whole lines as a single column, with no error.
type layout struct {
	separator rune
	skip      int    // rows above the header
	lineEnd   string // as DuckDB spells it; set only where DuckDB would find another
	names     []string
	unnamed   []string // the names that stand for blanks in the header
	padded    bool     // a space follows each separator in the header, and so in the rows
	titled    bool     // some text comes before the header
}

const sampleBytes = 256 << 10

// sharedLayout is that of every one of the files.
func sharedLayout(paths, expected []string) (first layout, err error) {
	for i, path := range paths {
		own, err := readLayout(path, expected)
		if i == 0 {
			first = own
		}
		if err == nil && (own.separator != first.separator || own.skip != first.skip || own.lineEnd != first.lineEnd || !slices.Equal(own.names, first.names)) {
			err = fmt.Errorf("its header differs from that of %s; save the files alike", filepath.Base(paths[0]))
		}
		if first.titled = first.titled || own.titled; err != nil {
			return first, fmt.Errorf("%s: %w", filepath.Base(path), err)
		}
	}
	return first, nil
}

// reader reads the files as text, since DuckDB would guess at 01/02/2026, and
// take 1.5 for an integer. It drops the empty rows that spreadsheets save.
func (l layout) reader(files string) string {
	var columns, quoted []string
	for _, name := range l.names {
		columns, quoted = append(columns, ducksql.String(name)+": 'VARCHAR'"), append(quoted, ducksql.Identifier(name))
	}
	if l.lineEnd != "" {
		files += ", new_line = " + ducksql.String(l.lineEnd)
	}
	outputs := "*"
	if l.padded {
		outputs = "nullif(trim(COLUMNS(*)), '') AS '\\0'"
	}
	return fmt.Sprintf(`(SELECT %s FROM read_csv(%s, auto_detect = false, header = true, quote = '"', escape = '"', delim = %s, skip = %d, columns = {%s})
		WHERE coalesce(%s) IS NOT NULL)`, outputs, files, ducksql.String(string(l.separator)), l.skip, strings.Join(columns, ", "), strings.Join(quoted, ", "))
}

func readLayout(path string, expected []string) (layout, error) {
	sample, err := readSample(path)
	if err != nil {
		return layout{}, err
	}
	found, err := csvlayout.Find(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(sample), expected...)
	if err != nil {
		return layout{}, err
	}
	header := found.Header
	names, unnamed, err := columnNames(header)
	padded := len(header.Fields) > 1 && !slices.ContainsFunc(header.Fields[1:], func(name string) bool { return !strings.HasPrefix(name, " ") })
	skip, titled := header.Line-1, false
	for _, title := range found.Above { // DuckDB counts a row with a wrapped cell once
		skip -= strings.Count(strings.Join(title.Fields, ""), "\n")
		titled = titled || title.Filled() > 0
	}
	return layout{found.Separator, skip, lineEnd(sample), names, unnamed, padded, titled}, err
}

// wrappedStart matches a first row that has a line break in a quoted cell, and gives its end.
var wrappedStart = regexp.MustCompile(`^(?:[^"\r\n]|"[^"\r\n]*")*"[^"]*[\r\n][^"]*"(?:[^"\r\n]|"[^"]*")*(\r\n?|\n)`)

// lineEnd is for a wrapped cell in the first row. DuckDB takes its break for the
// file's line end, and may then find no rows, with no error.
func lineEnd(sample string) string {
	if match := wrappedStart.FindStringSubmatch(sample); match != nil {
		return strings.NewReplacer("\r", `\r`, "\n", `\n`).Replace(match[1])
	}
	return ""
}

func readSample(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, sampleBytes))
	sample := strings.TrimPrefix(string(start), "\ufeff")
	if len(start) == sampleBytes {
		sample = sample[:strings.LastIndexAny(sample, "\r\n")+1]
	}
	if err == nil && (!utf8.ValidString(sample) || strings.ContainsRune(sample, 0)) {
		err = errors.New("it is not UTF-8 text; save it as CSV UTF-8")
	}
	return sample, err
}

func columnNames(header csvlayout.Record) (names, unnamed []string, err error) {
	seen := map[string]bool{}
	for i, name := range header.Fields {
		if name = strings.TrimSpace(name); name == "" {
			name = fmt.Sprint("column", i+1)
			unnamed = append(unnamed, name)
		}
		if seen[strings.ToLower(name)] {
			return nil, nil, fmt.Errorf("the header on line %d has %q twice; give each column its own name", header.Line, name)
		}
		seen[strings.ToLower(name)], names = true, append(names, name)
	}
	return names, unnamed, nil
}

// checkTotals refuses a last row of totals, which would count everything twice.
// Files that are not CSV have no layout, and pass.
func (l *layout) checkTotals(paths []string) error {
	if l == nil {
		return nil
	}
	for _, path := range paths {
		end, err := readEnd(path)
		if err != nil {
			return err
		}
		if label := csvlayout.TotalLabel(end, l.separator); label != "" {
			return fmt.Errorf("%s: its last row, %q, looks like a row of totals; remove it, or move it up if it is data", filepath.Base(path), label)
		}
	}
	return nil
}

// readEnd gives the last lines of a file, and never its first.
func readEnd(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	end, err := io.ReadAll(io.NewSectionReader(file, max(info.Size()-sampleBytes, 0), sampleBytes))
	if i := bytes.IndexAny(end, "\r\n"); i >= 0 {
		return string(end[i:]), err
	}
	return "", err
}
