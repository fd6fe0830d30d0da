package cards

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/internal/system/lazy"
)

// typography drops soft hyphens and the direction marks that honest pages put around names and prices.
var typography = strings.NewReplacer("\u00ad", "", "\u200e", "", "\u200f", "", "\u061c", "")

var (
	// No script stacks five marks on a letter; a tower of them covers the lines around it.
	tower      = lazy.Regexp(`[\p{Mn}\p{Me}]{5,}`)
	blankLines = lazy.Regexp(`([\t\p{Zs}]*\n){4,}`)
	wideGap    = lazy.Regexp(`[\t\p{Zs}]{17,}`)
)

// visible spells out each character that shows as nothing, steers a terminal or turns text around.
func visible(s string) string {
	var out strings.Builder
	chars := []rune(strings.ReplaceAll(s, "\r\n", "\n"))
	for i := 0; i < len(chars); {
		n := 0
		for i+n < len(chars) && unseen(chars[i+n]) {
			n++
		}
		switch {
		case n == 0:
			out.WriteRune(chars[i])
			n = 1
		case i > 0 && shapes(chars[i-1], string(chars[i:i+n]), chars[i+n:]):
			out.WriteString(string(chars[i : i+n]))
		case n > 3:
			fmt.Fprintf(&out, "‹%d invisible characters›", n)
		default:
			for _, r := range chars[i : i+n] {
				out.WriteString(spelt(r))
			}
		}
		i += n
	}
	return tower().ReplaceAllStringFunc(out.String(), func(marks string) string {
		return fmt.Sprintf("‹%d stacked marks›", utf8.RuneCountInString(marks))
	})
}

func spelt(r rune) string { return fmt.Sprintf("‹U+%04X›", r) }

func unseen(r rune) bool {
	const blankBraille = '\u2800'
	return r != '\n' && r != '\t' && (r == blankBraille ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point))
}

// shapes reports whether unseen characters are part of how an emoji or a word is written.
func shapes(before rune, between string, rest []rune) bool {
	const nonJoiner, joiner, asText, asEmoji, keycap = "\u200c", "\u200d", "\ufe0e", "\ufe0f", '\u20e3'
	after := ' '
	if len(rest) > 0 {
		after = rest[0]
	}
	emoji := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsSymbol(r) }
	joins := func(r rune) bool {
		return unicode.In(r, unicode.Arabic, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati,
			unicode.Oriya, unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala)
	}
	switch between {
	case asText, asEmoji:
		return emoji(before) || after == keycap
	case asEmoji + joiner:
		return emoji(before) && emoji(after)
	case joiner, nonJoiner:
		return (between == joiner && emoji(before) && emoji(after)) || (joins(before) && joins(after) && unicode.IsLetter(after))
	}
	return false
}

// withoutGaps counts long runs of white space, behind which a value would seem to have ended.
func withoutGaps(s string) string {
	s = blankLines().ReplaceAllStringFunc(s, func(gap string) string {
		return fmt.Sprintf("\n‹%d blank lines›\n", strings.Count(gap, "\n")-1)
	})
	return wideGap().ReplaceAllStringFunc(s, func(gap string) string {
		return fmt.Sprintf(" ‹%d spaces› ", utf8.RuneCountInString(gap))
	})
}
