package suggest

import (
	"math"
	"slices"
	"strings"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
	"errand/backend/internal/work/goal"
)

// weights says how much each term of the goal counts. Those of a name or a quote count most.
func (l look) weights() map[string]float64 {
	weights := map[string]float64{}
	for i, w := range l.Goal.Words {
		v, inValue := l.Goal.ValueAt(w)
		if w.Weak && !v.Quoted || l.Goal.Negated(i) || inValue && !isWording(v) || w.Term == "not" {
			continue
		}
		weights[w.Term] = max(weights[w.Term], 1+0.5*oneIf(inValue && v.Kind != goal.Number))
	}
	return weights
}

// rarity gives each term 1 if it stands in one of some texts, and less the more of them hold it.
func rarity(texts [][]string) func(string) float64 {
	count := map[string]int{}
	for _, terms := range texts {
		for _, term := range terms {
			count[term]++
		}
	}
	return func(term string) float64 { return 1 / (1 + 0.4*math.Log(float64(max(1, count[term])))) }
}

// clickable reports whether a click on a control could bring something new.
func (l look) clickable(c *page.Control) bool {
	return !c.IsField() && c.Role != "region" && c.Name != "" && l.pressed[meaning(l.page, c)] == 0 &&
		!c.Is("selected") && !c.Is("expanded") && (!c.Leads() || c.Href != l.page.URL)
}

// acts reports whether a control does something, and does not only lead somewhere.
func acts(c *page.Control) bool {
	return c.Is("submit") || len(c.Name) < 40 && (words.Acts(c.Role, c.Name) || !c.Leads() && deeds().MatchString(c.Name))
}

var deeds = lazy.Regexp(`(?i)^\W*(add|cancel|renew|archive|star|reply|forward|compose|download|return|edit|mark|like|share|follow|mute|block|report|close|trash)\b`)

// named returns the share of a control's words that stand in the goal.
func (l look) named(c *page.Control) float64 {
	terms := where(l.termsOf(c.Name), func(t string) bool { return !isCount().MatchString(t) })
	if goal.Weak(c.Name) {
		return oneIf(slices.ContainsFunc(l.Goal.Values, func(v goal.Value) bool { return page.Fold(v.Text) == page.Fold(c.Name) }))
	}
	return float64(len(where(terms, func(t string) bool { return wants(l.Goal, t) }))) / float64(max(1, len(terms)))
}

// row returns the folded text of a control and of the row that it is in.
func (l look) row(c *page.Control) string {
	if l.page.Aside(c) {
		return page.Fold(c.Name)
	}
	return strings.Replace(page.Fold(c.Name+" "+l.page.Around(c)), page.Fold(l.Goal.Text), "", 1)
}

// is returns 2 if a control's name is a value letter for letter, 1 if it is so but for case and marks, and else 0.
func (l look) is(c *page.Control, v goal.Value) float64 {
	if isMoment(v) {
		in := goal.ValuesIn(c.Name, l.Goal.Today, false)
		return oneIf(len(in) == 1 && in[0].Kind == v.Kind && v.Plain != "" && momentOf(in[0]) == momentOf(v))
	}
	return oneIf(c.Name == v.Text) + oneIf(page.Fold(c.Name) == page.Fold(v.Text) || c.Leads() && page.Fold(c.Name)+"s" == page.Fold(v.Text))
}

// openSubject suggests the link that is called just what the run is after.
func (l look) openSubject() *Suggestion {
	if !l.subject.found || l.subject.here {
		return nil
	}
	link, _ := best(l.controls, func(c *page.Control) float64 {
		return l.is(c, l.subject.Value) * oneIf(c.Leads() && c.Row == "" && l.clickable(c) && !acts(c))
	})
	return clickOn(link)
}

// clickNamed suggests the control that is called what the first value is that no step has used.
func (l look) clickNamed() *Suggestion {
	for _, v := range l.Goal.Values {
		if drags().MatchString(l.Goal.Own()) || l.used(v) && !v.Quoted || l.typed[page.Fold(v.Text)] || l.clicked[v.Start] || l.within(v) || l.refused(v) || !isWording(v) && !isMoment(v) || v.Kind == goal.Number {
			continue
		}
		c, _ := best(l.page.Controls, func(c *page.Control) float64 {
			return l.is(c, v) * oneIf(!c.IsField()) * (1 + oneIf(l.subject.found && c.Row != "" && l.stands(l.subject.Value, l.row(c))))
		})
		switch {
		case c == nil:
		case c.Is("disabled") && isMoment(v):
			summary := v.Text + " is not available: the page says " + page.Quote(c.Name) + "."
			return suggestion("finish with done false "+page.Quote(summary), "finish", args{"done": false, "summary": summary, "evidence": c.Name})
		case !slices.Contains(l.controls, c), l.pressed[meaning(l.page, c)] > 0, l.waitsForValues(c):
		case l.subject.found && l.subject.Start < v.Start && (!l.subject.shown || c.Row != "" && !l.stands(l.subject.Value, l.row(c))):
		default:
			return clickOn(c)
		}
	}
	return nil
}

var drags = lazy.Regexp(`(?i)\bdrag\b`)

