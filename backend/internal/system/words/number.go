package words

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

const (
	shortestCard, longestCard = 13, 19
	// nearby is how many bytes before a number may name it, as in "my SSN is".
	nearby = 48
)

// cardStart matches the start of a card's number, and cardLengths gives the lengths for each of its groups.
var (
	cardStart   = lazy.Regexp(`^(?:(4)|(5[1-5]|2[2-7]|8[126]|9[78])|(3[47])|(3[0689])|(35|5[06-8]|6))`)
	cardLengths = [][]int{
		{13, 16, 18, 19}, // Visa
		{16},             // Mastercard, Mir, RuPay, Humo and Troy
		{15},             // American Express
		{14, 16, 19},     // Diners Club
		{16, 17, 18, 19}, // JCB, Maestro, Discover and UnionPay
	}
	digitGroups = lazy.Regexp(`\d+(?:(?:\s{1,3}| ?[-.] ?)\d+)*`)
	// documentNumber is what any passport or ID number looks like.
	documentNumber = lazy.Regexp(`\d(?:[A-Z]{0,2}[-. /]?\d){4,}|\b[A-Z]\w*\d\w*\d\w{3,}`)
	dateOnly       = lazy.Regexp(`^(?:(?:19|20)\d\d[-./ ]\d\d?[-./ ]\d\d?|\d\d?[-./ ]\d\d?[-./ ](?:19|20)?\d\d|\d\d?[-./ ](?:19|20)\d\d)$`)
)

// NumberIn says which kind of number the text holds, if any. label names its field.
func NumberIn(label, text string) api.Number {
	if countDigits(text) < 3 {
		return ""
	}
	text = plainDigits(text)
	field := read(splitCamel(label), forLabels)
	for _, at := range digitGroups().FindAllStringIndex(text, -1) {
		if at[1]-at[0] >= shortestCard && !strings.HasSuffix(text[:at[0]], "+") && holdsCard(text[at[0]:at[1]], field, text[:at[0]]) {
			return api.CardNumber
		}
	}
	for _, at := range documentNumber().FindAllStringIndex(text, -1) {
		if named(field, text[:at[0]]).is(tagIDLabel) && !dateOnly().MatchString(text[at[0]:at[1]]) {
			return api.IDNumber
		}
	}
	if holdsNationalID(field, text) {
		return api.IDNumber
	}
	return ""
}

// plainDigits writes a text with ASCII digits, dashes and spaces, in capitals, and without what draws nothing.
func plainDigits(text string) string {
	if isASCII(text) {
		return strings.ToUpper(text)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r > '9' && unicode.IsDigit(r):
			// Every script's digits are in order, and those that adjoin come in tens.
			zero := r
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			return '0' + (r-zero)%10
		case unicode.Is(unicode.Dash, r):
			return '-'
		case dropUnspoken(r) < 0:
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(text))
}

// named returns the word that says what a number is: one just before it, or else one of its field's label.
func named(field terms, before string) term {
	const labels = tagCardLabel | tagIDLabel | tagOtherLabel
	words := read(before[max(0, len(before)-nearby):], forLabels)
	for i, t := range slices.Backward(words) {
		if t.is(labels) && words[i+1:].length() <= 2 {
			return t
		}
	}
	// "Passport or phone number" takes a passport's.
	for _, label := range []tags{tagIDLabel, tagCardLabel, tagOtherLabel} {
		if i := slices.IndexFunc(field, func(t term) bool { return t.is(label) }); i >= 0 {
			return field[i]
		}
	}
	return term{}
}

// holdsCard reports whether some neighbouring groups of a run of digits make a
// card's number. An expiry date or a code may stand on either side of it.
func holdsCard(run string, field terms, before string) bool {
	groups := strings.FieldsFunc(run, func(r rune) bool { return !unicode.IsDigit(r) })
	for first := range groups {
		digits, usual := "", true
		for i, group := range groups[first:] {
			if digits += group; len(digits) > longestCard {
				break
			}
			// Among other numbers, only the groupings that are printed on cards count: a list of dates holds none.
			usual = usual && len(group) >= 4
			whole := first == 0 && i == len(groups)-1
			if len(digits) < shortestCard || !whole && !usual || !luhn(digits) {
				continue
			}
			// A label is the page's word, so it cannot hide a card.
			if isCard(digits) && !amazonOrder(groups) ||
				whole && named(field, before).is(tagCardLabel) {
				return true
			}
		}
	}
	return false
}

// IsCardNumber reports whether a text is the number of a payment card, and no more.
func IsCardNumber(text string) bool {
	if len(text) < shortestCard || len(text) > 2*longestCard || strings.Trim(text, "0123456789 -") != "" {
		return false
	}
	return holdsCard(text, nil, "")
}

func amazonOrder(groups []string) bool {
	return len(groups) == 3 && len(groups[0]) == 3 && len(groups[1]) == 7 && len(groups[2]) == 7
}

func isCard(digits string) bool {
	for i, group := range cardStart().FindStringSubmatch(digits) {
		if i > 0 && group != "" {
			return slices.Contains(cardLengths[i-1], len(digits))
		}
	}
	return false
}
