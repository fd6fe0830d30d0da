package web

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/words"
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
	if c != nil {
		frame, where = c.Frame, " in "+inRow(c)
	}
	s.pointAt(t, c)
	plan := planIn(frame, api.Send, "")
	if c != nil {
		plan.Action.Control = c.Record()
	}
	inText := c != nil && (c.Widget == page.Text || c.Widget == page.Editor)
	presses := chord.Key() == "Enter" || (chord.Key() == " " && !inText)
	switch {
	case c != nil && presses && !c.IsField() && !chord.Shortcut():
		return s.planClick(ctx, t, p, c, false)
	case !chord.Shortcut() && slices.Contains(movingKeys, chord.Key()),
		inText && chord.Key() != "Enter" && (!chord.Shortcut() || chord.Key() == "a"),
		c != nil && c.Toggles() && chord.Key() == " " && !c.Is("submit"):
		if plan.Action.Effect = api.Input; inText && utf8.RuneCountInString(chord.Key()) == 1 && !chord.Shortcut() { // text can be spelled out
			if s.Logins != nil && s.Logins.Gave != nil && p.NewPasswordAt(c) != nil {
				return plan, api.Errorf(api.SecretMisuse, "A new password is not typed key by key. Use fill.")
			}
			text := c.Value + chord.Key()
			if c.Is("secret") {
				text = chord.Key()
			}
			plan.Action.Values = []api.Value{{Label: c.Name, Text: text, Origin: api.FromPlanner}}
		}
	case c != nil:
		if err := t.describeKeySend(ctx, p, c, chord, &plan); err != nil {
			return plan, err
		}
		plan.Correct = s.pressing(t, c, func(ctx context.Context, p *page.Page, c *page.Control) (tool.Plan, error) {
			return s.planPress(ctx, t, p, c, key)
		})
	}
	name := strings.TrimSpace(key)
	if name == "" {
		name = "Space"
	}
	plan.Moves = moveOn(p, c, api.OpPress, name)
	plan.Sentence = "Press the key " + tool.Quoted(name) + where + " on " + frame.Site
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		out := tool.Outcome{Title: "Pressed " + tool.Quoted(name) + where, Text: "Pressed " + name + "."}
		return s.step(ctx, t, frame, out, func() error {
			if c != nil {
				if err := t.Do(ctx, "focus", c); err != nil {
					return err
				}
			}
			return t.Press(ctx, frame, chord)
		})
	}
	return s.keeping(t, p, plan), nil
}

// describeKeySend makes plan say what a key in a field may send: what the form's first button would.
func (t *tab) describeKeySend(ctx context.Context, p *page.Page, field *page.Control, chord arm.Chord, plan *tool.Plan) error {
	button := field
	if i := slices.IndexFunc(p.Controls, func(c *page.Control) bool { return c.Is("submit") && c.Form == field.Form && c.Frame == field.Frame }); i >= 0 {
		button = p.Controls[i]
	}
	form, err := t.describeSend(ctx, p, button, plan)
	if err == nil && button.Is("submit") {
		err = incomplete(p, button, form)
	}
	if err != nil || chord.Key() != "Enter" {
		return err
	}
	plan.Action.Destination = destinationOf(form)
	if !chord.Shortcut() && isSearch(form, button, *plan) {
		return t.asSearch(ctx, field.Frame, form, plan)
	}
	// Enter presses that button, so what it is worded as counts.
	if button != field && words.Pays(button.Role, button.Name) {
		plan.Action.Effect = api.Pay
	}
	return nil
}
