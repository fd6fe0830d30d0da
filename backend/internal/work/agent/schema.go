package agent

import (
	"bytes"
	"encoding/json"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// mostChoices is how many controls a schema lists by name. Past that, the
// server's grammar grows slow, and a target is any string.
const mostChoices = 120

// object is a JSON object that keeps its keys in order, because a model has to
// write them in the schema's.
type object []member

type member struct {
	key   string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, m := range o {
		pair, err := json.Marshal(map[string]any{m.key: m.value})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, pair[1:len(pair)-1]...)
	}
	return append(out, '}'), nil
}

// record is the schema of an object with these properties, of which the first few are required.
func record(required int, properties ...member) object {
	names := []string{}
	for _, p := range properties[:required] {
		names = append(names, p.key)
	}
	return object{{"type", "object"}, {"properties", object(properties)}, {"required", names}, {"additionalProperties", false}}
}

func anyOf(choices []any) object { return object{{"anyOf", choices}} }

func oneOfThese(values []string) object {
	return object{{"type", "string"}, {"enum", slices.Compact(slices.Sorted(slices.Values(values)))}}
}

var anyText = object{{"type", "string"}}

// replySchema is the schema of a call. Where the page allows, it offers only
// the controls that are there, so a model cannot name one that is not.
func replySchema(tools []tool.Tool, p *page.Page) object {
	var calls []any
	for _, t := range tools {
		var args any = t.Schema
		if p != nil && len(p.Controls) <= mostChoices {
			switch t.Name {
			case "click":
				args = clickSchema(p)
			case "fill":
				args = fillSchema(p)
			}
		}
		if args != nil {
			calls = append(calls, record(2, member{"tool", object{{"const", t.Name}}}, member{"args", args}))
		}
	}
	return anyOf(calls)
}

// targets returns the ways to name the controls, each followed by more.
func targets(controls []*page.Control, more ...member) []any {
	var ids, labels []string
	for _, c := range controls {
		ids = append(ids, c.ID)
		if c.Name != "" && c.Row == "" {
			labels = append(labels, c.Name)
		}
	}
	ways := []any{record(1+len(more), append([]member{{"controlId", oneOfThese(ids)}}, more...)...)}
	if len(labels) > 0 {
		ways = append(ways, record(1+len(more), append([]member{{"label", oneOfThese(labels)}}, more...)...))
	}
	return ways
}

func where(p *page.Page, test func(*page.Control) bool) []*page.Control {
	return slices.DeleteFunc(slices.Clone(p.Controls), func(c *page.Control) bool { return !test(c) })
}

func clickSchema(p *page.Page) any {
	if len(p.Controls) == 0 {
		return nil
	}
	return anyOf(targets(p.Controls))
}

func fillSchema(p *page.Page) any {
	fields := where(p, func(c *page.Control) bool { return c.IsField() || c.Is("popup") })
	if len(fields) == 0 {
		return nil
	}
	var (
		items []any
		free  []*page.Control
	)
	for _, c := range fields {
		values := valuesOf(p, c)
		if values == nil {
			free = append(free, c)
			continue
		}
		items = append(items, targets([]*page.Control{c}, member{"value", oneOfThese(values)})...)
		if c.Role == "radio" && c.Group != "" && p.Choices(c)[0] == c {
			items = append(items, record(2, member{"label", oneOfThese([]string{c.Group})}, member{"value", oneOfThese(values[1:])}))
		}
	}
	if len(free) > 0 {
		items = append(items, targets(free, member{"value", anyText})...)
	}
	list := member{"fields", object{{"type", "array"}, {"items", anyOf(items)}, {"minItems", 1}, {"maxItems", len(fields)}}}
	var buttons []string
	for _, c := range where(p, func(c *page.Control) bool { return !c.IsField() }) {
		buttons = append(buttons, c.ID, c.Name)
	}
	if len(buttons) == 0 {
		return record(1, list)
	}
	return record(1, list, member{"submit", oneOfThese(buttons)})
}

// valuesOf returns the values that a control can take, or nil if it takes any.
func valuesOf(p *page.Page, c *page.Control) []string {
	var values []string
	switch {
	case c.Role == "radio":
		values = []string{"true"}
		for _, choice := range p.Choices(c) {
			values = append(values, choice.Name)
		}
	case c.Toggles():
		values = []string{"true", "false"}
	case c.Widget == page.Select && !c.Is("multiple") && len(c.Options) <= mostChoices:
		for _, o := range c.Options {
			if !o.Disabled {
				values = append(values, o.Label)
			}
		}
	}
	return values
}

// argumentNames lists a tool's arguments in the schema's order, with "?" after
// the optional ones. Of tabId the planner need not be told on every line.
func argumentNames(t api.Tool) []string {
	var schema struct {
		Properties json.RawMessage
		Required   []string
	}
	if json.Unmarshal(t.Schema, &schema) != nil {
		return nil
	}
	var names []string
	properties := json.NewDecoder(bytes.NewReader(schema.Properties))
	for _, err := properties.Token(); err == nil && properties.More(); err = properties.Decode(new(json.RawMessage)) {
		key, _ := properties.Token()
		if name, _ := key.(string); slices.Contains(schema.Required, name) {
			names = append(names, name)
		} else if name != "tabId" || t.Name == "snapshot" {
			names = append(names, name+"?")
		}
	}
	return names
}
