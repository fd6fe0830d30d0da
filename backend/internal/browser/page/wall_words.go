package page

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"errand/backend/internal/system/lazy"
)

//go:embed wall_words.txt
var wallWords string

// phrases holds those of each meaning, folded. One in a script that has spaces starts with a space, and ends with one unless it is a stem.
var phrases = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(wallWords) {
		meaning, list, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for phrase := range strings.SplitSeq(list, ",") {
			folded := Fold(phrase)
			if first, _ := utf8.DecodeRuneInString(folded); unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai) {
				all[meaning] = append(all[meaning], folded)
			} else if strings.HasSuffix(strings.TrimSpace(phrase), "*") {
				all[meaning] = append(all[meaning], " "+folded)
			} else {
				all[meaning] = append(all[meaning], " "+folded+" ")
			}
		}
	}
	return all
})

// wording is some texts, each folded, with a space before it and " | " after it.
type wording string

func worded(texts ...string) wording {
	var w strings.Builder
	for _, text := range texts {
		if text != "" {
			w.WriteString(" " + Fold(text) + " | ")
		}
	}
	return wording(w.String())
}

func (w wording) has(meaning string) bool {
	return w != "" && slices.ContainsFunc(phrases()[meaning], func(phrase string) bool { return strings.Contains(string(w), phrase) })
}

// only reports whether it has one meaning and lacks another.
func (w wording) only(meaning, not string) bool { return w.has(meaning) && !w.has(not) }

// starts reports whether one of its texts opens with the meaning. In a script with no spaces the verb may come last.
func (w wording) starts(meaning string) bool {
	for text := range strings.SplitSeq(string(w), "| ") {
		if slices.ContainsFunc(phrases()[meaning], func(phrase string) bool {
			return strings.HasPrefix(text, phrase) || phrase[0] != ' ' && len(text) < 80 && strings.Contains(text, phrase)
		}) {
			return true
		}
	}
	return false
}

// titled reports whether one of its texts has the meaning for its subject, and is no article about it.
func (w wording) titled(meaning string) bool {
	for text := range strings.SplitSeq(string(w), "| ") {
		if t := wording(text); t.has(meaning) && !t.has("about") && (t.starts(meaning) || len(strings.Fields(text)) <= 7) {
			return true
		}
	}
	return false
}

var camel = lazy.Regexp(`(\p{Ll})(\p{Lu})`)

func splitWords(markup string) string { return camel().ReplaceAllString(markup, "$1 $2") }
