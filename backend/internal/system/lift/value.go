package lift

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/secret"
)

// cue is a keyword at text[start:end].
type cue struct {
	start, end int
	class      class
}

func (k cue) kind() secret.Kind {
	switch k.class { //nolint:exhaustive // the rest are passwords
	case cardCode:
		return secret.Number
	case code, token:
		return secret.Code
	}
	return secret.Password
}

// unspaced reports whether r is of a script in which a value needs no space to set it apart.
func unspaced(r rune) bool { return r >= 0x2e80 && r < 0x1f000 || unicode.Is(unicode.Thai, r) }

func keywords(text string) (cues []cue) {
	glued := func(edge, beside rune) bool {
		return !unspaced(edge) && !unspaced(beside) && (unicode.IsLetter(beside) || unicode.IsDigit(beside))
	}
	for _, m := range keyword().FindAllStringSubmatchIndex(text, -1) {
		left, _ := utf8.DecodeLastRuneInString(text[:m[0]])
		first, _ := utf8.DecodeRuneInString(text[m[0]:])
		right, _ := utf8.DecodeRuneInString(text[m[1]:])
		if glued(first, left) || glued(first, right) {
			continue
		}
		k := cue{start: m[0], end: m[1]}
		for m[2+2*k.class] < 0 {
			k.class++
		}
		if strings.EqualFold(text[k.start:k.end], "security code") && cardWord().MatchString(text) {
			k.class = cardCode
		}
		cues = append(cues, k)
	}
	return cues
}

// value is a candidate for a secret, at [start:end] of the whole text.
type value struct {
	start, end  int
	text, after string
	quoted      bool
}

// valueAt reads what is quoted at an offset, or else the word there without the sentence's own marks.
func valueAt(text string, at int) value {
	rest := text[at:]
	if q := quoted().FindString(rest); q != "" {
		_, size := utf8.DecodeRuneInString(q)
		inner := q[size : len(q)-size]
		if q[0] != '"' && size > 1 { // « mot de passe »
			inner = strings.TrimSpace(inner)
		}
		start := at + size + strings.Index(q[size:], inner)
		return value{start, start + len(inner), inner, rest[len(q):], true}
	}
	word := rest
	if end := strings.IndexFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || unspaced(r) }); end >= 0 {
		word = rest[:end]
	}
	if n := len(word) - 1; n >= 0 && (strings.IndexByte(".,;", word[n]) >= 0 || (word[n] == '?' && asking().MatchString(text[:at]))) {
		word = word[:n]
	}
	if strings.HasSuffix(word, ")") && strings.Count(text[:at+len(word)], "(") > strings.Count(text[:at+len(word)-1], ")") && !strings.Contains(word, "(") {
		word = word[:len(word)-1]
	}
	if strings.HasPrefix(word, "(") && strings.HasSuffix(word, ")") && len(word) > 2 {
		at, word = at+1, word[1:len(word)-1]
	}
	return value{at, at + len(word), word, text[at+len(word):], false}
}

var (
	plainWord = lazy.Regexp(`^[("“']?(?:\pL[\p{Ll}\p{Lo}\pM]*(?:[-'’/]\p{Ll}+)?|\p{Lu}+|\d{1,3}|[^\pL\d]{0,3})[!?:.)"”']*$`)
	latinWord = lazy.Regexp(`^\p{Latin}[\p{Latin}-]+!*$`)
	someCode  = lazy.Regexp(`^(?:\d[\d -]{2,}\d|[A-Za-z\d-]{6,})$`)
	// addressSoFar matches a text that ends inside a web address.
	addressSoFar = lazy.Regexp(`(?:://|\.[a-z]{2,}/)[!-~]*$`)
	shortCode    = lazy.Regexp(`^\d{3,4}$`)
)

// odd reports whether the value is nothing that a sentence would hold: no word, small number or address.
func (v value) odd() bool {
	return !plainWord().MatchString(v.text) && !anAddress().MatchString(v.text)
}

func (v value) ordinary() bool { return ordinary[strings.ToLower(strings.Trim(v.text, "!?"))] }

