package page

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner  = '\u200c'
	joiner     = '\u200d'
	emojiStyle = '\ufe0f'
	keycap     = '\u20e3'
)

// joining are the scripts that are spelled with joiners.
var joining = []*unicode.RangeTable{
	unicode.Arabic, unicode.Syriac, unicode.Mongolian, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya,
	unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Myanmar, unicode.Khmer,
}

// Drawn returns s without the characters that draw nothing, and so can carry
// a message that no person sees. One joiner or emoji selector stays where it
// changes how its neighbours are drawn.
func Drawn(s string) string {
	first := strings.IndexFunc(s, invisible)
	if first < 0 {
		return s
	}
	var out strings.Builder
	out.WriteString(s[:first])
	last, _ := utf8.DecodeLastRuneInString(s[:first])
	for i, r := range s[first:] {
		if invisible(r) {
			if next, _ := utf8.DecodeRuneInString(s[first+i+utf8.RuneLen(r):]); !shapes(last, r, next) {
				continue
			}
		}
		out.WriteRune(r)
		last = r
	}
	return out.String()
}

func invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r == 0x7f || r < ' ' && !unicode.IsSpace(r)
	}
	return !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// shapes reports whether an invisible r does its proper work between two characters.
func shapes(last, r, next rune) bool {
	emoji := func(r rune) bool { return r > 0x2000 && r != utf8.RuneError && unicode.IsSymbol(r) }
	switch r {
	case emojiStyle:
		return emoji(last) || next == keycap
	case joiner, nonJoiner:
		if unicode.In(last, joining...) {
			// Some words end in a joiner, after the mark that mutes a vowel.
			return unicode.In(next, joining...) || unicode.IsMark(last) && !invisible(next)
		}
		return r == joiner && (emoji(last) || last == emojiStyle) && emoji(next)
	}
	return false
}
