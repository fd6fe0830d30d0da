package web

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// movingKeys only move about, or close what is open.
var movingKeys = []string{"Tab", "Escape", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown"}

// planPress says what a key amounts to. Enter can send a form, and on a page
// with shortcuts so can any letter, unless it goes into a field.
func (s *Session) planPress(ctx context.Context, t *tab, p *page.Page, c *page.Control, key string) (tool.Plan, error) {
	chord, err := arm.ParseChord(key)
	if err != nil {
		return tool.Plan{}, err
	}
	if c == nil {
		c = p.Focused()
	}
	frame, where := p.Top, ""
	plan := tool.Plan{Action: api.Action{Effect: api.Send}}
	if c != nil {
		frame, where, plan.Action.Control = c.Frame, " in "+inRow(c), c.Record()
	}
	plan.Action.Site = frame.Site
	inText := c != nil && (c.Widget == page.Text || c.Widget == page.Editor)
	presses := chord.Key() == "Enter" || (chord.Key() == " " && !inText)
	switch {
	case c != nil && presses && !c.IsField() && !chord.Shortcut():
		return s.planClick(ctx, t, p, c)
	case !chord.Shortcut() && slices.Contains(movingKeys, chord.Key()),
		inText && chord.Key() != "Enter" && (!chord.Shortcut() || chord.Key() == "a"),
		c != nil && c.Toggles() && chord.Key() == " " && !c.Is("submit"):
		plan.Action.Effect = api.Input
	case c != nil:
		if err := t.describeKeySend(ctx, p, c, chord, &plan); err != nil {
			return plan, err
		}
	}
	name := strings.TrimSpace(key)
	if name == "" {
		name = "Space"
	}
	plan.Sentence = "Press the key " + quoted(name) + where + " on " + frame.Site
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		out := tool.Outcome{Title: "Pressed " + quoted(name) + where, Text: "Pressed " + name + "."}
		return s.step(ctx, t, frame, out, func() error {
			if c != nil {
				if err := t.Do(ctx, "focus", c); err != nil {
					return err
				}
			}
			return t.Press(ctx, frame, chord)
		})
	}
	return plan, nil
}

// describeKeySend makes plan say what a key in a field may send: what the form's first button would.
func (t *tab) describeKeySend(ctx context.Context, p *page.Page, field *page.Control, chord arm.Chord, plan *tool.Plan) error {
	button := field
	if i := slices.IndexFunc(p.Controls, func(c *page.Control) bool { return c.Is("submit") && c.Form == field.Form && c.Frame == field.Frame }); i >= 0 {
		button = p.Controls[i]
	}
	form, err := t.describeSend(ctx, p, button, plan)
	if err != nil || chord.Key() != "Enter" {
		return err
	}
	plan.Action.Destination = destinationOf(form)
	// A search that goes by GET only opens a page.
	isSearch := form.Search || field.Role == "searchbox" || page.HasWords(page.Fold(field.Name), "search")
	if isSearch && strings.EqualFold(form.Method, http.MethodGet) && plan.Action.Destination != "" && len(form.Secrets) == 0 && !chord.Shortcut() {
		plan.Action.Effect = api.Navigate
	}
	return nil
}