// word reports whether the value is a word that could be a password, at the end of its clause.
func (v value) word() bool {
	return latinWord().MatchString(v.text) && !v.ordinary() && clauseEnd().FindStringIndex(v.after)[0] == 0
}

// value returns the secret that the keyword speaks of, if the text gives it.
func (k cue) value(text string) (value, bool) {
	before, after := text[:k.start], text[k.end:]
	inAddress := addressSoFar().MatchString(before)
	if (k.class == loose && !aboutSignIn().MatchString(text)) || (inAddress && !strings.HasPrefix(after, "=")) {
		return value{}, false
	}
	if m := linked().FindStringSubmatchIndex(after); m != nil && (m[2] >= 0 || setting().MatchString(before) || strings.Contains(after[:m[1]], "を")) {
		v := valueAt(text, k.end+m[1])
		if end := strings.IndexAny(v.text, "&#"); end >= 0 && inAddress {
			v = valueAt(text[:v.start+end], v.start) // a parameter of an address
		}
		if v, ok := k.fits(text, v, m[2] >= 0, true); ok {
			return v, true
		}
	}
	if lead := aside().FindString(after); lead != "" && k.class <= password && !strings.Contains(lead, " and ") {
		if v, ok := k.fits(text, valueAt(text, k.end+len(lead)), false, false); ok && !v.quoted && (lead != ", " || afterWith().MatchString(before)) {
			return v, true
		}
	}
	if m := ahead().FindStringSubmatchIndex(before); m != nil {
		if v, ok := k.fits(text, valueAt(text, max(m[2], m[4])), false, m[4] >= 0); ok {
			return v, true
		}
	}
	gap := len(after) - len(strings.TrimLeft(after, " \u00a0"))
	if first, _ := utf8.DecodeRuneInString(text[k.start:]); gap == 0 && !unspaced(first) {
		return value{}, false
	}
	led := afterUser().MatchString(before) || afterUse().MatchString(before) || (afterWith().MatchString(before) && aboutSignIn().MatchString(text)) || k.end-k.start <= len("pwd")
	return k.fits(text, valueAt(text, k.end+gap), false, led)
}

// fits reports whether a value can be what the keyword names, and returns all of it. stated
// is set after "is" or a colon, and led where a plain word may be a password.
func (k cue) fits(text string, v value, stated, led bool) (value, bool) {
	if v.quoted {
		label := aControl().MatchString(v.after) || (!stated && strings.Contains(v.text, " ") && len(keywords(v.text)) > 0)
		return v, !label && (k.class >= phrase || stated || strings.ContainsAny(v.text, "0123456789"))
	}
	extend := func(length int) value {
		return value{v.start, v.start + length, text[v.start : v.start+length], text[v.start+length:], false}
	}
	switch k.class {
	case cardCode:
		return v, shortCode().MatchString(v.text)
	case code:
		if group := grouped().FindString(text[v.start:]); group != "" {
			v = extend(len(group))
		}
		v = extend(len(strings.TrimRight(v.text, "!?")))
		postcode := len(v.text) == 6 && strings.HasPrefix(strings.ToLower(text[k.start:]), "pin") && postal().MatchString(text) // in India
		return v, someCode().MatchString(v.text) && strings.ContainsAny(v.text, "0123456789") && !postcode
	case token:
		return v, len(v.text) >= 8 && (v.odd() || (stated && !plainWord().MatchString(v.text)))
	case phrase, password:
		clause := extend(clauseEnd().FindStringIndex(text[v.start:])[0])
		all := strings.Fields(clause.text)
		if len(all) >= 3 && (stated || k.class == phrase) && !v.odd() && latinWord().MatchString(strings.Join(all, "")) && !slices.ContainsFunc(all[1:], func(w string) bool { return ordinary[w] }) && (!v.ordinary() || len(v.text) > 4) {
			return clause, true
		}
	case loose:
	}
	if (stated || (led && k.class != loose)) && v.text != "" && !strings.Contains(v.text, "://") && (!plainWord().MatchString(v.text) || shortCode().MatchString(v.text)) {
		return v, true
	}
	return v, v.odd() || (led && v.word() && (k.class != loose || stated || afterUser().MatchString(text[:k.start])))
}
