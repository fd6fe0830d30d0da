package suggest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// mostBlanks is how many values a suggestion may leave to the model.
const mostBlanks = 3

// supplied stands for a password that Errand puts in its place.
const supplied = "(Errand fills this in)"

// fill suggests filling in the form that the goal has most for, or asking for what that form lacks.
func (l look) fill() *Suggestion {
	fields, worth := best(l.forms(), l.worth)
	if worth == 0 || l.finish() != nil {
		return nil
	}
	all := l.pair(fields)
	button := l.buttonOf(fields, all)
	var lacking, blanks []form.Field
	for _, f := range fields {
		switch {
		case button == nil || paired(all, f) || l.filled[f.ID] && !f.Is("invalid") || f.Holds() != "":
		case f.Ticks():
			if f.Needed() {
				all = append(all, pairing{Field: f, value: "true", from: -1})
			}
		case l.Supplies != nil && l.Supplies(l.page, f.Control):
			all = append(all, pairing{Field: f, value: supplied, from: -1})
		case f.Needed() && IsPersonal(f) && !l.Asked(f):
			lacking = append(lacking, f)
		case f.Needed() || f.Radios != nil && isFinal(button) || len(all) == 0 || l.asksToType() && len(fields) <= mostBlanks:
			blanks = append(blanks, f)
		}
	}
	open := where(all, l.open)
	switch {
	case len(lacking) > 0 && len(lacking) <= MostAsked && len(l.unaccounted(all)) == 0:
		question := Question(lacking)
		return suggestion("ask_user "+page.Quote(question), "ask_user", args{"question": question})
	case len(blanks) > mostBlanks:
		return nil
	case len(open)+len(blanks) == 0: // the form holds it all as it is
		return clickOn(button)
	case len(lacking) > 0:
		button = nil
	}
	return fillWith(open, blanks, button)
}

// worth scores a form by the values that the goal has for it.
func (l look) worth(fields []form.Field) (sum float64) {
	pairs := l.pair(fields)
	// A newsletter box in the footer takes an address too.
	if l.page.Aside(fields[0].Control) && !slices.ContainsFunc(pairs, func(p pairing) bool { return p.Ticks() || p.Choices() != nil }) {
		return 0
	}
	// The options of some other product are none of the goal's.
	if button := l.buttonOf(fields, pairs); button != nil && l.says(button.Name, "cart") && !l.subject.here && !l.picked {
		return 0
	}
	if l.onlyNotes(fields, pairs) {
		return 0
	}
	for _, p := range where(pairs, l.open) {
		sum += p.score
	}
	untouched := !slices.ContainsFunc(fields, func(f form.Field) bool { return l.filled[f.ID] })
	return sum + 0.1*oneIf(untouched && l.acted.Tool == "" && (l.asksToType() || len(pairs) == len(fields)))
}

// IsPersonal reports whether a field asks for something that only the user can know, and not for words that follow from the goal.
func IsPersonal(f form.Field) bool {
	if goal.Mentions(f.Label(), "topic", "subject", "category", "reason", "purpose", "about", "title", "department", "issue", "problem") {
		return false
	}
	return f.Label() != "" && (f.Choices() != nil || !slices.Contains([]Takes{FreeText, Search}, TakesOf(f.Control)))
}

// isFinal reports whether a button ends something, and does not only search, go to the next step or fill the cart.
func isFinal(c *page.Control) bool {
	return !words.Searches(c.Name) && !goal.Mentions(c.Name, "continue", "next", "review", "cart", "checkout", "apply", "search", "check")
}

func fillWith(pairs []pairing, blanks []form.Field, button *page.Control) *Suggestion {
	list, parts := []args{}, []string{}
	for _, p := range pairs {
		if at := slices.IndexFunc(p.Radios, func(c *page.Control) bool { return c.Name == p.value }); at >= 0 && p.Label() == "" {
			p.Control, p.Key, p.value = p.Radios[at], p.value, "true"
		}
		list, parts = append(list, args{"controlId": p.ID, "value": p.value}), append(parts, page.Quote(p.Key)+" = "+page.Quote(p.value))
	}
	for _, f := range blanks {
		parts = append(parts, page.Quote(f.Key)+" = ?")
	}
	a := args{"fields": list}
	if button != nil {
		a["submit"], parts = button.ID, append(parts, "submit "+page.Quote(cmp.Or(button.Name, button.ID)))
	}
	s := suggestion("fill "+strings.Join(parts, ", "), "fill", a)
	s.Blanks, s.pairs, s.button = blanks, pairs, button
	return s
}

