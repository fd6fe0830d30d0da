package agent

import (
	"encoding/json"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/work/agent/shape"
)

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

func anyOf(choices ...any) object { return object{{"anyOf", choices}} }

func oneOfThese(values ...string) object {
	return object{{"type", "string"}, {"enum", slices.Compact(slices.Sorted(slices.Values(values)))}}
}

var (
	anyText   = object{{"type", "string"}}
	anyFields = object{{"type", "object"}, {"additionalProperties", anyText}}
)

func textUpTo(most int) object { return object{{"type", "string"}, {"maxLength", most}} }

// anyCall is the schema of a call of one of the tools, whatever its arguments.
func anyCall(tools []tool.Tool) object {
	names := []string{AgreeName}
	for _, t := range tools {
		names = append(names, t.Name)
	}
	return record(1, member{"tool", oneOfThese(names...)}, member{"args", object{{"type", "object"}}})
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
	for _, m := range shape.Members(schema.Properties) {
		if slices.Contains(schema.Required, m.Name) {
			names = append(names, m.Name)
		} else if m.Name != "tabId" || t.Name == "snapshot" {
			names = append(names, m.Name+"?")
		}
	}
	return names
}
