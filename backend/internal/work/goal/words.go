package goal

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/kljensen/snowball/english"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

//go:embed english.txt
var lexiconFile string

// longestPhrase is the most words of a phrase in the lexicon.
const longestPhrase = 3

type lexicon struct {
	weak map[string]bool
	// same maps the stems of a phrase to the term that stands for it.
	same map[string]string
}

var known = sync.OnceValue(func() lexicon {
	l := lexicon{map[string]bool{}, map[string]string{}}
	for line := range strings.Lines(lexiconFile) {
		if weak, ok := strings.CutPrefix(line, "weak:"); ok {
			for word := range strings.FieldsSeq(weak) {
				l.weak[word] = true
			}
		} else if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			phrases := strings.Split(line, ", ")
			for _, phrase := range phrases {
				l.same[strings.Join(stems(strings.Fields(phrase)), " ")] = strings.ReplaceAll(phrases[0], " ", "")
			}
		}
	}
	return l
})

func stems(words []string) []string {
	out := make([]string, len(words))
	for i, word := range words {
		out[i] = english.Stem(word, true)
	}
	return out
}

// Word is a word of a text, or a phrase that means one thing, such as "sign in".
type Word struct {
	// Term is the same for all the forms of a word, and for words that mean the same.
	Term string
	// Weak marks a word such as "the".
	Weak bool
	// Start and End are its place in the text, in bytes.
	Start, End int
}

var aWord = lazy.Regexp(`\p{N}+(?:[.,]\p{N}+)+|[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?`)

func wordsOf(text string) []Word {
	places := aWord().FindAllStringIndex(text, -1)
	folded := make([]string, len(places))
	for i, at := range places {
		folded[i] = page.Fold(text[at[0]:at[1]])
	}
	stemmed, l := stems(folded), known()
	var words []Word
	for i := 0; i < len(places); {
		w, n := Word{Term: stemmed[i], Weak: l.weak[folded[i]], Start: places[i][0]}, 1
		for size := min(longestPhrase, len(places)-i); size > 0; size-- {
			if term, ok := l.same[strings.Join(stemmed[i:i+size], " ")]; ok && !strings.ContainsAny(text[w.Start:places[i+size-1][1]], ",.;") {
				w.Term, w.Weak, n = term, w.Weak && size == 1, size
				break
			}
		}
		// A verb's particle may end its clause: "pass that mail on".
		for j := i + 2; n == 1 && j < min(len(places), i+5); j++ {
			if term, ok := l.same[stemmed[i]+" "+stemmed[j]]; ok && l.weak[folded[j]] && (j+1 == len(places) || l.weak[folded[j+1]]) {
				w.Term = term
			}
		}
		i += n
		w.End = places[i-1][1]
		words = append(words, w)
	}
	return words
}

// Terms returns the terms of a text's words, each once and without the weak ones, unless it has no others.
func Terms(text string) []string {
	strong, weak := sorted(text)
	if len(strong) == 0 {
		return weak
	}
	return strong
}

// Akin reports whether two terms are the same, or one is the root of the other, as "fold" is of "foldabl".
func Akin(a, b string) bool {
	const root, ending = 4, 3
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || len(a) >= root && len(b)-len(a) <= ending && strings.HasPrefix(b, a)
}

// Weak reports whether a text has no word that could tell one control from another.
func Weak(text string) bool {
	strong, _ := sorted(text)
	return len(strong) == 0
}

func sorted(text string) (strong, weak []string) {
	for _, w := range wordsOf(text) {
		list := &strong
		if w.Weak {
			list = &weak
		}
		if !slices.Contains(*list, w.Term) {
			*list = append(*list, w.Term)
		}
	}
	return strong, weak
}

// Mentions reports whether a text holds any of some words, in any form or by a word that means the same.
func Mentions(text string, words ...string) bool {
	have := wordsOf(text)
	return slices.ContainsFunc(words, func(word string) bool {
		want := wordsOf(word)
		for i := 0; i+len(want) <= len(have); i++ {
			if slices.EqualFunc(have[i:i+len(want)], want, func(a, b Word) bool { return a.Term == b.Term }) {
				return true
			}
		}
		return false
	})
}
