// Package loose spells a text as a search compares it. What it returns is
// stored, so a change to it needs a migration that fills the table conversations anew.
package loose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold takes letter case, accents, width and what draws nothing out of a text.
// One text holds another, loosely, if its fold holds the other's.
func Fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = cases.Fold().String(norm.NFKD.String(text))
	}
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			out.WriteByte(' ')
		case unicode.IsControl(r):
		case r < utf8.RuneSelf:
			out.WriteRune(unicode.ToLower(r))
		default:
			out.WriteString(plain(r))
		}
	}
	return out.String()
}

// plain is for what Unicode does not take apart by itself.
func plain(r rune) string {
	const tatweel, firstIndic = 0x640, 0x900 // from there on, a script's own marks are its vowels
	switch {
	case r == tatweel, r == '·', unicode.Is(unicode.Cf, r), unicode.IsMark(r) && (r < firstIndic || unicode.Is(unicode.Inherited, r)):
		return ""
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) { // digits come in rows of ten
			zero--
		}
		return string('0' + (r-zero)%10)
	case r >= 'ァ' && r <= 'ヶ':
		return plain(r - 'ァ' + 'ぁ')
	case strings.ContainsRune("ぁぃぅぇぉっゃゅょゎ", r):
		return string(r + 1) // its full size
	}
	switch r {
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ', 'ð':
		return "d"
	case 'ħ':
		return "h"
	case 'ı':
		return "i"
	case 'ґ':
		return "г"
	}
	return string(r)
}
