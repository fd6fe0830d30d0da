package suggest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// Takes is what a field is for, as far as its type and label tell.
type Takes string

// What a field may be for. The others are named after the goal.Kind that they take.
const (
	anything  Takes = ""
	firstName Takes = "first name"
	lastName  Takes = "last name"
	wholeName Takes = "name"
	city      Takes = "city"
	postcode  Takes = "postcode"
	FreeText  Takes = Takes(goal.Message)
	Search    Takes = "search"
)

// TakesOf says what a field that takes text is for.
func TakesOf(c *page.Control) Takes {
	label := c.Name
	switch has := func(words ...string) bool { return goal.Mentions(label, words...) }; {
	case c.Is("secret"):
		return Takes(goal.Secret)
	case c.Widget == page.File:
		return Takes(goal.File)
	case isSearch(c):
		return Search
	case c.Type == "textarea" && !has("address") || c.Widget == page.Editor || has("message"):
		return FreeText
	case c.Type == "email" || has("email"):
		return Takes(goal.Email)
	case c.Type == "tel" || has("phone"):
		return Takes(goal.Phone)
	case c.Type == "date" || has("date", "birth", "depart", "return", "day") && c.Type != "number" || datePattern().MatchString(c.Placeholder):
		return Takes(goal.Date)
	case c.Type == "time" || has("time"):
		return Takes(goal.Time)
	case has("amount", "price", "total"):
		return Takes(goal.Money)
	case has("postcode"):
		return postcode
	case c.Type == "number" || c.Role == "slider" || c.Role == "spinbutton" || has("quantity", "people") && !has("name"):
		return Takes(goal.Number)
	case c.Type == "url":
		return Takes(goal.URL)
	case has("first name"):
		return firstName
	case has("last name"):
		return lastName
	case has("name") && !has("company", "pet", "file", "project", "product"):
		return wholeName
	case has("address") && !has("2"):
		return Takes(goal.Street)
	case has("city"):
		return city
	case has("code", "number", "reference", "coupon"):
		return Takes(goal.Code)
	}
	return anything
}

var (
	datePattern = lazy.Regexp(`(?i)\b(dd|yyyy)\b`)
	spansTime   = lazy.Regexp(`(?i)^[ -]?(o['’]?clock|min(ute)?|hour|night|day|week|month)s?\b`)
	personal    = lazy.Regexp(`^\p{Lu}\D+ \p{Lu}\S+$`)
)

// takes is TakesOf, but passes over a label that only repeats the goal.
func (l look) takes(c *page.Control) Takes {
	plain := *c
	plain.Name = l.labelOf(c)
	return TakesOf(&plain)
}

// taken reports whether a name has served already: to choose an option, to open a page, or to say which of its values is meant.
func (l look) taken(v goal.Value, chosen []pairing) bool {
	return (v.Kind == goal.Name || v.Kind == goal.Text) && (v.Start == l.opened || l.isKey(v.Text) || l.settled[v.Start] && !l.typed[page.Fold(v.Text)] ||
		slices.ContainsFunc(chosen, func(p pairing) bool { return l.stands(v, page.Fold(p.value)) }))
}

// isButton reports whether the user said to press a value, and not to type it.
func (l look) isButton(v goal.Value) bool {
	return slices.ContainsFunc(l.Goal.Before(v, 1), func(t string) bool { return t == "press" || t == "hit" || t == "click" || t == "tap" })
}

// counts reports whether a number says how many of the subject are wanted: "2 of the Aurora kettle".
func (l look) counts(v goal.Value) bool {
	if v.Kind != goal.Number || !l.subject.found {
		return false
	}
	return v.End <= l.subject.Start && l.subject.Start-v.End < 24 && !strings.ContainsAny(l.Goal.Text[v.End:l.subject.Start], ",;.\n")
}

