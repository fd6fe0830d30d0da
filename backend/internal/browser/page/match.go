package page

import (
	"slices"
	"strings"

	"errand/backend/api"
)

// ByID returns the control with an id, or nil.
func (p *Page) ByID(id string) *Control { return p.byID[id] }

// Redrawn returns what c of an earlier reading is now: the control on its
// element or, if the page drew that anew, the only one like it. It may be nil.
func (p *Page) Redrawn(c *Control) *Control {
	if same := p.OnElement(c.Frame, c.Element); same != nil {
		return same
	}
	alike := slices.DeleteFunc(slices.Clone(p.Controls), func(o *Control) bool {
		return o.Role != c.Role || o.Name != c.Name || o.Row != c.Row || o.Frame.Doc != c.Frame.Doc
	})
	if len(alike) != 1 {
		return nil
	}
	return alike[0]
}

// OnElement returns the control on an element of a frame, or nil.
func (p *Page) OnElement(f *Frame, element int) *Control {
	if i := slices.IndexFunc(p.Controls, func(c *Control) bool { return c.Element == element && c.Frame.Doc == f.Doc }); i >= 0 {
		return p.Controls[i]
	}
	return nil
}

// Focused returns the control that has the keyboard, or nil. Each frame
// remembers one of its own, and the outermost has the keys.
func (p *Page) Focused() *Control {
	var found *Control
	for _, c := range p.Controls {
		if c.Is("focused") && (found == nil || c.Frame == p.Top) {
			found = c
		}
	}
	return found
}

// OnlyOf returns the one control among some elements of a frame, or nil if none is a control.
func (p *Page) OnlyOf(f *Frame, elements []int, asked string) (*Control, error) {
	found := slices.DeleteFunc(slices.Clone(p.Controls), func(c *Control) bool { return c.Frame.Doc != f.Doc || !slices.Contains(elements, c.Element) })
	if len(found) > 1 {
		return nil, api.Errorf(api.Ambiguous, "%s fits several controls. Make it more exact:\n%s", Quote(asked), list(found))
	}
	return append(found, nil)[0], nil
}

// Purpose says what a label is looked up for, which settles ties.
type Purpose int

// The purposes of a look-up.
const (
	ToClick Purpose = iota
	ToFill
	// ToSubmit prefers a form's own button to a link of the same name.
	ToSubmit
)

// How well a label fits a control.
const (
	unlike = iota
	partly
	byCaption
	folded
	exactly
)

func fit(c *Control, label, want string, purpose Purpose) int {
	names := []string{c.Name, c.Text}
	if purpose == ToFill && c.Role == "radio" {
		names = append(names, c.Group)
	}
	best := unlike
	for _, name := range names {
		switch have := Fold(name); {
		case name == "":
		case name == label:
			return exactly
		case have == want:
			best = max(best, folded)
		case HasWords(have, want):
			best = max(best, partly)
		}
	}
	if best < byCaption && purpose == ToFill && c.IsField() && (Fold(c.caption) == want || Fold(c.Placeholder) == want) {
		return byCaption
	}
	return best
}

// ByLabel returns the one control that label means, with near to tell twins
// apart. For a choice named by its question, it returns the first radio button.
func (p *Page) ByLabel(label, near string, purpose Purpose) (*Control, error) {
	label = tidy(label)
	want := Fold(label)
	var found []*Control
	best := partly
	for _, c := range p.Controls {
		if purpose == ToFill && !c.IsField() && !c.Is("popup") {
			continue
		}
		if f := fit(c, label, want, purpose); f > best {
			best, found = f, []*Control{c}
		} else if f == best {
			found = append(found, c)
		}
	}
	if len(found) == 0 && purpose == ToFill { // a calendar or an upload may open from a plain button
		if c, err := p.ByLabel(label, near, ToClick); err == nil && c.Role == "button" && !c.Is("submit") {
			return c, nil
		}
	}
	if len(found) == 0 || want == "" {
		return nil, api.Errorf(api.NotFound, "No control is called %s.%s", Quote(Clip(label, 100)), p.suggest(want, purpose))
	}
	if purpose == ToFill {
		found = slices.CompactFunc(found, func(a, b *Control) bool { return a.Set != "" && a.Set == b.Set && HasWords(Fold(a.Group), want) })
	}
	if near = Fold(near); near != "" {
		all := found
		if found = p.near(all, near); len(found) == 0 {
			return nil, api.Errorf(api.NotFound, "No %s is near %s. Use the controlId of one of these:\n%s", Quote(label), Quote(Clip(near, 100)), list(all))
		}
	}
	found = Prefer(found, func(c *Control) bool { return c.InModal })
	switch purpose {
	case ToSubmit:
		found = Prefer(found, func(c *Control) bool { return c.Role == "button" })
	case ToClick:
		found = Prefer(found, func(c *Control) bool { return !c.IsField() || c.Toggles() })
	case ToFill:
	}
	if len(found) > 1 && !sameLink(found) {
		return nil, &Twins{found, &api.Error{Code: api.Ambiguous, Message: Quote(label) + " fits several controls. Use the controlId of one, or add near:\n" + list(found)}}
	}
	return found[0], nil
}

