package config

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// cleanText gives text without a byte-order mark and with plain line ends.
func (r *reader) cleanText(file, text string) (string, bool) {
	top := Position{file, 1}
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		r.addf(top, "this file is saved as UTF-16; save it as UTF-8")
		return "", false
	}
	if strings.HasPrefix(text, "PK\x03\x04") {
		r.addf(top, "this file is a workbook or an archive; save it as UTF-8 text")
		return "", false
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	at := top
	for i, char := range text {
		switch {
		case char == '\n':
			at.Line++
		case char == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			r.addf(at, "this line is not valid UTF-8; save the file as UTF-8")
			return "", false
		case char == 0:
			r.addf(at, "this line holds a NUL byte, as UTF-16 does; save the file as UTF-8")
			return "", false
		case char != '\t' && unicode.IsControl(char), char == '\ufeff':
			r.addf(at, "this line holds the invisible character %U; remove it", char)
			return "", false
		}
	}
	return text + "\n", true
}
