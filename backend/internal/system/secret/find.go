package secret

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type span struct{ start, end int }

// found is a place that holds a secret.
type found struct {
	span
	handle string
}

// Text is a text made ready to be searched for several values.
type Text struct{ layers []layer }

// Read prepares a text, which takes longer than a search in it.
func Read(text string) Text { return Text{layersOf(text)} }

// Carries reports whether text holds value, as it is or encoded. To look for several values, Read the text once.
func Carries(text, value string) bool { return Read(text).Carries(value) }

// Carries reports whether the text holds value, as it is or encoded. It ignores
// the letter case of a value of four bytes or more.
func (t Text) Carries(value string) bool { return t.holds(formsOf(value, "", true)) }

func (t Text) holds(forms []form) bool {
	return slices.ContainsFunc(t.layers, func(l layer) bool {
		return slices.ContainsFunc(forms, func(f form) bool { return f.next(l, 0).end > 0 })
	})
}

// places returns where the text holds the secrets. The places may overlap.
func (t Text) places(secrets []kept) (places []found) {
	for i, l := range slices.Backward(t.layers) {
		for _, k := range secrets {
			for _, f := range k.forms {
				for s := f.next(l, 0); s.end > 0; s = f.next(l, s.end) {
					places = append(places, found{f.widened(l.text, s), k.Handle})
				}
			}
		}
		if i > 0 && len(places) > 0 {
			before(t.layers[i-1].text, places)
		}
	}
	return places
}

// next returns the form's first place from an offset on, or the zero span.
func (f form) next(l layer, from int) span {
	text, head := l.text, f.text
	if f.folded {
		text = l.folded
	}
	if f.gaps != "" {
		head = head[:1]
	}
	for {
		i := strings.Index(text[from:], head)
		if i < 0 {
			return span{}
		}
		s := span{from + i, f.rest(text, from+i+len(head), f.text[len(head):])}
		if s.end > 0 && (f.joins == "" || standsAlone(l.text, s, f.joins)) {
			return s
		}
		from += i + 1
	}
}

// rest returns where want ends if text goes on with it, but for short gaps, and else 0.
func (f form) rest(text string, at int, want string) int {
	const widestGap = 3
	for gap := 0; want != ""; at++ {
		switch {
		case at == len(text):
			return 0
		case text[at] == want[0]:
			want, gap = want[1:], 0
		case gap == widestGap || strings.IndexByte(f.gaps, text[at]) < 0:
			return 0
		default:
			gap++
		}
	}
	return at
}

// widened adds the base64 digits at a place's edges, and the padding.
func (f form) widened(text string, s span) span {
	digit := func(i int) bool {
		return i >= 0 && i < len(text) && text[i] < utf8.RuneSelf && (inWord(rune(text[i])) || strings.IndexByte("+/-_", text[i]) >= 0)
	}
	if f.lead > 0 && digit(s.start-1) {
		s.start--
	}
	if f.tail > 0 && digit(s.end) {
		s.end++
		s.end = len(text) - len(strings.TrimPrefix(strings.TrimPrefix(text[s.end:], "="), "="))
	}
	return s
}

// standsAlone reports whether a place is a whole token: no letter or digit
// touches it, or is tied to it by one of joins, as in a host's name or a date.
func standsAlone(text string, s span, joins string) bool {
	first, _ := utf8.DecodeRuneInString(text[s.start:])
	last, _ := utf8.DecodeLastRuneInString(text[:s.end])
	left, n := utf8.DecodeLastRuneInString(text[:s.start])
	farLeft, _ := utf8.DecodeLastRuneInString(text[:s.start-n])
	right, n := utf8.DecodeRuneInString(text[s.end:])
	farRight, _ := utf8.DecodeRuneInString(text[s.end+n:])
	if left == ':' && right == '@' { // the password in an address
		return true
	}
	tied := func(edge, near, far rune) bool {
		inNumber := unicode.IsDigit(edge) && unicode.IsDigit(far) && strings.ContainsRune(":.-", near)
		return (inWord(near) && inWord(edge)) || inNumber || (inWord(far) && strings.ContainsRune(joins, near))
	}
	return !tied(first, left, farLeft) && !tied(last, right, farRight)
}

// inWord reports whether r is a digit, or a letter of a script that sets its words apart.
func inWord(r rune) bool {
	const firstIdeographic = 0x2e80
	return r < firstIdeographic && (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.Is(unicode.Thai, r)
}