// With returns the call, with the model's values in its blanks.
func (s *Suggestion) With(values json.RawMessage) api.Call {
	var given map[string]any
	var a struct {
		Fields []args `json:"fields"`
		Submit string `json:"submit,omitempty"`
	}
	if len(s.Blanks) == 0 || json.Unmarshal(values, &given) != nil || json.Unmarshal(s.Call.Args, &a) != nil {
		return s.Call
	}
	for _, f := range s.Blanks {
		if value, ok := given[f.Key]; ok {
			a.Fields = append(a.Fields, args{"controlId": f.ID, "value": value})
		}
	}
	data, _ := json.Marshal(a) // every part of it was JSON
	return api.Call{Tool: s.Call.Tool, Args: data}
}

// MostAsked is how many fields one question holds.
const MostAsked = 6

// Asked reports whether the user has been asked about a field.
func (s *Suggester) Asked(f form.Field) bool {
	return slices.ContainsFunc(s.Replies, func(r Reply) bool { return r.about(f) })
}

func (r Reply) about(f form.Field) bool {
	return page.HasWords(page.Fold(r.Question), page.Fold(shortLabel(f)))
}

func shortLabel(f form.Field) string { return strings.TrimRight(page.Clip(f.Label(), 50), "?.") }

// Question returns one question for each field.
func Question(fields []form.Field) string {
	var lines []string
	for _, f := range fields {
		lines = append(lines, "What should I put for “"+shortLabel(f)+"”?")
	}
	return strings.Join(lines, "\n")
}

var (
	backsOut         = lazy.Regexp(`(?i)^\W*(cancel|back|previous|reset|clear|close|discard|dismiss|no|not now|swap|remove|(save )?(as )?draft)\b`)
	goesOn           = lazy.Regexp(`(?i)^\W*(continue|next|proceed|submit|confirm|finish|complete|place|pay|send|save|apply|review|done|ok|yes|check ?out|go)\b`)
	opensWithFilling = lazy.Regexp(`(?i)^\W*(please )?(type|enter|select|choose|tick)\b`)
)

// onlyFills reports whether the goal asks for nothing but values in fields.
func (l look) onlyFills() bool {
	return opensWithFilling().MatchString(l.Goal.Text) && !l.Goal.Sends() && !goal.Mentions(l.Goal.Own(), "press", "click", "hit", "submit")
}

// buttonOf returns the button that sends some fields, or nil if there is none, or the goal stops short of it.
func (l look) buttonOf(fields []form.Field, pairs []pairing) *page.Control {
	last := fields[len(fields)-1].Control
	if len(pairs) > 0 {
		last = pairs[len(pairs)-1].Control
	}
	button, _ := best(l.page.Controls, func(c *page.Control) float64 {
		if c.IsField() || c.Is("popup") || c.Role != "button" && !c.Is("submit") || c.Frame != last.Frame || c.Form != last.Form || c.InModal != last.InModal ||
			backsOut().MatchString(c.Name) && l.named(c) == 0 || c.Row != "" && !slices.Contains(l.page.Companions(c), last) {
			return 0
		}
		score := 2*oneIf(c.Is("submit")) + 2*l.named(c) + oneIf(goesOn().MatchString(c.Name) || words.Searches(c.Name) || words.Acts(c.Role, c.Name))
		if c.Form == 0 && (!slices.Contains(l.page.Companions(c), last) && l.named(c) < 1 || slices.Index(l.page.Controls, c) < slices.Index(l.page.Controls, last)) {
			return 0
		}
		return score
	})
	if button == nil || l.Goal.HoldsBack() && words.Acts(button.Role, button.Name) ||
		l.onlyFills() && l.named(button) == 0 {
		return nil
	}
	return button
}
