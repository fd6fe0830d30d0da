package replay

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/words"
	"errand/backend/internal/work/form"
)

// mostFields is how many one call of fill takes.
const mostFields = 100

// Batch is the moves that one call makes: one, or the fields of a form with its button.
type Batch struct {
	Moves []api.Move
	// earlier are the fills of their form that have been made, and later all that follows the first of the Moves on it.
	earlier, later []api.Move
	// nearly is as for Find.
	nearly bool
}

// Next returns as many of the moves from at on as one call can make on the page, or why the first does not fit.
func Next(p *page.Page, moves []api.Move, at int, nearly bool) (Batch, error) {
	b, first := Batch{Moves: moves[at : at+1], nearly: nearly}, moves[at]
	switch {
	case secret.HandleIn(first.Value) != "":
		return b, api.Errorf(api.BadArgs, "It held a secret, which was not kept.")
	case first.Target == nil || Answers(first):
		return b, nil
	case p == nil:
		return b, api.Errorf(api.BadArgs, "No page is open.")
	}
	from, end := at, at
	for from > 0 && Fills(moves[from-1]) {
		from--
	}
	for end < len(moves)-1 && Fills(moves[end]) {
		end++
	}
	b.earlier, b.later = moves[from:at], moves[at:end+1]
	if _, err := b.find(p, 0); err != nil || first.Op != api.OpFill {
		return b, err
	}
	for n, m := range b.later[1:min(len(b.later), mostFields)] {
		more := b
		if more.Moves = b.later[:n+2]; m.Target == nil || Answers(m) || m.Op != api.OpFill && m.Op != api.OpClick {
			break
		}
		// A press that fill makes always has a card, which one that sends nothing should not get.
		if c, err := more.find(p, n+1); err != nil || m.Op == api.OpClick && (!m.Sends && !c.Is("submit") || c.Role == "option") {
			break
		}
		b = more
	}
	return b, nil
}

// SendsForm reports whether the batch ends by sending fields that were filled in.
func (b Batch) SendsForm() bool {
	return b.Last().Sends && !Fills(b.Last()) && len(b.earlier)+len(b.Moves) > 1
}

// Last returns the move that ends the batch.
func (b Batch) Last() api.Move { return b.Moves[len(b.Moves)-1] }

// Find returns the control that a label of the batch's Call stands for.
func (b Batch) Find(p *page.Page, label, near string, purpose page.Purpose) (*page.Control, error) {
	last := b.Last()
	if purpose == page.ToSubmit {
		return b.find(p, len(b.Moves)-1)
	}
	for i, m := range b.Moves {
		if m.Target != nil && labelOf(m) == label && b.nearOf(m) == near {
			return b.find(p, i)
		}
	}
	return Find(p, api.Move{Op: api.OpClick, Site: last.Site, Target: &api.Target{Role: "button", Name: label}, Sends: true}, nil, false) // what a drag ends on
}

func (b Batch) find(p *page.Page, i int) (*page.Control, error) {
	m := b.Moves[i]
	c, err := b.control(p, m)
	if err != nil || m.Op != api.OpClick && (m.Op != api.OpPress || m.Value != "Enter") || !b.SendsForm() && !c.Is("submit") {
		return c, err
	}
	if empty := b.lacking(p, c); len(empty) > 0 {
		return nil, api.Errorf(api.NotSet, "The form also asks for %s, so it was not sent.", strings.Join(empty, ", "))
	}
	return c, b.whole(p, c)
}

func (b Batch) control(p *page.Page, m api.Move) (*page.Control, error) {
	peers := slices.DeleteFunc(slices.Concat(b.earlier, b.later), func(o api.Move) bool { return !Fills(o) || *o.Target == *m.Target })
	return Find(p, m, peers, b.nearly && !Fills(m))
}

// fieldsOf returns the controls of those fills that the page shows, each with its last value.
func (b Batch) fieldsOf(p *page.Page, moves []api.Move) map[*page.Control]string {
	fields := map[*page.Control]string{}
	for _, m := range moves {
		if !Fills(m) {
			continue
		}
		if c, err := b.control(p, m); err == nil {
			fields[c] = m.Value
		}
	}
	return fields
}

// lacking names the fields that a button's form needs, and that are empty and not about to be filled.
func (b Batch) lacking(p *page.Page, button *page.Control) (labels []string) {
	if words.Searches(button.Name) || putsOff().MatchString(button.Name) {
		return nil
	}
	companions, coming := p.Companions(button), b.fieldsOf(p, b.Moves)
	comes := func(c *page.Control) bool { _, is := coming[c]; return is }
	for _, f := range form.Fields(p) {
		if shows(f.Control) && f.Needed() && f.Holds() == "" && slices.Contains(companions, f.Control) && !comes(f.Control) && !slices.ContainsFunc(f.Radios, comes) {
			labels = append(labels, quoted(cmp.Or(f.Label(), f.Name)))
		}
	}
	return labels
}