// countsFor reports whether a number that does not name a field is yet the count that it asks for: "a table for 4".
func (l look) countsFor(g goal.Goal, f form.Field, v goal.Value) bool {
	label := l.labelOf(f.Control)
	if f.Radios != nil {
		label = f.Label()
	}
	if !l.says(label, "people") {
		return l.says(label, "quantity") && l.counts(v)
	}
	numbers := where(g.Values, func(n goal.Value) bool { return n.Kind == goal.Number && !isArticle(n) })
	if len(numbers) > 1 {
		numbers = where(numbers, func(n goal.Value) bool {
			return slices.Equal(g.Before(n, 1), []string{"for"}) && !spansTime().MatchString(g.Text[n.End:])
		})
	}
	return len(numbers) == 1 && numbers[0] == v && !spansTime().MatchString(g.Text[v.End:])
}

// likely is the score from which a value is paired with a field.
const likely = 2

// pairing is a value for a field.
type pairing struct {
	form.Field
	value string
	score float64
	// from is where in the goal the value starts, or -1.
	from int
}

// suits scores a value for a field by its looks alone. Below zero, it does not suit at all.
func suits(g goal.Goal, takes Takes, i int) float64 {
	v := g.Values[i]
	afterStreet := func(back int) bool {
		return i >= back && g.Values[i-back].Kind == goal.Street && v.Start-g.Values[i-back].End < 24*back
	}
	isName := v.Kind == goal.Name || v.Kind == goal.Text
	switch {
	case takes == Takes(v.Kind) && (v.Kind == goal.Number || v.Kind == goal.Code):
		return 1.5
	case takes == wholeName || takes == firstName || takes == lastName:
		if !isName || afterStreet(1) {
			return -1
		} else if strings.Contains(v.Text, " ") && personal().MatchString(v.Text) {
			return 2 + g.Cue(v, []string{"as", "for", "im", "am", "to", "name", "under"}) + oneIf(i+1 < len(g.Values) && isContact(g.Values[i+1].Kind))
		}
		return 0.5
	case takes == Takes(v.Kind), takes == city && isName && afterStreet(1):
		return 3
	case takes == postcode && (v.Kind == goal.Number || v.Kind == goal.Code):
		return 3 * oneIf(len(v.Text) > 3 && (afterStreet(1) || afterStreet(2) || afterStreet(3)))
	case takes == FreeText && v.Quoted && v.Kind != goal.Secret:
		return 1 + 1.2*oneIf(strings.Count(v.Text, " ") > 2)
	case takes == Takes(goal.Money) && v.Kind == goal.Number, takes == Takes(goal.Code) && v.Kind == goal.Number && len(v.Text) > 3:
		return 0.5
	case v.Kind == goal.Secret || v.Kind == goal.Message || v.Kind == goal.File || v.Kind == goal.Ordinal || takes == Takes(goal.Secret):
		return -1
	case takes == anything || takes == Search || takes == city && isName || v.Kind == goal.Text && takes != Takes(goal.Date):
		return 0.2 + 0.3*oneIf(v.Quoted)
	}
	return -1
}

// shaped returns the part of a value that a field takes, in the form that fill wants.
func shaped(v goal.Value, takes Takes) string {
	first, last, both := strings.Cut(v.Text, " ")
	switch {
	case takes == firstName && both:
		return first
	case takes == lastName && both:
		return last
	case takes == Takes(v.Kind) || v.Kind == goal.Number:
		return cmp.Or(v.Plain, v.Text)
	}
	return v.Text
}

