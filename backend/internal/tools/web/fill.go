package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// text is a value that may be written as a string, a number or a boolean.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		*t = text(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

type field struct {
	target
	Value text `json:"value"`
	// op is the operation of act that asked for this field, if one did.
	op string
}

type fillArgs struct {
	inTab
	Fields []field `json:"fields"`
	Submit string  `json:"submit"`
}

func (s *Session) fillTool() tool.Tool {
	def := define("fill",
		"Fill a whole form in one call. A value is text, true or false, an option's label, an ISO date, a number or a file's name. submit is the controlId or label of the button to press afterwards.",
		`"fields":{"type":"array","maxItems":100,"items":{"type":"object","properties":{`+s.targetProperties()+
			`,"value":{"type":["string","number","boolean"]}},"required":["value"],"additionalProperties":false}},"submit":{"type":"string"}`, "fields")
	return tool.New(def, "fill in the form", s.prepareFill)
}

func (s *Session) prepareFill(ctx context.Context, args fillArgs) (tool.Plan, error) {
	if len(args.Fields) == 0 && args.Submit == "" {
		return tool.Plan{}, api.Errorf(api.BadArgs, "fields is empty. List each field with its value.")
	}
	return s.act(ctx, args.inTab, func(ctx context.Context, t *tab, p *page.Page) (tool.Plan, error) {
		return (&filling{s: s, t: t, todo: args.Fields, submit: args.Submit}).plan(ctx, p)
	})
}

// filling is one call of fill. It goes in rounds, since a field may appear, or
// be drawn anew, only after another has its value.
type filling struct {
	s      *Session
	t      *tab
	todo   []field
	done   []entered
	submit string
	// then, if set, stands for submit: it prepares the press that a correction put off.
	then planner
	// retried is set once the fields that lost their values have had their second try.
	retried bool
	// replaced are the proposer's values for a new password.
	replaced []string
}

// entered is a field, the control that it meant, and the value to expect there.
type entered struct {
	field
	control *page.Control
	entry   arm.Entry
	// drive, if set, operates the control, which then has a round to itself.
	drive driver
}

// plan prepares the next round: more fields, or else the button.
func (f *filling) plan(ctx context.Context, p *page.Page) (tool.Plan, error) {
	if len(f.todo) == 0 {
		return f.planSubmit(ctx, p)
	}
	if plan, first, err := f.withOwnPasswords(ctx, p); first || err != nil {
		return plan, err
	}
	round, err := f.round(ctx, p, f.todo)
	if err != nil {
		return tool.Plan{}, err
	}
	var plan tool.Plan
	if f.s.pointAt(f.t, round[0].control); round[0].entry.Op == "upload" {
		plan, err = f.planUpload(round[0])
	} else {
		plan = f.t.typing(round)
		plan.Perform = func(ctx context.Context) (tool.Outcome, error) { return f.perform(ctx, p, round) }
	}
	plan.Moves, plan.Correct = fillsOf(p, round), f.correct
	plan.Ahead = func(ctx context.Context) []tool.Plan { return f.ahead(ctx, p, round) }
	plan.Replaced = f.replaced
	return f.s.keeping(f.t, p, plan), err
}

// round returns as many of the first fields as can be filled at once.
func (f *filling) round(ctx context.Context, p *page.Page, todo []field) (round []entered, _ error) {
	for _, want := range todo {
		e, err := f.resolve(ctx, p, want)
		alone := e.drive != nil || e.entry.Op == "upload"
		if len(round) > 0 && (err != nil || alone || e.control.Frame.Doc != round[0].control.Frame.Doc) {
			break
		}
		if round = append(round, e); err != nil || alone {
			return round, err
		}
	}
	return round, nil
}

// typing says what a round puts into the page.
func (t *tab) typing(round []entered) tool.Plan {
	first := round[0]
	on := first.control.Frame.Site
	plan := planIn(first.control.Frame, api.Input, "Fill in the form on "+on)
	for _, e := range round {
		add(&plan, e.control, t.valueIn(&plan, e.control, e.entry.Value))
	}
	switch c := first.control; {
	case first.drive != nil && !c.IsField() && !c.Is("popup"): // for all that is known, it is a button like any other
		plan.Action.Effect, plan.Action.Control, plan.Sentence = api.Send, c.Record(), "Press "+inRow(c)+" to choose a value on "+on
	case first.drive != nil && c.Widget == "":
		plan.Action.Control = &api.Control{Role: "option", Name: first.entry.Value}
	}
	return plan
}

func (f *filling) resolve(ctx context.Context, p *page.Page, want field) (entered, error) {
	p, c, err := f.t.locate(ctx, p, want.target, page.ToFill)
	if err != nil {
		return entered{}, err
	}
	e := entered{field: want, control: c, entry: arm.Entry{Value: string(want.Value)}}
	if e.drive = driverFor(c, want); e.drive == nil {
		e.control, e.entry, err = entryFor(p, c, string(want.Value))
	}
	if c.Widget == page.File || want.op == "upload" || (err != nil && !c.IsField() && looksLikeFile().MatchString(e.entry.Value)) {
		e.drive, e.entry.Op, err = nil, "upload", nil
	}
	return e, cmp.Or(err, usable(p, e.control))
}

