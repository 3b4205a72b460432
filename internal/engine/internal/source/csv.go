package source

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/douane-gateway/douane/internal/ducksql"
)

// layout is where a CSV file's table starts, and how it is separated. DuckDB can
// guess this, but one ragged row makes it drop the rows before that one, or read
// whole lines as a single column, with no error.
type layout struct {
	separator rune
	skip      int // lines above the header
	names     []string
	padded    bool // a space follows each separator in the header, and so in the rows
}

const sampleBytes = 256 << 10

type record struct {
	line   int
	fields []string
}

func (r record) filled() (count int) {
	for _, field := range r.fields {
		if strings.TrimSpace(field) != "" {
			count++
		}
	}
	return count
}

// sharedLayout is that of every one of the files.
func sharedLayout(paths []string) (first layout, err error) {
	for i, path := range paths {
		own, err := readLayout(path)
		if i == 0 {
			first = own
		}
		if err == nil && (own.separator != first.separator || own.skip != first.skip || !slices.Equal(own.names, first.names)) {
			err = fmt.Errorf("its header differs from that of %s; save the files alike", filepath.Base(paths[0]))
		}
		if err != nil {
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
	outputs := "*"
	if l.padded {
		outputs = "nullif(trim(COLUMNS(*)), '') AS '\\0'"
	}
	return fmt.Sprintf(`(SELECT %s FROM read_csv(%s, auto_detect = false, header = true, quote = '"', escape = '"', delim = %s, skip = %d, columns = {%s})
		WHERE coalesce(%s) IS NOT NULL)`, outputs, files, ducksql.String(string(l.separator)), l.skip, strings.Join(columns, ", "), strings.Join(quoted, ", "))
}

func readLayout(path string) (best layout, err error) {
	sample, err := readSample(path)
	if err != nil {
		return best, err
	}
	// The separator is the one that gives the most rows of one width.
	var records []record
	width, rows := 0, 0
	for _, separator := range ",;\t|" {
		own := split(sample, separator)
		if w, n := usualWidth(own); records == nil || w > 1 && (width == 1 || n > rows || n == rows && w > width) {
			best.separator, records, width, rows = separator, own, w, n
		}
	}
	// A title fills half of the columns at most.
	at := slices.IndexFunc(records, func(r record) bool { return 2*r.filled() > width })
	if at < 0 {
		return best, errors.New("it has no header; put the names of the columns on its first line")
	}
	best.skip = records[at].line - 1
	best.padded = width > 1 && !slices.ContainsFunc(records[at].fields[1:], func(name string) bool { return !strings.HasPrefix(name, " ") })
	best.names, err = columnNames(records[at])
	return best, err
}

func readSample(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, sampleBytes))
	sample := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(start), "\ufeff"))
	if len(start) == sampleBytes {
		sample = sample[:strings.LastIndexByte(sample, '\n')+1]
	}
	if err == nil && (!utf8.ValidString(sample) || strings.ContainsRune(sample, 0)) {
		err = errors.New("it is not UTF-8 text; save it as CSV UTF-8")
	}
	return sample, err
}

func split(sample string, separator rune) (records []record) {
	reader := csv.NewReader(strings.NewReader(sample))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	for {
		fields, err := reader.Read()
		if err != nil {
			return records
		}
		line, _ := reader.FieldPos(0)
		records = append(records, record{line, fields})
	}
}

func usualWidth(records []record) (width, rows int) {
	counts := map[int]int{}
	for _, r := range records {
		own := len(r.fields)
		if counts[own]++; counts[own] > rows || counts[own] == rows && own > width {
			width, rows = own, counts[own]
		}
	}
	return width, rows
}

func columnNames(header record) (names []string, err error) {
	seen := map[string]bool{}
	for i, name := range header.fields {
		if name = strings.TrimSpace(name); name == "" {
			name = fmt.Sprint("column", i+1)
		}
		if seen[strings.ToLower(name)] {
			return nil, fmt.Errorf("the header on line %d has %q twice; give each column its own name", header.line, name)
		}
		seen[strings.ToLower(name)], names = true, append(names, name)
	}
	return names, nil
}
