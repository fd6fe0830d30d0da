package web

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// tokenName matches a hidden field that holds a key to the user's session.
var tokenName = regexp.MustCompile(`(?i)csrf|xsrf|token|nonce|session|secret|viewstate`)

// describeSend makes plan say what pressing a button would send, and where to.
// The values are the page's own, as they stand now, and not those that were typed.
func (t *tab) describeSend(ctx context.Context, p *page.Page, button *page.Control, plan *tool.Plan) (arm.Submission, error) {
	fields := t.sendable(p, button)
	var secrets []int
	for _, f := range fields {
		if f.Is("secret") {
			secrets = append(secrets, f.Element)
		}
	}
	form, err := t.Sends(ctx, button, secrets)
	if err != nil {
		return form, err
	}
	on := button.Frame.Site
	plan.Action.Effect, plan.Sentence = api.Send, "Press "+inRow(button)+" on "+on
	if button.Is("submit") {
		if err := incomplete(p, button, form); err != nil {
			return form, err
		}
		plan.Sentence = "Send the form on " + on
		others := func(c *page.Control) bool {
			return c != button && c.Is("submit") && c.Form == button.Form && c.Frame == button.Frame
		}
		if len(fields) == 0 || button.Row != "" || slices.ContainsFunc(p.Controls, others) {
			plan.Sentence += " with " + inRow(button)
		}
		plan.Action.Destination = destinationOf(form)
	}
	// An option's label can stay while its value changes, so the approval covers the raw entries too.
	plan.Unshown = map[string]string{"entries": fmt.Sprint(form.Method, form.Entries)}
	for _, f := range fields {
		v := api.Value{Label: f.Name, Text: f.Value}
		switch {
		case f.Role == "radio" && f.Group != "":
			v.Label, v.Text = f.Group, f.Name
		case f.Toggles():
			v.Text = "Yes"
		case f.Is("secret"):
			conceal(plan, &v, form.Secrets[f.Element])
		}
		if !t.typed[f.ID] {
			v.Origin, v.Host = api.FromPage, on
		}
		plan.Action.Values = append(plan.Action.Values, v)
	}
	for _, e := range form.Entries {
		if p.OnElement(button.Frame, e.Element) != nil || e.Value == "" {
			continue
		}
		v := api.Value{Label: e.Name, Text: e.Value, Origin: api.FromPage, Host: on, Hidden: true}
		if e.Secret || tokenName.MatchString(e.Name) {
			conceal(plan, &v, e.Value)
		}
		plan.Action.Values = append(plan.Action.Values, v)
	}
	return form, nil
}

// destinationOf returns where a form is sent, or "" for one that only runs a script or closes a dialog.
func destinationOf(form arm.Submission) string {
	if form.Method == "dialog" || strings.HasPrefix(form.Action, "javascript:") {
		return ""
	}
	return form.Action
}

// conceal puts a handle in the place of a Value's text.
func conceal(plan *tool.Plan, v *api.Value, text string) {
	if plan.Unshown == nil {
		plan.Unshown = map[string]string{}
	}
	v.Text, v.Secret = tool.Dots, fmt.Sprintf("secret-%d", len(plan.Action.Values)+1)
	plan.Unshown[v.Secret] = text
}

// sendable returns the filled fields that a button may send. A script can
// reach any field, so outside a form, all that the run has typed counts too.
func (t *tab) sendable(p *page.Page, button *page.Control) []*page.Control {
	near := p.Companions(button)
	return slices.DeleteFunc(slices.Clone(p.Controls), func(c *page.Control) bool {
		belongs := slices.Contains(near, c) || (c == button && c.IsField()) || (button.Form == 0 && c.IsField() && t.typed[c.ID])
		return !belongs || c.Is("disabled") || (c.Value == "" && !c.Is("checked"))
	})
}

// incomplete fails for a form that the browser would not send, so that no card is spent on it.
func incomplete(p *page.Page, button *page.Control, form arm.Submission) error {
	var lines []string
	for _, bad := range form.Invalid {
		line := page.Quote(bad.Name)
		if c := p.OnElement(button.Frame, bad.Element); c != nil {
			line = page.Quote(c.Name)
			if c.Role == "radio" {
				line = page.Quote(cmp.Or(c.Group, c.Name))
			}
		}
		lines = append(lines, line+": "+page.Clip(strings.Join(strings.Fields(bad.Message), " "), 200))
	}
	if len(lines) == 0 {
		return nil
	}
	return api.Errorf(api.Disabled, "The form cannot be sent yet. Fill in these, and ask the user for what the goal does not say:\n%s", strings.Join(slices.Compact(lines), "\n"))
}
