package dispatch

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// says reports whether value stands in text whole, whatever its case and
// spacing: "10" does not stand in "100" or "10.50", nor "am@x.example" in "sam@x.example".
func says(text, value string) bool {
	fold := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }
	text, value = fold(text), fold(value)
	if value == "" {
		return false
	}
	for from := 0; ; from++ {
		i := strings.Index(text[from:], value)
		if i < 0 {
			return false
		}
		from += i
		if !continues(text[:from], value, utf8.DecodeLastRuneInString, true) && !continues(text[from+len(value):], value, utf8.DecodeRuneInString, false) {
			return true
		}
	}
}

// continues reports whether the text beside a match carries its word on,
// directly or across a joining mark.
func continues(beside, value string, next func(string) (rune, int), before bool) bool {
	edge, _ := utf8.DecodeLastRuneInString(value)
	if before {
		edge, _ = utf8.DecodeRuneInString(value)
	}
	r, size := next(beside)
	if strings.ContainsRune(".@-_+,:/", r) {
		inNumbers := strings.ContainsRune(",:/", r) // "10,000", "19:30" and "3/4" are one value each
		if before {
			r, _ = next(beside[:len(beside)-size])
		} else {
			r, _ = next(beside[size:])
		}
		if inNumbers {
			return unicode.IsDigit(r) && unicode.IsDigit(edge)
		}
	}
	// Scripts written without spaces have no word edges to respect.
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