// Twins is the error for a label that fits several controls.
type Twins struct {
	Controls []*Control
	err      *api.Error
}

func (t *Twins) Error() string { return t.err.Error() }
func (t *Twins) Unwrap() error { return t.err }

// near returns the controls whose row holds the folded words.
func (p *Page) near(all []*Control, words string) []*Control {
	const rowLimit = 2000
	var whole, scattered []*Control
	for i, c := range all {
		row := Fold(c.Group + " " + p.rowText(all, i, rowLimit))
		if HasWords(row, words) {
			whole = append(whole, c)
		} else if !slices.ContainsFunc(strings.Fields(words), func(w string) bool { return !HasWords(row, w) }) {
			scattered = append(scattered, c)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return scattered
}

// Prefer narrows the controls to those that pass the test, if any do.
func Prefer(all []*Control, test func(*Control) bool) []*Control {
	if some := slices.DeleteFunc(slices.Clone(all), func(c *Control) bool { return !test(c) }); len(some) > 0 {
		return some
	}
	return all
}

func (p *Page) suggest(want string, purpose Purpose) string {
	all := p.Controls
	if purpose == ToFill {
		all = Prefer(all, (*Control).IsField)
	}
	alike := Prefer(all, func(c *Control) bool {
		name := Fold(c.Name)
		return slices.ContainsFunc(strings.Fields(want), func(w string) bool { return len(w) > 2 && strings.Contains(name, w) })
	})
	shut := slices.DeleteFunc(slices.Clone(p.Controls), func(c *Control) bool { return !c.Is("collapsed") || c.IsField() })
	if len(alike) == len(all) && len(shut) > 0 {
		return " It may be inside one of these, which a click opens:\n" + list(shut)
	}
	if len(alike) == 0 || (len(alike) == len(all) && len(all) > mostListed) {
		return " Take a snapshot to see what there is."
	}
	return " Use one of these:\n" + list(alike)
}

const mostListed = 8

func list(controls []*Control) string {
	var lines []string
	for _, c := range controls[:min(len(controls), mostListed)] {
		lines = append(lines, c.String())
	}
	if len(controls) > mostListed {
		lines = append(lines, "(and more)")
	}
	return strings.Join(lines, "\n")
}

// Pick returns the index of the one label that want means: the same but for
// case and punctuation, or else the only one that starts with it, holds it, or holds all its words.
// It returns -1 and the number of labels that fit if there is not just one.
func Pick(labels []string, want string) (index, fitting int) {
	plain := Fold(want)
	for rank, test := range []func(label string) bool{
		func(l string) bool { return tidy(l) == tidy(want) },
		func(l string) bool { return strings.EqualFold(tidy(l), tidy(want)) },
		func(l string) bool { return Fold(l) == plain },
		func(l string) bool { return strings.HasPrefix(Fold(l)+" ", plain+" ") },
		func(l string) bool { return HasWords(Fold(l), plain) },
		func(l string) bool { // "Paris CDG" for "Paris Charles de Gaulle (CDG)"
			return strings.Contains(plain, " ") && !slices.ContainsFunc(strings.Fields(plain), func(w string) bool { return !HasWords(Fold(l), w) })
		},
	} {
		index = slices.IndexFunc(labels, test)
		if index < 0 {
			continue
		}
		// Lists often repeat their commonest entries at the top.
		others := slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return !test(l) || l == labels[index] })
		if len(others) > 0 && rank > 0 {
			return -1, len(others) + 1
		}
		return index, 1
	}
	return -1, 0
}
