package words

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Marks of punctuation that the grammar needs stay in a folded text, as words of their own.
const (
	pause = ","
	and   = "&"
)

func pairs(s string) map[rune]rune {
	m := map[rune]rune{}
	for pair := range strings.FieldsSeq(s) {
		runes := []rune(pair)
		m[runes[0]] = runes[1]
	}
	return m
}

var (
	// plainer holds the letters that have a plainer spelling which Unicode does not give.
	plainer = sync.OnceValue(func() map[rune]rune { return pairs("ıi łl đd øo ةه ىي ँं") })
	// latinTwin holds the Cyrillic and Greek letters that look like a Latin one.
	latinTwin = sync.OnceValue(func() map[rune]rune {
		return pairs("аa сc ԁd еe һh іi јj кk ӏl мm оo рp ԛq ѕs тt уy хx ԝw Аa Вb Сc Еe Нh Іi Јj Кk Мm Оo Рp Ѕs Тt Уy Хx " +
			"αa εe ιi κk νv οo ρp τt υu χx Αa Βb Εe Ζz Ηh Ιi Κk Μm Νn Οo Ρp Τt Υy Χx")
	})
	cyrillicTwin = sync.OnceValue(func() map[rune]rune { return pairs("aа bв cс eе hн kк mм oо pр tт xх yу") })
)

// fold reduces a text to its words, in lower case, without accents, and with
// one space between them. In a script that is written without spaces each
// character is a word, so that one way of matching phrases serves all languages.
func fold(s string) string {
	if !isASCII(s) {
		s = norm.NFC.String(strings.Map(dropUnspoken, norm.NFKD.String(s)))
	}
	out := make([]byte, 0, len(s)+8)
	add := func(word string) {
		if word != "" {
			out = append(append(out, word...), ' ')
		}
	}
	start, digits := 0, false
	for i, r := range s {
		letter, digit := unicode.IsLetter(r) || unicode.IsMark(r), unicode.IsDigit(r)
		alone := letter && unspaced(r)
		if letter && !alone || digit {
			if digit != digits {
				add(foldWord(s[start:i]))
				start, digits = i, digit
			}
			continue
		}
		if (r == '\'' || r == '’') && strings.HasPrefix(s[i+utf8.RuneLen(r):], "t") {
			continue // "don't" is one word, and "l'achat" two
		}
		add(foldWord(s[start:i]))
		_, size := utf8.DecodeRuneInString(s[i:])
		start = i + size
		switch {
		case alone:
			add(s[i:start])
		case r == '&':
			add(and)
		case strings.ContainsRune(",;:|·•–—、。،(", r), strings.ContainsRune(".-!", r) && strings.HasPrefix(s[start:], " "):
			add(pause)
		}
	}
	add(foldWord(s[start:]))
	return strings.Trim(string(out), pause+" ")
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// dropUnspoken drops accents, vowel points and what draws nothing.
func dropUnspoken(r rune) rune {
	const tatweel, nukta = 0x640, 0x93c
	if r >= 0x300 && r <= 0x36f || r >= 0x64b && r <= 0x65f || r == tatweel || r == nukta ||
		r >= 0xad && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		return -1
	}
	return r
}

func unspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func foldWord(word string) string {
	if isASCII(word) {
		return strings.ReplaceAll(strings.ToLower(word), "'", "")
	}
	twins := twinsFor(word)
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		if twin, ok := twins[r]; ok {
			return twin
		}
		r = unicode.ToLower(r)
		if twin, ok := twins[r]; ok {
			return twin
		}
		if plain, ok := plainer()[r]; ok {
			return plain
		}
		if r == '\'' || r == '’' {
			return -1
		}
		return r
	}, word), "ß", "ss")
}

// twinsFor returns the letters that bring a word of mixed scripts back to the one that it looks like.
func twinsFor(word string) map[rune]rune {
	var latin, cyrillic bool
	for _, r := range word {
		_, hasTwin := latinTwin()[r]
		latin = latin || r < utf8.RuneSelf
		cyrillic = cyrillic || !hasTwin && unicode.Is(unicode.Cyrillic, r)
	}
	switch {
	case !latin:
		return nil
	case cyrillic:
		return cyrillicTwin()
	}
	return latinTwin()
}

func asLatin(word string) string {
	return strings.Map(func(r rune) rune { return cmp.Or(latinTwin()[r], r) }, word)
}

// splitCamel puts a space between the words of "deleteAccount" or "getHTMLPage".
func splitCamel(s string) string {
	upper := func(i int) bool { return s[i] >= 'A' && s[i] <= 'Z' }
	lower := func(i int) bool { return i < len(s) && s[i] >= 'a' && s[i] <= 'z' }
	out := make([]byte, 0, len(s)+4)
	for i := range len(s) {
		if i > 0 && upper(i) && (lower(i-1) || upper(i-1) && lower(i+1)) {
			out = append(out, ' ')
		}
		out = append(out, s[i])
	}
	return string(out)
}