// shows reports whether a field's value can be read from it. A widget of the page's own may show it anywhere.
func shows(c *page.Control) bool {
	return c.Widget == page.Select || c.Toggles() || c.Widget != "" && c.Widget != page.File && c.Role != "combobox" && !c.Is("suggests")
}

// whole fails if a field has lost the value that an earlier call gave it, or has strayed from the form that holds the rest.
func (b Batch) whole(p *page.Page, button *page.Control) error {
	earlier, coming := b.fieldsOf(p, b.earlier), b.fieldsOf(p, b.Moves)
	var inside, outside *page.Control
	for _, c := range p.Controls {
		value, was := earlier[c]
		_, comes := coming[c]
		switch {
		case !was && !comes:
		case !comes && value != "" && c.Value == "" && shows(c) && !c.Toggles():
			return api.Errorf(api.NotSet, "%s has lost its value, so the form was not sent.", quoted(c.Name))
		case c.Form == button.Form || c.Frame != button.Frame:
			inside = c
		case c.Form != 0 && button.Form != 0 && c.Role != "searchbox" && !words.Searches(c.Name):
			outside = c
		}
	}
	if inside != nil && outside != nil {
		return api.Errorf(api.NotSet, "The only %s is in another form, so this one was not sent.", quoted(outside.Name))
	}
	return nil
}

// putsOff matches a button that works on a form which is not yet whole.
var putsOff = lazy.Regexp(`(?i)^\W*(back|previous|cancel|skip|add|apply (code|coupon|voucher)|remove|find|look ?up)\b|\bdraft\b|\blater\b`)

func labelOf(m api.Move) string { return cmp.Or(m.Target.Name, m.Target.Role) }

// nearOf returns what tells a move's target from the batch's others of its name.
func (b Batch) nearOf(m api.Move) string {
	twin := func(o api.Move) bool { return o.Op == m.Op && o.Target.Name == m.Target.Name && *o.Target != *m.Target }
	if slices.ContainsFunc(b.Moves, twin) {
		return strings.TrimSpace(m.Target.Row + " " + m.Target.Form + " " + m.Target.Role)
	}
	return m.Target.Row
}

type args = map[string]any

func (b Batch) targetOf(m api.Move) args {
	if m.Target == nil {
		return args{}
	}
	a := args{"label": labelOf(m)}
	if near := b.nearOf(m); near != "" {
		a["near"] = near
	}
	return a
}

// Call returns the call that makes the moves. A focus goes to the tab with that id.
func (b Batch) Call(tabID int) api.Call {
	m := b.Moves[0]
	tool, a := "", b.targetOf(m)
	switch {
	case m.Op == api.OpOpen || m.Op == api.OpNewTab:
		tool, a = "open_url", args{"url": m.Value, "newTab": m.Op == api.OpNewTab}
	case m.Op == api.OpDialog:
		tool, a = "dialog", args{"accept": m.Value == "accept"}
	case Answers(m):
		tool, a = "dialog", args{"accept": true, "text": m.Value}
	case m.Op == api.OpFill:
		tool, a = "fill", b.filling()
	case m.Op == api.OpClick:
		tool = "click"
	case m.Op == api.OpDownload:
		if tool = "download"; m.Target == nil {
			a["url"] = m.Value
		}
	case m.Op == api.OpTab:
		if tool, a = "tab", (args{"op": m.Value}); m.Value == "focus" {
			a["tabId"] = tabID
		}
	default:
		if tool, a["op"] = "act", m.Op; m.Op != api.OpHover {
			a["value"] = m.Value
		}
	}
	data, _ := json.Marshal(a) // strings, numbers and bools always encode
	return api.Call{Tool: tool, Args: data}
}

// filling returns fill's arguments. A field that was filled twice gets its last value alone.
func (b Batch) filling() args {
	a, fields := args{}, []args{}
	for i, m := range b.Moves {
		again := func(later api.Move) bool { return later.Op == m.Op && *later.Target == *m.Target }
		if m.Op == api.OpClick {
			a["submit"] = labelOf(m)
		} else if !slices.ContainsFunc(b.Moves[i+1:], again) {
			field := b.targetOf(m)
			field["value"] = m.Value
			fields = append(fields, field)
		}
	}
	a["fields"] = fields
	return a
}