func (f *filling) perform(ctx context.Context, p *page.Page, round []entered) (tool.Outcome, error) {
	if e := &round[0]; e.drive != nil {
		w := &widget{t: f.t, page: p, control: e.control, entry: arm.Entry{Op: "type", Value: e.entry.Value}}
		if err := e.drive(w, ctx); err != nil {
			return tool.Outcome{}, err
		}
		e.entry = w.entry
		return f.after(ctx, w.state, round)
	}
	frame, reached := round[0].control.Frame, 0
	entries := make([]arm.Entry, len(round))
	for i, e := range round {
		entries[i] = e.entry
	}
	state, err := f.t.Step(ctx, frame, func() (err error) {
		reached, err = f.t.Enter(ctx, frame, entries)
		return err
	})
	if err != nil {
		return tool.Outcome{}, err
	}
	return f.after(ctx, state, round[:reached])
}

// after takes stock when a round has filled some fields, and says how the call goes on.
func (f *filling) after(ctx context.Context, state arm.State, filled []entered) (tool.Outcome, error) {
	f.done, f.todo = append(f.done, filled...), f.todo[len(filled):]
	var names []string
	for _, e := range filled {
		names = append(names, called(e.control))
	}
	out := tool.Outcome{Title: f.title(), Text: "Filled " + strings.Join(names, ", ") + "."}
	if len(names) == 0 || f.retried {
		out.Text = ""
	}
	if state.Dialog != nil || state.Committed {
		if f.over() {
			return f.s.report(ctx, f.t, state, out)
		}
		if state.Dialog != nil {
			return out, api.Errorf(api.DialogOpen, "The page showed a dialog that says %s before the form was done. Answer it with the dialog tool.", page.Quote(state.Dialog.Message))
		}
		f.done = nil // they went with the old page
	}
	if len(f.todo) == 0 {
		if err := f.verify(ctx); err != nil {
			return out, err
		}
	}
	if f.over() {
		return f.s.report(ctx, f.t, state, out)
	}
	out.Next = f.s.onPage(f.t, f.plan)
	return out, nil
}

func (f *filling) over() bool { return len(f.todo) == 0 && f.submit == "" && f.then == nil }

func (f *filling) title() string {
	if len(f.done) == 1 {
		return "Filled in " + tool.Quoted(f.done[0].control.Name)
	}
	return fmt.Sprintf("Filled in %d fields", len(f.done))
}

// verify checks that the page has kept every value. Fields that lost theirs,
// as a later one redrew the form, are put back on the list once.
func (f *filling) verify(ctx context.Context) error {
	p, err := f.t.look(ctx)
	if err != nil || p.Top.Site != f.t.site {
		return err
	}
	var (
		kept     []entered
		problems []string
	)
	for i, e := range f.done {
		c := p.Redrawn(e.control)
		// A field that is gone has been taken, as the code of a two-step form is.
		if c == nil || slices.ContainsFunc(f.done[i+1:], e.replacedBy) {
			continue
		}
		f.t.typed[c.ID] = true
		holds := keeps(c, e.entry)
		if c.Is("secret") {
			if holds, err = f.t.Holds(ctx, c, e.entry.Value); err != nil {
				return err
			}
		}
		if holds {
			kept = append(kept, e)
			f.t.keepUnsent(c, e)
			continue
		}
		problems = append(problems, c.String())
		f.todo = append(f.todo, field{target: target{ControlID: c.ID}, Value: e.Value, op: again(c, e)})
	}
	if len(problems) > 0 && f.retried {
		return api.Errorf(api.NotSet, "The page did not keep every value, so no button was pressed. Try another form of the value. These now read:\n%s", strings.Join(problems, "\n"))
	}
	f.done, f.retried, f.t.fresh = kept, len(problems) > 0, p
	return nil
}

// again says how to enter a value the second time: a mask that ignores pasted text may take keys.
func again(c *page.Control, e entered) string {
	if e.drive == nil && c.Widget == page.Text && c.Type != "textarea" {
		return byKeys
	}
	return e.op
}

// replacedBy reports whether a later value was meant for the same field.
func (e entered) replacedBy(later entered) bool {
	return later.control.ID == e.control.ID || (e.control.Set != "" && later.control.Set == e.control.Set)
}

func (f *filling) planSubmit(ctx context.Context, p *page.Page) (tool.Plan, error) {
	if f.then != nil {
		return f.then(ctx, p)
	}
	p, button, err := f.button(ctx, p, f.done)
	if err != nil {
		return tool.Plan{}, err
	}
	return f.s.planClick(ctx, f.t, p, button, true)
}

// button finds the one to press. Of several with one name, the filled form's own is meant.
func (f *filling) button(ctx context.Context, p *page.Page, filled []entered) (*page.Page, *page.Control, error) {
	p, button, err := f.t.locate(ctx, p, idOrLabel(p, f.submit), page.ToSubmit)
	if twins, ok := errors.AsType[*page.Twins](err); ok && len(filled) > 0 {
		last := p.Redrawn(filled[len(filled)-1].control)
		own := slices.DeleteFunc(twins.Controls, func(b *page.Control) bool { return !slices.Contains(p.Companions(b), last) })
		if len(own) == 1 {
			return p, own[0], nil
		}
	}
	return p, button, err
}
