package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/internal/system/lazy"
)

// amount matches a number in any grouping: 1,234.50, 1.234,50, 1 234,50, 1'234.50, 1,23,456 or 12,-.
var amount = lazy.Regexp(`\p{Nd}{1,3}(?:[ \x{a0}\x{202f}]\p{Nd}{3})+\b(?:[.,]\p{Nd}+)?|\p{Nd}+(?:[.,'’٫٬，．]\p{Nd}+)*(?:[.,][-–])?`)

// longestCurrency is the most bytes of a currency's name.
const longestCurrency = 18

// Prices returns the sums of money in a text, each with its currency, as they are written.
func Prices(text string) []string {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return nil
	}
	text = text[:min(len(text), longestText)]
	var prices []string
	done := 0
	for _, at := range amount().FindAllStringIndex(text, -1) {
		before, after := currencyBefore(text[done:at[0]]), currencyAfter(text[at[1]:])
		// In "2 $5.00" the sign belongs to the next number.
		if next, _ := utf8.DecodeRuneInString(text[at[1]+after:]); unicode.IsDigit(next) {
			after = 0
		}
		if before+after > 0 {
			prices, done = append(prices, text[at[0]-before:at[1]+after]), at[1]+after
		}
	}
	return prices
}

// currencyBefore returns how many bytes at the text's end name a currency.
func currencyBefore(text string) int {
	name := strings.TrimRightFunc(text, unicode.IsSpace)
	if r, size := utf8.DecodeLastRuneInString(name); unicode.Is(unicode.Sc, r) {
		name = name[:len(name)-size]
		if country := strings.TrimRightFunc(name, unicode.IsUpper); len(name)-len(country) <= 3 { // "R$", "US$"
			name = country
		}
		return len(text) - len(name)
	}
	name = strings.TrimSuffix(name, ".")
	rest := strings.TrimRightFunc(name, inWord)
	if word := name[len(rest):]; isCurrency(word) {
		return len(text) - len(rest)
	}
	return 0
}

// currencyAfter returns how many bytes at the text's start name a currency.
func currencyAfter(text string) int {
	name := strings.TrimLeftFunc(text, unicode.IsSpace)
	space := len(text) - len(name)
	if r, size := utf8.DecodeRuneInString(name); unicode.Is(unicode.Sc, r) {
		return space + size
	}
	longest := 0
	for i, r := range name {
		if i >= longestCurrency || !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '.' {
			break
		}
		end := i + utf8.RuneLen(r)
		if next, _ := utf8.DecodeRuneInString(name[end:]); r != '.' && (unspaced(r) || !inWord(next)) && isCurrency(name[:end]) {
			longest = space + end
		}
	}
	return longest
}

func inWord(r rune) bool { return (unicode.IsLetter(r) || unicode.IsMark(r)) && !unspaced(r) }

func isCurrency(word string) bool {
	// "TRY" is money, and "Try 3 months" is not.
	return word != "" && lexicon()[fold(word)]&tagMoney != 0 && word != "Try" && word != "try"
}
