// Package goal reads what the user said: its words, and the values and days
// among them. It knows English, and finds only quotes, addresses and numbers in
// other languages. It is pure, and knows nothing of pages' controls.
package goal

import (
	"slices"
	"strings"
	"time"

	"errand/backend/internal/system/lazy"
)

// Goal is a text of the user's, read.
type Goal struct {
	Text   string
	Words  []Word
	Values []Value
	Today  time.Time
}

// looksBack matches a goal whose days, named without a year, are behind us.
var looksBack = lazy.Regexp(`(?i)\b(was|were|did|had|sent|paid|spent|bought|ordered|placed|received|arrived|dated|ago|expenses?|receipt|claim|invoices?|statement)\b`)

// Read reads a text that was said on a day.
func Read(text string, today time.Time) Goal {
	today = time.Date(today.Year(), today.Month(), today.Day(), 0, 0, 0, 0, today.Location())
	return Goal{Text: text, Words: wordsOf(text), Values: ValuesIn(text, today, looksBack().MatchString(text)), Today: today}
}

// Days says which day each date in the text is, where that is not spelt out already.
func (g Goal) Days() string {
	var days []string
	for _, v := range g.Values {
		if day, err := time.Parse(time.DateOnly, v.Plain); err == nil && v.Kind == Date && v.Text != v.Plain {
			days = append(days, v.Text+" = "+day.Format("2006-01-02 (Monday)"))
		}
	}
	return strings.Join(slices.Compact(days), ", ")
}

// ValueAt returns the value that a word is a part of. One in a Message counts as the Message's.
func (g Goal) ValueAt(w Word) (Value, bool) {
	i := slices.IndexFunc(g.Values, func(v Value) bool { return v.Start < w.End && w.Start < v.End })
	if i < 0 {
		return Value{}, false
	}
	return g.Values[i], true
}

// breaks reports whether a sentence, or with commas a part of one, ends between two places.
func (g Goal) breaks(from, to int, commas bool) bool {
	between := g.Text[from:max(from, to)]
	return strings.ContainsAny(between, ".;!?\n") || commas && strings.ContainsAny(between, ",()")
}

// Negated reports whether the word at i stands shortly after "no", "without" or the like.
func (g Goal) Negated(i int) bool {
	const reach = 7
	for j := i - 1; j >= max(0, i-reach) && !g.breaks(g.Words[j].End, g.Words[j+1].Start, true); j-- {
		_, inValue := g.ValueAt(g.Words[j])
		switch term := g.Words[j].Term; {
		case inValue:
		case term == "not", term == "but" && j >= i-2 && slices.ContainsFunc(g.Words[max(0, j-3):j], isAny):
			return true
		case term == "and" || term == "but":
			return false
		}
	}
	return false
}

func isAny(w Word) bool { return slices.Contains([]string{"ani", "anyth", "all", "everyth"}, w.Term) }

// Cue says how closely one of the terms stands by a value, from 0 to 1: shortly before it, or just after.
func (g Goal) Cue(v Value, terms []string) float64 {
	const reach = 5
	first := slices.IndexFunc(g.Words, func(w Word) bool { return w.End > v.Start })
	if first < 0 {
		return 0
	}
	best, found, strong := 0.0, 0, 0
	for j := first - 1; j >= max(0, first-reach) && !g.breaks(g.Words[j].End, g.Words[j+1].Start, j < first-1); j-- {
		w := g.Words[j]
		if counted, _ := g.ValueAt(g.Words[max(0, j-1)]); v.Kind == Number && counted.Kind == Number && counted.End <= w.Start {
			break // in "2 adults and 1 child", the adults have their own number
		}
		if among(terms, w.Term) && (!w.Weak || j == first-1) {
			best, found = max(best, 1-0.25*float64(strong)-0.03*float64(first-1-j)), found+1
		} else if other, ok := g.ValueAt(w); ok && other.Kind != Name && other.Kind != Message {
			break
		} else if !w.Weak {
			strong++
		}
	}
	next := slices.IndexFunc(g.Words, func(w Word) bool { return w.Start >= v.End })
	for j := next; next > 0 && j < min(len(g.Words), next+4) && !g.breaks(g.Words[j-1].End, g.Words[j].Start, true); j++ {
		if w := g.Words[j]; !w.Weak {
			if among(terms, w.Term) && (j == next || slices.Contains([]string{"as", "in", "into", "with", "on"}, g.Words[next].Term)) {
				best, found = max(best, 0.8), found+1
			}
			break
		}
	}
	// "Last name" fits better than "name" alone.
	return best * (0.7 + 0.3*min(1, float64(found)/float64(max(1, len(terms)))))
}

func among(terms []string, term string) bool {
	return slices.ContainsFunc(terms, func(t string) bool { return Akin(t, term) })
}

// Before returns the terms of up to n words that lead up to a value in its sentence, the nearest first.
func (g Goal) Before(v Value, n int) (terms []string) {
	first := slices.IndexFunc(g.Words, func(w Word) bool { return w.End > v.Start })
	for j := first - 1; j >= max(0, first-n) && !g.breaks(g.Words[j].End, g.Words[j+1].Start, false); j-- {
		terms = append(terms, g.Words[j].Term)
	}
	return terms
}

// Following returns the terms of the words that follow the one at i, up to a weak word or a comma.
func (g Goal) Following(i int) (terms []string) {
	for j := i + 1; j < len(g.Words) && !g.Words[j].Weak && !g.breaks(g.Words[j-1].End, g.Words[j].Start, true); j++ {
		terms = append(terms, g.Words[j].Term)
	}
	return terms
}

// After returns the plain words that follow all of a label's terms, as "western" does in "with the genre western".
func (g Goal) After(terms []string) (Value, bool) {
	for i := 0; len(terms) > 0 && i+len(terms) < len(g.Words); i++ {
		if !slices.EqualFunc(g.Words[i:i+len(terms)], terms, func(w Word, t string) bool { return w.Term == t }) {
			continue
		}
		first := i + len(terms)
		stated := strings.ContainsAny(g.Text[g.Words[first-1].End:g.Words[first].Start], ":=")
		if slices.Contains([]string{"is", "of", "as"}, g.Words[first].Term) {
			first, stated = first+1, true
		}
		end := first
		for ; end < len(g.Words) && !g.breaks(g.Words[end-1].End, g.Words[end].Start, true); end++ {
			if _, inValue := g.ValueAt(g.Words[end]); g.Words[end].Weak || inValue {
				break
			}
		}
		if led := i > 0 && slices.Contains([]string{"with", "and"}, g.Words[i-1].Term); end > first && (stated || led) {
			v := Value{Kind: Text, Start: g.Words[first].Start, End: g.Words[end-1].End}
			v.Text, v.Plain = g.Text[v.Start:v.End], g.Text[v.Start:v.End]
			return v, true
		}
	}
	return Value{}, false
}

// Own returns the text without its quotes and its message: what the user asks, apart from what they want said.
func (g Goal) Own() string {
	own := []byte(g.Text)
	for _, v := range g.Values {
		if v.Kind == Message || v.Quoted && strings.Contains(v.Text, " ") {
			copy(own[v.Start:v.End], strings.Repeat("_", v.End-v.Start))
		}
	}
	return string(own)
}
