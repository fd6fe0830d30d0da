package sheet

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"errand/backend/internal/system/lazy"
)

var (
	formulaAhead = lazy.Regexp(`^` + formulaStart)
	// negativeCell is a number as programs and people write one: -5, -1.5e-07, -1.234,50 €, -$5, -3%, -inf.
	negativeCell = lazy.Regexp(`(?i)^\pZ*-(?:\p{Sc}?[.,]?\d[\d.,'\pZ]*(?:e[-+]?\d+)?\pZ*[%\p{Sc}]?|inf(?:inity)?)\pZ*$`)
)

// Guard returns a CSV that someone else has written, with an apostrophe before all that a
// spreadsheet could take for a formula. Nothing else changes: not its separator, quotes or encoding.
func Guard(data []byte) []byte {
	wide := unicodeOf(data)
	if wide == nil || !bytes.Contains(data, []byte{0}) { // in any other encoding, the marks that matter are ASCII's
		return guardText(data)
	}
	text, err := wide.NewDecoder().Bytes(data)
	if err != nil {
		return guardText(data)
	}
	safe := guardText(text)
	if len(safe) == len(text) {
		return data
	}
	if again, err := wide.NewEncoder().Bytes(safe); err == nil {
		return again
	}
	return safe
}

func guardText(data []byte) []byte {
	text := bytes.TrimPrefix(data, []byte("\ufeff"))
	out := append(make([]byte, 0, len(data)), data[:len(data)-len(text)]...)
	separator := separatorOf(text)
	// starts is set where one of the file's own cells starts, and closed just after a closing quotation mark.
	quoted, starts, closed := false, true, false
	// until is set where any spreadsheet could start a cell, to the mark at which that would end.
	until := separator
	for i, c := range text {
		if starts && c == '"' {
			until = '"'
		} else if until != 0 {
			if isFormula(text[i:], until, quoted) {
				out = append(out, '\'')
			}
			until = 0
		}
		out = append(out, c)
		quoted, closed = c != '"' && quoted || c == '"' && (starts || closed), c == '"' && quoted
		switch starts = false; {
		case c == '\n' || c == '\r' || c == separator && !quoted:
			starts, until = !quoted, separator
		case c == ';' || c == '\t' || c == ',' && separator != ',':
			until = c
		}
	}
	return out
}

// isFormula reports whether the cell that starts text could be taken for one.
func isFormula(text []byte, until byte, quoted bool) bool {
	const longest = 400
	if c := text[0]; c > ' ' && c < utf8.RuneSelf && !strings.ContainsRune(`"-=+@`, rune(c)) {
		return false
	}
	if !formulaAhead().Match(text) {
		return false
	}
	ends := "\r\n" + string(until)
	if quoted {
		ends += `"`
	}
	cell := text[:min(len(text), longest)]
	if end := bytes.IndexAny(cell, ends); end >= 0 {
		cell = cell[:end]
	}
	return len(cell) == longest || !negativeCell().Match(cell)
}

// separatorOf returns the mark that stands, outside quotes, in most of the first lines.
func separatorOf(text []byte) byte {
	var bare []byte
	for i, part := range bytes.Split(text[:min(len(text), 1<<16)], []byte(`"`)) {
		if i%2 == 0 {
			bare = append(bare, part...)
		}
	}
	found, most := byte(','), 0
	for _, mark := range []byte("\t;,|") {
		lines := 0
		for line := range bytes.Lines(bare) {
			if bytes.IndexByte(line, mark) >= 0 {
				lines++
			}
		}
		if lines > most {
			found, most = mark, lines
		}
	}
	return found
}
