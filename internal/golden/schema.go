package golden

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// Schema returns the facts of a decoded JSON Schema, each under its path from at. Wording is left out.
// taken says that programs send it. Then all that an object requires is one fact, which one more would break.
func Schema(at string, schema any, taken bool) (facts []string) {
	s, _ := schema.(map[string]any)
	kind, limits, required := "any", "", texts(s["required"])
	for _, keyword := range slices.Sorted(maps.Keys(s)) {
		switch value := s[keyword]; keyword {
		case "description", "title", "examples", "required":
		case "type":
			kind = strings.Join(texts(value), " or ")
		case "$ref":
			kind = path.Base(fmt.Sprint(value))
		case "enum":
			limits += " enum"
			for _, one := range texts(value) {
				facts = append(facts, at+" may be "+one)
			}
		case "items":
			facts = append(facts, Schema(at+"[]", value, taken)...)
		case "properties":
			properties, _ := value.(map[string]any)
			for name, property := range properties {
				facts = append(facts, Schema(at+"."+name, property, taken)...)
				if !taken && slices.Contains(required, name) {
					facts = append(facts, at+"."+name+" is always there")
				}
			}
		default:
			text, _ := json.Marshal(value) // it was JSON a moment ago
			limits += " " + keyword + "=" + string(text)
		}
	}
	if taken && kind == "object" {
		facts = append(facts, at+" requires "+cmp.Or(strings.Join(slices.Sorted(slices.Values(required)), ", "), "nothing"))
	}
	return append(facts, at+" is "+kind+limits)
}

// Shape returns the facts of a decoded JSON value: which kind stands under each path from at. A null says nothing.
func Shape(at string, value any) (facts []string) {
	kind := ""
	switch value := value.(type) {
	case map[string]any:
		kind = "object"
		for name, field := range value {
			facts = append(facts, Shape(at+"."+name, field)...)
		}
	case []any:
		kind = "array"
		for _, item := range value {
			facts = append(facts, Shape(at+"[]", item)...)
		}
	case string:
		kind = "string"
	case float64:
		kind = "number"
	case bool:
		kind = "boolean"
	default:
		return nil
	}
	return append(facts, at+" is "+kind)
}

// texts returns a keyword's value, or each of its values.
func texts(value any) (all []string) {
	list, many := value.([]any)
	if !many && value != nil {
		list = []any{value}
	}
	for _, one := range list {
		all = append(all, fmt.Sprint(one))
	}
	return all
}
