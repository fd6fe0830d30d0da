package dispatch

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/guard/gate"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/tool"
)

const (
	// mostFields and longestField bound what a card shows of one request. It says what it leaves out.
	mostFields   = 100
	longestField = 20000
)

// describe returns a held request as an Action, with its sentence.
func (c *call) describe(h *held) (string, api.Action) {
	by, to := h.as.Action, site.Of(h.URL)
	a := api.Action{Tool: by.Tool, Effect: api.Send, Site: by.Site, At: by.At, Control: by.Control, Destination: h.URL, Method: h.Verb}
	if a.Site == "" { // it came as a page loaded
		a.Site, a.At = site.Of(by.Destination), site.Origin(by.Destination)
	}
	for _, f := range h.Fields[:min(len(h.Fields), mostFields)] {
		if f.Value != "" {
			v := c.valueOf(f, a, by)
			// During a handoff, what the run has not typed may be the user's secret, whatever its name.
			if h.as.Handed && v.Origin != api.FromPlanner && v.Origin != api.FromMemory && (h.as.ByUser || secretLabel().MatchString(f.Name)) {
				v.Secret = cmp.Or(v.Secret, "field")
			}
			a.Values = append(a.Values, v)
		}
	}
	if more := len(h.Fields) - mostFields; more > 0 {
		h.Reasons = append(h.Reasons, fmt.Sprintf("It holds %d more values than are shown.", more))
	}
	who := "the page"
	if by.Control != nil && by.Control.Name != "" && by.Effect != api.Navigate && h.Class != gate.Repeated {
		who = tool.InRow(*by.Control)
	}
	sentence := "Let " + who + " send a request to " + to
	switch {
	case h.Class == gate.Visit:
		a.Effect, sentence = api.Navigate, "Open a page on "+to
	case h.Class == gate.Lookup:
		sentence = "Let the page look something up on " + to
	case h.Class == gate.Swapped:
		sentence = "Let the page send a changed request to " + to
	case h.Navigates() && h.Writes():
		sentence = "Let " + who + " send a form to " + to
	case h.Verb == http.MethodDelete:
		sentence = "Let " + who + " delete something on " + to
	case h.Verb == http.MethodPut || h.Verb == http.MethodPatch:
		sentence = "Let " + who + " change something on " + to
	}
	if h.Commits && (gate.Pays(a) || words.OfWrite("", h.Operation) == words.Payment) {
		if a.Effect = api.Pay; h.step.order != nil {
			a.Values = append(a.Values, h.step.order()...)
		}
	}
	return c.run.Secrets().Redact(sentence), tool.Seal(c.concealed(a))
}

// valueOf returns a field of the request a, which the Action by caused, as a Value.
// One that the run typed goes by the label that it had on the page.
func (c *call) valueOf(f traffic.Field, a, by api.Action) api.Value {
	v := api.Value{Label: f.Path, Text: page.Clip(f.Value, longestField), Origin: api.FromPage, Host: site.Host(a.At)}
	typed := c.memory.watch.past.Typed // only this goroutine changes it
	i := slices.IndexFunc(typed, func(t api.Value) bool { return t.Text == f.Value })
	if i >= 0 && !slices.ContainsFunc(typed[i+1:], func(t api.Value) bool { return t.Text == f.Value && t.Label != typed[i].Label }) {
		v = typed[i]
		if page.Fold(v.Label) != page.Fold(f.Name) && !page.HasWords(page.Fold(v.Label), page.Fold(f.Name)) {
			v.Label += " (" + f.Path + ")"
		}
	} else {
		v.Holds = words.NumberIn(f.Name, f.Value)
		c.trace(&v)
	}
	filled := func(o api.Value) bool { return o.Secret != "" && o.Text != "" && gate.Same(o.Text, f.Value) }
	composed := func(t api.Value) bool { return !t.Given() && t.Field != api.OptionField && says(f.Value, t.Text) }
	switch {
	case !v.Given() && v.Origin != api.FromMemory && slices.ContainsFunc(typed, composed):
		v.Origin, v.Host = api.FromPlanner, ""
	case i >= 0:
	case v.Holds == api.CardNumber || slices.ContainsFunc(by.Values, filled) || (secretLabel().MatchString(f.Name) && !strings.Contains(f.Value, "@")):
		v.Secret = "field"
	case tool.IsToken(f.Name, f.Value):
		v.Secret, v.Hidden = "token", true
	}
	return v
}