// pairTexts gives each field that takes text the value that suits it best, of those that no choice has taken.
func (l look) pairTexts(fields []form.Field, chosen []pairing) []pairing {
	var all []pairing
	for _, f := range fields {
		takes, terms := l.takes(f.Control), l.termsOf(l.labelOf(f.Control))
		for i, v := range l.Goal.Values {
			if score := suits(l.Goal, takes, i); score >= 0 && !l.refused(v) && (!l.within(v) || v.Kind == goal.Code) && (!isArticle(v) || takes == Takes(goal.Number) && l.Goal.Cue(v, terms) > 0) && !l.isButton(v) && !l.taken(v, chosen) {
				cue := max(l.Goal.Cue(v, terms), oneIf(l.countsFor(l.Goal, f, v) && (takes == Takes(goal.Number) || !l.says(f.Label(), "people"))))
				score += likely * oneIf(v.Kind == goal.Email && slices.Equal(terms, []string{"to"}))
				score += 3*cue - 1.5*oneIf(cue == 0 && l.used(v) && !isContact(v.Kind))
				if v.Kind == goal.Date && v.Plain == "" {
					v.Plain = goal.InOrder(v.Text, slices.Contains([]string{"", "en", "en-us"}, strings.ToLower(f.Frame.Lang)))
				}
				all = append(all, pairing{f, shaped(v, takes), score, v.Start})
			}
		}
		if v, ok := l.Goal.After(terms); ok && (takes == anything || takes == FreeText) {
			all = append(all, pairing{f, v.Text, likely, v.Start})
		}
	}
	slices.SortStableFunc(all, func(a, b pairing) int { return cmp.Compare(b.score, a.score) })
	var pairs []pairing
	free := func(p pairing) bool {
		return !slices.ContainsFunc(pairs, func(o pairing) bool { return o.ID == p.ID || o.from == p.from && !l.shares(o, p) })
	}
	for _, p := range all {
		if p.score >= likely && free(p) {
			pairs = append(pairs, p)
		}
	}
	// One field and one marked value that are left over belong together.
	left := where(all, func(p pairing) bool {
		return p.score > 0.2*oneIf(len(fields) > len(pairs)+1 || !l.asksToType() && len(pairs) == 0) && free(p) && !l.isLabel(p.value) && !l.typed[page.Fold(p.value)]
	})
	optional := func(p pairing) bool {
		return !p.Needed() && slices.ContainsFunc(fields, form.Field.Needed) || p.Holds() != ""
	}
	if len(left) == 1 && !optional(left[0]) && (len(fields) == len(pairs)+1 || left[0].score >= 1 || left[0].Needed() && left[0].score >= 0.5) && (l.takes(left[0].Control) != Takes(goal.Code) || !l.subject.found || left[0].from != l.subject.Start || l.acted.Tool == "") && !l.says(left[0].Name, "quantity") {
		pairs = append(pairs, left[0])
	}
	return pairs
}

// shares reports whether two fields may take from one value: the parts of a name, or a value and its repetition.
func (l look) shares(a, b pairing) bool {
	again := func(p pairing) bool { return goal.Mentions(p.Name, "confirm", "repeat", "again", "verify", "retype") }
	parts := []Takes{TakesOf(a.Control), TakesOf(b.Control)}
	return parts[0] == parts[1] && (again(a) || again(b)) || slices.Contains(parts, firstName) && slices.Contains(parts, lastName)
}

// isLabel reports whether a text is what the page calls a control or an option.
func (l look) isLabel(text string) bool {
	return slices.ContainsFunc(l.page.Controls, func(c *page.Control) bool {
		return strings.EqualFold(c.Name, text) || slices.ContainsFunc(c.Options, func(o page.Option) bool { return strings.EqualFold(o.Label, text) })
	})
}

// Unsure reports whether a reply only says that the user has no answer.
func Unsure(reply string) bool { return unsure().MatchString(reply) }

var unsure = lazy.Regexp(`(?i)^\W*$|\b(don['’]?t (know|mind|care)|do not (know|mind|care)|no (idea|preference)|nothing (more )?to add|up to you|you (decide|choose|pick)|whatever|not sure)\b`)

// replied returns what the user answered when asked about a field, or "".
func (l look) replied(f form.Field, replies []Reply) string {
	for _, r := range slices.Backward(replies) {
		if Unsure(r.Text) || !r.about(f) {
			continue
		}
		said := goal.Read(" "+r.Text, l.Goal.Today)
		if choices := f.Choices(); choices != nil {
			if at, _ := page.Pick(choices, r.Text); at >= 0 {
				return choices[at]
			}
			choice, _ := l.chosen(said, f)
			return choice
		}
		takes := TakesOf(f.Control)
		if at := slices.IndexFunc(said.Values, func(v goal.Value) bool { return takes == Takes(v.Kind) && takes != wholeName }); at >= 0 {
			return shaped(said.Values[at], takes)
		}
		return r.Text
	}
	return ""
}

// SameValue reports whether a text starts with a value, however each is written.
func SameValue(v goal.Value, text string, today time.Time) bool {
	in := goal.ValuesIn(text, today, false)
	return v.Plain != "" && len(in) > 0 && in[0].Plain == v.Plain
}
