package secret

import (
	"html"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// mostLayers allows for JSON inside an address inside an address, in HTML.
const mostLayers = 5

// layer is a text after some rounds of undoing its escapes.
type layer struct {
	text string
	// folded is text with the same offsets, ASCII in lower case, and a space for each plus.
	folded string
}

// layersOf returns a text, and what each further round of unescaping makes of it.
func layersOf(text string) []layer {
	layers := []layer{{text, fold(text)}}
	for len(layers) < mostLayers {
		next := unescape(text, nil)
		if len(next) == len(text) {
			break
		}
		text, layers = next, append(layers, layer{next, fold(next)})
	}
	return layers
}

var folding = func() (table [256]byte) {
	for c := range table {
		table[c] = byte(c)
	}
	for c := byte('A'); c <= 'Z'; c++ {
		table[c] = c + 'a' - 'A'
	}
	table['+'] = ' '
	return table
}()

func fold(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		folded[i] = folding[c]
	}
	return string(folded)
}

// escape says where an escape stood, and where its meaning stands in the next layer.
type escape struct{ was, is span }

// unescape undoes one round of percent, backslash and HTML escapes, and lists them in undone if that is not nil.
func unescape(text string, undone *[]escape) string {
	var out []byte
	copied := 0
	for i := 0; i < len(text); i++ {
		if c := text[i]; c != '%' && c != '\\' && c != '&' {
			continue
		}
		var buffer [8]byte
		meaning, length := escapeAt(buffer[:0], text[i:])
		if length == 0 {
			continue
		}
		if out == nil {
			out = make([]byte, 0, len(text))
		}
		out = append(append(out, text[copied:i]...), meaning...)
		if copied = i + length; undone != nil {
			*undone = append(*undone, escape{span{i, copied}, span{len(out) - len(meaning), len(out)}})
		}
		i = copied - 1
	}
	if out == nil {
		return text
	}
	return string(append(out, text[copied:]...))
}

// escapeAt appends the meaning of the escape that text starts with, and returns its length, or 0 if there is none.
func escapeAt(to []byte, text string) ([]byte, int) {
	if len(text) < 2 {
		return nil, 0
	}
	switch kind, next := text[0], text[1]; {
	case kind == '&':
		end := strings.IndexByte(text[:min(len(text), 12)], ';') + 1
		if meaning := html.UnescapeString(text[:end]); end > 0 && utf8.RuneCountInString(meaning) == 1 {
			return append(to, meaning...), end
		}
	case next == 'u':
		r, length := hexAt(text, 2, 4), 6
		if pair := utf16.DecodeRune(r, hexAt(text, 8, 4)); pair != utf8.RuneError {
			r, length = pair, 12
		}
		if r >= 0 {
			return utf8.AppendRune(to, r), length
		}
	case kind == '%':
		if b := hexAt(text, 1, 2); b >= 0 {
			return append(to, byte(b)), 3 //nolint:gosec // two digits
		}
	case next == 'x':
		if b := hexAt(text, 2, 2); b >= 0 {
			return append(to, byte(b)), 4 //nolint:gosec // two digits
		}
	default:
		if i := strings.IndexByte(`"'\/nrt`, next); i >= 0 {
			return append(to, "\"'\\/\n\r\t"[i]), 2
		}
	}
	return nil, 0
}

// hexAt reads a number of so many digits, or returns -1.
func hexAt(text string, at, digits int) rune {
	if at+digits <= len(text) {
		if n, err := strconv.ParseUint(text[at:at+digits], 16, 16); err == nil {
			return rune(n)
		}
	}
	return -1
}

// before moves spans of the layer that unescaping makes of text to where they stand in text.
func before(text string, spans []found) {
	var undone []escape
	unescape(text, &undone)
	origin := func(at int) span {
		i := sort.Search(len(undone), func(i int) bool { return undone[i].is.start > at }) - 1
		if i >= 0 && at < undone[i].is.end {
			return undone[i].was
		}
		if i >= 0 {
			at += undone[i].was.end - undone[i].is.end
		}
		return span{at, at + 1}
	}
	for i, f := range spans {
		spans[i].span = span{origin(f.start).start, origin(f.end - 1).end}
	}
}
