package secret

import (
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
)

// form is one way to write a value.
type form struct {
	text string
	// folded is set if it is looked for in a layer's folded text.
	folded bool
	// gaps are the characters that may stand between its own.
	gaps string
	// joins, if not empty, makes it count only as a whole token. See standsAlone.
	joins string
	// lead and tail count the base64 digits beside it that hold some of the value's bits.
	lead, tail int
}

const (
	// shortestInBlob is how many bytes a value needs for its base64 or hex never to turn up by chance.
	shortestInBlob  = 6
	shortestEncoded = 4
	numberGaps      = " -\u00a0\u202f"
	joiners         = ".-_@"
)

var (
	onlyLetters = lazy.Regexp(`^\pL+$`)
	onlyDigits  = lazy.Regexp(`^\d+$`)
	longNumber  = lazy.Regexp(`^\d(?:[ -]?\d){7,}$`)
	groupOfFour = lazy.Regexp(`.{1,4}`)
)

// common reports whether a value is so short or plain that other text may hold it by chance.
func common(value string) bool {
	n := utf8.RuneCountInString(value)
	return n < 7 || (n < 10 && onlyDigits().MatchString(value)) || (n < 12 && onlyLetters().MatchString(value))
}

// formsOf lists the forms of a value. An eager search is for a request, where a
// miss costs more than a match by chance; the other is for text that must stay legible.
func formsOf(value string, kind Kind, eager bool) []form {
	if utf8.RuneCountInString(strings.TrimSpace(value)) < 2 {
		return nil
	}
	forms, seeds := plainForms(value, eager), []string{value}
	if bare := strings.NewReplacer(" ", "", "-", "").Replace(value); len(bare) >= 8 && (kind == Number || longNumber().MatchString(value)) {
		forms = append(forms, form{text: fold(bare), folded: true, gaps: numberGaps, joins: joinsOf(bare, eager)})
		seeds = append(seeds, bare, strings.Join(groupOfFour().FindAllString(bare, -1), " "))
	}
	// What scripts make of a value before they encode it.
	query := url.QueryEscape(value)
	component := strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(query)
	for _, seed := range append(seeds, query, component, inJSON(value), latin1(value)) {
		forms = append(forms, encodedForms(seed)...)
	}
	seen := map[form]bool{}
	return slices.DeleteFunc(forms, func(f form) bool {
		defer func() { seen[f] = true }()
		return seen[f] || f.text == ""
	})
}

func plainForms(value string, eager bool) (forms []form) {
	joins := joinsOf(value, eager)
	anyCase := joins == "" || (eager && len(value) >= shortestEncoded)
	// A value that looks escaped itself is unescaped with the text around it.
	for _, l := range layersOf(value) {
		if joins == "" && common(l.text) && l.text != value {
			joins = joiners
		}
		for _, text := range []string{l.text, strings.Join(strings.Fields(l.text), " "), latin1(l.text)} {
			if anyCase {
				forms = append(forms, form{text: fold(text), folded: true, joins: joins})
			} else {
				forms = append(forms, form{text: text, joins: joins}, form{text: strings.ReplaceAll(text, " ", "+"), joins: joins})
			}
		}
	}
	if anyCase { // folding knows ASCII alone
		for _, text := range []string{strings.ToLower(value), strings.ToUpper(value)} {
			forms = append(forms, form{text: fold(text), folded: true, joins: joinsOf(value, eager)})
		}
	}
	return forms
}

// joinsOf returns the marks that make a common value part of a longer token, and "" for any other value.
func joinsOf(value string, eager bool) string {
	switch {
	case !common(value):
		return ""
	case len(value) < shortestEncoded:
		return joiners + "/+'’" // random base64 holds such a value between two of its marks
	case eager:
		return "@"
	case len(value) < shortestInBlob || onlyLetters().MatchString(value):
		return joiners + "/"
	}
	return "@"
}

func encodedForms(value string) (forms []form) {
	if len(value) < shortestEncoded {
		return nil
	}
	joins := ""
	if len(value) < shortestInBlob {
		joins = joiners
	}
	forms = append(forms, form{text: hex.EncodeToString([]byte(value)), folded: true, gaps: " :", joins: joins})
	for _, alphabet := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		if joins != "" {
			forms = append(forms, form{text: alphabet.EncodeToString([]byte(value)), joins: joins})
			continue
		}
		// In a blob a value starts at one of three offsets. Only the digits that depend on it alone are certain.
		for offset := range 3 {
			digits := alphabet.EncodeToString(append(make([]byte, offset), value...))
			from, to := (offset*8+5)/6, (offset+len(value))*8/6
			forms = append(forms, form{text: digits[from:to], gaps: "\r\n", lead: min(offset, 1), tail: len(digits) - to})
		}
	}
	return forms
}

// inJSON returns a value as it stands between a JSON string's quotes.
func inJSON(value string) string {
	quoted := words.InJSON(value)
	return quoted[1 : len(quoted)-1]
}

// latin1 returns the bytes that btoa and old forms make of a value, or the value if they cannot.
func latin1(value string) string {
	var bytes []byte
	for _, r := range value {
		if r > unicode.MaxLatin1 {
			return value
		}
		bytes = append(bytes, byte(r)) //nolint:gosec // checked above
	}
	return string(bytes)
}
