package agent

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// A model writes fill's fields as one object, {"City": "Oslo"}, and not as the
// tool's list. That takes half the tokens, and only for an object can a grammar
// say "each at most once, in this order".

const (
	fillName = "fill"
	// longestKey is the longest label that a model has to write out.
	longestKey = 80
)

// field is something that takes one value: a control, or a choice among radio buttons.
type field struct {
	// key names it in a model's call.
	key     string
	control *page.Control
	// options are the values that it can take, or nil if it takes any.
	options []string
}

func fieldsOf(p *page.Page) []field {
	var fields []field
	uses := map[string]int{}
	for _, c := range where(p, func(c *page.Control) bool { return c.IsField() || c.Is("popup") }) {
		f := field{key: c.Name, control: c}
		switch {
		case c.Role == "radio" && c.Set != "":
			choices := p.Choices(c)
			if choices[0] != c {
				continue
			}
			f.key = c.Group
			for _, choice := range choices {
				f.options = append(f.options, choice.Name)
			}
		case c.Toggles():
			f.options = []string{"true", "false"}
		case c.Widget == page.Select && !c.Is("multiple") && len(c.Options) <= mostChoices:
			for _, o := range c.Options {
				if !o.Disabled {
					f.options = append(f.options, o.Label)
				}
			}
		}
		// Quotes and closing marks throw a small model's tokens out of step with the grammar.
		f.key = strings.TrimRight(f.key, " .:*?!")
		fields = append(fields, f)
		uses[page.Fold(f.key)]++
	}
	for i, f := range fields {
		if f.key == "" || len(f.key) > longestKey || strings.ContainsAny(f.key, `"\`) || uses[page.Fold(f.key)] > 1 || p.ByID(f.key) != nil {
			fields[i].key = f.control.ID
		}
	}
	return fields
}

func fillSchema(p *page.Page) any {
	fields := fieldsOf(p)
	if len(fields) == 0 {
		return nil
	}
	values := object{{"type", "object"}, {"additionalProperties", anyText}}
	if len(fields) <= mostChoices {
		var properties []member
		for _, f := range fields {
			value := anyText
			if f.options != nil {
				value = oneOfThese(f.options...)
			}
			properties = append(properties, member{f.key, value})
		}
		values = record(0, properties...)
	}
	var buttons []string
	for _, c := range where(p, func(c *page.Control) bool { return !c.IsField() }) {
		if buttons = append(buttons, c.ID); c.Name != "" {
			buttons = append(buttons, c.Name)
		}
	}
	switch {
	case len(buttons) == 0:
		return record(1, member{"fields", values})
	case len(buttons) > 2*mostChoices:
		return record(1, member{"fields", values}, member{"submit", anyText})
	}
	return record(1, member{"fields", values}, member{"submit", oneOfThese(buttons...)})
}

// neverTwice keeps fill from sending again the very form that has just gone
// through. A click may be repeated, as "Next" and "+" have to be.
func (a *agent) neverTwice(fill tool.Tool) tool.Tool {
	prepare := fill.Prepare
	fill.Prepare = func(ctx context.Context, args json.RawMessage) (tool.Plan, error) {
		if string(args) != a.progress.through {
			return prepare(ctx, args)
		}
		held := tool.Outcome{Title: "Did not send the same form again", Text: "That form has been sent already."}
		return tool.Plan{
			Action: api.Action{Effect: api.Read}, Sentence: held.Title,
			Perform: func(context.Context) (tool.Outcome, error) { return held, nil },
		}, nil
	}
	return fill
}

// spelledOut returns a call as its tool takes it. One that is so already stays as it is.
func spelledOut(call api.Call, p *page.Page) api.Call {
	args := members(call.Args)
	at := slices.IndexFunc(args, func(m member) bool { return m.key == "fields" })
	if call.Tool != fillName || at < 0 {
		return call
	}
	raw, _ := args[at].value.(json.RawMessage)
	values := members(raw)
	if values == nil {
		return call
	}
	list := []object{}
	for _, m := range values {
		target := member{"label", m.key}
		if p != nil && p.ByID(m.key) != nil {
			target.key = "controlId"
		}
		list = append(list, object{target, {"value", m.value}})
	}
	args[at].value = list
	call.Args, _ = json.Marshal(args) // every part of it was JSON
	return call
}
