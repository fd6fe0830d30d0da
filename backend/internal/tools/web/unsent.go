package web

import (
	"slices"

	"errand/backend/internal/browser/page"
)

// keepUnsent notes that a control holds what was entered.
func (t *tab) keepUnsent(c *page.Control, e entered) {
	if e.control = c; !c.Is("secret") && !c.Toggles() {
		e.entry.Value = c.Value
	}
	t.unsent = append(slices.DeleteFunc(t.unsent, func(old entered) bool { return old.replacedBy(e) }), e)
}

// unsentIn returns what the run has put into a field, or "".
func (t *tab) unsentIn(c *page.Control) string {
	if i := slices.IndexFunc(t.unsent, func(e entered) bool { return e.control.ID == c.ID }); i >= 0 {
		return t.unsent[i].entry.Value
	}
	return ""
}

// outOfSight returns what the run has entered in the button's document, in fields that it no longer shows.
func (t *tab) outOfSight(p *page.Page, button *page.Control) []entered {
	return slices.DeleteFunc(slices.Clone(t.unsent), func(e entered) bool {
		return e.control.Frame.Doc != button.Frame.Doc || p.Redrawn(e.control) != nil || e.entry.Value == "" || e.entry.Value == "false"
	})
}