// drag suggests dragging the subject onto the control, or to the place, that the goal names next.
func (l look) drag() *Suggestion {
	if !l.subject.found || !drags().MatchString(l.Goal.Own()) || l.acted.Tool != "" {
		return nil
	}
	item, _ := best(l.controls, func(c *page.Control) float64 { return l.is(c, l.subject.Value) * oneIf(c.Is("draggable")) })
	to := where(l.Goal.Values, func(v goal.Value) bool { return v.Start > l.subject.Start })
	if item == nil || len(to) != 1 {
		return nil
	}
	return suggestion("act drag "+page.Quote(item.Name)+" to "+page.Quote(to[0].Plain), "act", args{"controlId": item.ID, "op": "drag", "value": to[0].Plain})
}

// waitsForValues reports whether a button sends fields that the run has yet to fill.
func (l look) waitsForValues(button *page.Control) bool {
	if !button.Is("submit") && !goesOn().MatchString(button.Name) && !words.Searches(button.Name) {
		return false
	}
	fields := l.page.Companions(button)
	if slices.ContainsFunc(fields, func(c *page.Control) bool { return c.Is("required") && c.Value == "" && !c.Toggles() }) {
		return true
	}
	touched := slices.ContainsFunc(fields, func(c *page.Control) bool { return l.filled[c.ID] })
	return !touched && len(l.Goal.Values) != 1 && l.sends == 0 && len(fields) > 0 && !l.subject.here && !l.picked ||
		!touched && slices.ContainsFunc(fields, isSearch) || !touched && len(fields) > 0 && l.acted.Tool == "" && !l.quotes(button)
}

func (l look) quotes(c *page.Control) bool {
	return slices.ContainsFunc(l.Goal.Values, func(v goal.Value) bool { return v.Quoted && l.is(c, v) > 0 })
}

// deed suggests the control that does what the goal asks, for the subject: in its row, or on its own page.
func (l look) deed() *Suggestion {
	rows := l.rows()
	top, _ := best(l.controls, func(c *page.Control) float64 {
		named := l.named(c)
		if caption := l.page.Caption(c); caption != "" && !acts(c) && !l.echoes(caption) {
			named = l.named(&page.Control{Name: caption}) * oneIf(l.subject.here)
		} else if !acts(c) {
			return 0
		}
		inList := c.Row != "" || len(rows) > 0 && l.page.Around(c) != "" && !l.subject.here && !l.picked
		switch {
		case named < 1 && (named < 0.5 || !l.says(c.Name, "add", "cart") && !l.picked) || !l.clickable(c) || l.waitsForValues(c) || words.Searches(c.Name) || l.last.Err() || l.Goal.HoldsBack() && words.Acts(c.Role, c.Name):
			return 0
		case l.subject.found && inList:
			return named * oneIf(len(rows) > 0 && rows[0].holds(l, c) && (len(rows) == 1 || rows[0].score > rows[1].score || l.wantsEvery()))
		case l.subject.found:
			return named * oneIf(l.subject.here)
		case l.isObjectsRow(c):
			return named + 1
		case inList, len(l.objects(c)) > 0 && !l.picked, l.superlative() != "" && !l.picked, l.sends > 0 && l.spentAll(c), words.Pays(c.Role, c.Name) && len(l.unaccounted(nil)) > 0:
			return 0
		}
		return named
	})
	return clickOn(top)
}

// objects returns the words that say what a button's verb is meant for, and that neither its name nor the page's headings hold.
func (l look) objects(c *page.Control) (terms []string) {
	verb := places(l.Goal, append(l.termsOf(c.Name), "")[0])
	for i := len(l.Goal.Words); len(verb) > 0 && i > verb[0]+1; i-- {
		if w := l.Goal.Words[i-1]; i-1 <= verb[0]+5 && !w.Weak && !l.spent[w.Term] && !l.says(c.Name+" "+l.headings, w.Term) {
			terms = append(terms, w.Term)
		}
	}
	return terms
}

// isObjectsRow reports whether a button's row, and no twin's, holds most of what its verb is meant for.
func (l look) isObjectsRow(c *page.Control) bool {
	objects := l.objects(c)
	held := func(c *page.Control) int {
		return len(where(objects, func(t string) bool { return l.says(l.row(c), t) }))
	}
	return c.Row != "" && 2*held(c) > len(objects) && !slices.ContainsFunc(l.controls, func(o *page.Control) bool { return o != c && o.Name == c.Name && held(o) >= held(c) })
}

func (l look) spentAll(c *page.Control) bool {
	return !slices.ContainsFunc(l.termsOf(c.Name), func(t string) bool { return !l.spent[t] })
}

// section suggests a part of the site that the goal names, as "Kettles" or "Orders", before the run has come to its subject.
func (l look) section() *Suggestion {
	if l.sends > 0 || l.subject.shown && l.subject.found || l.picked || l.unsent {
		return nil
	}
	top, _ := best(l.controls, func(c *page.Control) float64 {
		terms := where(l.termsOf(c.Name), func(t string) bool { return t != "new" })
		if !l.clickable(c) || acts(c) && !c.Leads() || c.Row != "" || goal.Weak(c.Name) || len(terms) == 0 || l.says(c.Name, "cart", "deliveri", "delivery") || l.isChrome(goal.Value{Text: c.Name}) {
			return 0
		}
		first := len(l.Goal.Words)
		for _, term := range terms {
			if !wants(l.Goal, term) || l.spent[term] || l.says(l.headings, term) && !l.says(c.Name, "new") {
				return 0
			}
			first = min(first, places(l.Goal, term)[0])
		}
		return float64(len(terms)) + oneIf(l.says(c.Name, "new")) + 1/float64(first+2)
	})
	if top == nil || l.search() != nil && (top.Name == "" || !l.Goal.Asks()) {
		return nil
	}
	return clickOn(top)
}
