package agent

import (
	"context"
	"encoding/json"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/work/agent/shape"
	"errand/backend/internal/work/form"
)

// A model writes fill's fields as one object, {"City": "Oslo"}, and not as the
// tool's list. That takes half the tokens, and only for an object can a grammar
// say "each at most once, in this order".

const fillName = "fill"

// optionsOf returns the values that a field can take, or nil if it takes any.
func optionsOf(f form.Field) []string {
	switch {
	case f.Ticks():
		return []string{"true", "false"}
	case f.Is("multiple") || len(f.Options) > mostChoices:
		return nil
	}
	return f.Choices()
}

func valuesOf(fields []form.Field) (properties []member) {
	for _, f := range fields {
		value := anyText
		if options := optionsOf(f); options != nil {
			value = oneOfThese(options...)
		}
		properties = append(properties, member{f.Key, value})
	}
	return properties
}

func fillSchema(p *page.Page) any {
	fields := form.Fields(p)
	if len(fields) == 0 {
		return nil
	}
	values := anyFields
	if len(fields) <= mostChoices {
		values = record(0, valuesOf(fields)...)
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
	given := shape.Members(call.Args)
	at := slices.IndexFunc(given, func(m shape.Member) bool { return m.Name == "fields" })
	if call.Tool != fillName || at < 0 {
		return call
	}
	values := shape.Members(given[at].Value)
	if values == nil {
		return call
	}
	list := []object{}
	for _, m := range values {
		target := member{"label", m.Name}
		if p != nil && p.ByID(m.Name) != nil {
			target.key = "controlId"
		}
		list = append(list, object{target, {"value", m.Value}})
	}
	var args object
	for _, m := range given {
		args = append(args, member{m.Name, m.Value})
	}
	args[at].value = list
	call.Args, _ = json.Marshal(args) // every part of it was JSON
	return call
}
