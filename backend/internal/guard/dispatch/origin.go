package dispatch

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/api"
)

// traced returns the values with the origin of each: the goal or an answer if
// the user said it there, and else what the tool knows, or the planner.
func traced(values []api.Value, unshown map[string]string, goal string, answers []string) []api.Value {
	values = slices.Clone(values)
	for i, v := range values {
		text := v.Text
		if v.Secret != "" {
			text = unshown[v.Secret]
		}
		switch {
		case says(goal, text):
			v.Origin, v.Host = api.FromGoal, ""
		case slices.ContainsFunc(answers, func(a string) bool { return says(a, text) }):
			v.Origin, v.Host = api.FromAnswer, ""
		case v.Origin == "":
			v.Origin = api.FromPlanner
		}
		values[i] = v
	}
	return values
}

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
