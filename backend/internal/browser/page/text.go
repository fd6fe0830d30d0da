package page

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// tidy makes one line of text, without characters that draw nothing.
func tidy(s string) string {
	// Most text is tidy but for its ends, and needs no copy.
	s = strings.TrimSpace(s)
	for i := range len(s) {
		if s[i] < ' ' || s[i] >= 0x7f || s[i] == ' ' && s[i+1] == ' ' {
			return strings.Join(strings.Fields(Drawn(s)), " ")
		}
	}
	return s
}

// Fold reduces a label to what matters in comparing it: its letters and
// digits in lower case and without accents, in words. A label with none, such
// as "+", stays as it is.
func Fold(s string) string {
	folded := strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && r <= 0x36f, r == '\'', r == '’':
			return -1
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(s))), " ")
	if folded == "" {
		return tidy(s)
	}
	return folded
}

// HasWords reports whether the folded text holds the folded words, whole and in order.
func HasWords(text, words string) bool {
	if first, _ := utf8.DecodeRuneInString(words); unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
		return strings.Contains(text, words)
	}
	return words != "" && strings.Contains(" "+text+" ", " "+words+" ")
}

// Clip shortens s to at most n bytes, at a word's end where it can, and marks the cut.
func Clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return strings.TrimSpace(s[:cutPoint(s, n-len("…"))]) + "…"
}

// cutPoint returns where to cut s, which is longer than n bytes.
func cutPoint(s string, n int) int {
	if space := strings.LastIndexByte(s[:n+1], ' '); space > n/2 {
		return space
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return n
}

var quoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\v", " ", "\f", " ", "\u0085", " ", "\u2028", " ", "\u2029", " ")

// Quote puts s in double quotes, on one line, with nothing in it that is invisible or that passes for Errand's own marks.
func Quote(s string) string { return `"` + quoter.Replace(defused(Drawn(s))) + `"` }

func wordless(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPunct(r) && !unicode.IsSpace(r) && r != '|' })
}
