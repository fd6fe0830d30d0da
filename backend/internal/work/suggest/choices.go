package suggest

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// places returns where a term stands in what the user asks, outside any message and address.
func places(g goal.Goal, term string) (at []int) {
	for i, w := range g.Words {
		if w.Term == term {
			if v, ok := g.ValueAt(w); !ok || isWording(v) {
				at = append(at, i)
			}
		}
	}
	return at
}

// isWording reports whether a value's words may name something on a page.
func isWording(v goal.Value) bool {
	return slices.Contains([]goal.Kind{goal.Text, goal.Name, goal.Code, goal.Number, goal.Money, goal.File}, v.Kind)
}

func wants(g goal.Goal, term string) bool {
	return slices.ContainsFunc(places(g, term), func(i int) bool { return !g.Negated(i) })
}

// chosen returns the one option of a field that a text names, and how sure that is.
func (l look) chosen(g goal.Goal, f form.Field) (string, float64) {
	choices := f.Choices()
	shared := map[string]int{}
	for _, choice := range choices {
		for _, term := range l.termsOf(choice) {
			shared[term]++
		}
	}
	var top string
	var most, next float64
	for _, choice := range choices {
		score := max(l.byValue(g, f, choice), l.byPrice(f, choice))
		if score == 0 {
			score = l.byWords(g, f, choice, shared)
		}
		if score > most {
			top, most, next = choice, score, most
		} else if choice != top {
			next = max(next, score)
		}
	}
	if most < likely || most == next {
		return "", 0
	}
	return top, most
}

// byValue scores an option that is a number, a day or a time.
func (l look) byValue(g goal.Goal, f form.Field, choice string) (score float64) {
	offered := goal.ValuesIn(choice, g.Today, false)
	if len(offered) == 0 || !strings.HasPrefix(choice, offered[0].Text) {
		return 0
	}
	o := offered[0]
	for _, v := range g.Values {
		if v.Kind != o.Kind || v.Plain != o.Plain || v.Plain == "" || v.Kind == goal.Name {
			continue
		}
		cue := g.Cue(v, slices.Concat(l.termsOf(f.Label()), where(l.termsOf(choice), func(t string) bool { return t != o.Plain })))
		switch {
		case v.Kind != goal.Number:
			score = max(score, 3+cue)
		case cue > 0:
			score = max(score, likely+cue)
		case l.countsFor(g, f, v):
			score = likely
		}
	}
	return score
}

// byPrice scores the option that "the cheapest delivery" means.
func (l look) byPrice(f form.Field, choice string) float64 {
	price, priced := l.measure("cheapest", choice)
	if !priced || math.IsNaN(price) {
		return 0
	}
	asked := slices.ContainsFunc(places(l.Goal, "cheapest"), func(i int) bool { return l.says(f.Label(), l.Goal.Following(i)...) })
	return oneIf(asked) * (2*likely + 1/(1+price))
}

// elsewhere returns the option that opens the fields for an address of the goal's that no option holds, or "".
func (l look) elsewhere(f form.Field) string {
	if slices.ContainsFunc(l.unaccounted(nil), func(v goal.Value) bool { return v.Kind == goal.Street }) {
		choice, _ := best(f.Choices(), func(c string) float64 {
			return oneIf(goal.Mentions(c, "different", "another", "other", "new", "someone else") && goal.Mentions(f.Label()+" "+c, "address"))
		})
		return choice
	}
	return ""
}

// byWords scores an option by those of its words that tell it from the others.
func (l look) byWords(g goal.Goal, f form.Field, choice string, shared map[string]int) float64 {
	if _, err := strconv.ParseFloat(choice, 64); err == nil {
		return 0
	}
	head, _, _ := strings.Cut(strings.NewReplacer(" (", ",", " - ", ",", " – ", ",", " — ", ",", " · ", ",").Replace(choice), ",")
	var found, all float64
	for _, term := range l.termsOf(head) {
		if _, err := strconv.ParseFloat(term, 64); err == nil && !page.HasWords(page.Fold(g.Text), page.Fold(head)) {
			continue
		}
		weight := 1 / float64(shared[term])
		all, found = all+weight, found+weight*oneIf(wants(g, term) && (l.echoes(f.Label()) || !slices.Contains(l.termsOf(f.Label()), term)))
	}
	if found < 0.45 || found < all/2 {
		// What follows the name may be meant: "Express, next business day".
		rest := where(l.termsOf(choice[min(len(choice), len(head)):]), func(t string) bool { return wants(g, t) && !isCount().MatchString(t) })
		return likely * oneIf(len(rest) > 1 && slices.ContainsFunc(rest, func(t string) bool { return shared[t] == 1 }))
	}
	// A size such as "M" has to be said of this very field.
	if len(head) < 3 && !page.HasWords(page.Fold(g.Text), page.Fold(f.Label()+" "+head)) && !slices.ContainsFunc(g.Values, func(v goal.Value) bool { return v.Text == head }) {
		return 0
	}
	return likely + l.pointsAt(g, f, head) + found/all + 0.1*found + oneIf(page.HasWords(page.Fold(g.Text), page.Fold(head)))
}

// pointsAt returns 1 if an option follows the "from" or "to" that its field's label starts with, and -1 if it follows the other.
func (l look) pointsAt(g goal.Goal, f form.Field, option string) (score float64) {
	way, _, _ := strings.Cut(page.Fold(f.Label()), " ")
	for _, i := range places(g, append(l.termsOf(option), "")[0]) {
		for _, w := range g.Words[max(0, i-2):i] {
			if (way == "from" || way == "to") && (w.Term == "from" || w.Term == "to") {
				score = 2*oneIf(w.Term == way) - 1
			}
		}
	}
	return score
}

// ticked returns "true" or "false" for a box that the goal speaks of, and else "".
func (l look) ticked(f form.Field) string {
	g, terms := l.Goal, where(l.termsOf(f.Name), func(t string) bool { return !isCount().MatchString(t) })
	if goal.Weak(f.Name) || l.echoes(f.Name) {
		return map[bool]string{true: "true"}[l.named(f.Control) == 1]
	}
	var wanted, refused int
	for _, term := range terms {
		if wants(g, term) || slices.ContainsFunc(g.Words, func(w goal.Word) bool { return len(terms) == 1 && goal.Akin(w.Term, term) && wants(g, w.Term) }) {
			wanted += int(oneIf(!l.says(l.headings, term)))
		} else if len(places(g, term)) > 0 {
			refused++
		}
	}
	switch {
	case refused > 0 && (refused >= wanted || f.Is("checked")):
		return "false"
	case wanted > 0 && (3*wanted >= 2*len(terms) || len(terms) == 2 && l.superlative() != "") && f.Row == "" && !selectsRow().MatchString(f.Name) && (!l.subject.found || !page.HasWords(page.Fold(l.subject.Text), page.Fold(f.Name)) || l.is(f.Control, l.subject.Value) > 0):
		return "true"
	}
	return ""
}

var selectsRow = lazy.Regexp(`(?i)^select\b`)

// isCount matches the number of results that a filter shows beside its name.
var isCount = lazy.Regexp(`^\d{1,3}$`)
