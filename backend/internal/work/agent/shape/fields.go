package shape

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// fields are the members of a JSON object in their order. One of the wrong type reads as missing.
type fields []Member

// Member is one of a JSON object.
type Member struct {
	Name  string
	Value json.RawMessage
}

// Members returns those of a JSON object in their order, and nil for what is no object.
func Members(data json.RawMessage) []Member {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil
	}
	all := fields{}
	for decoder.More() {
		var value json.RawMessage
		token, _ := decoder.Token()
		name, isName := token.(string)
		if !isName || decoder.Decode(&value) != nil {
			return nil
		}
		all = append(all, Member{name, value})
	}
	return all
}

func fieldsOf(data json.RawMessage) fields { return Members(data) }

func (f fields) get(name string) (json.RawMessage, bool) {
	i := slices.IndexFunc(f, func(m Member) bool { return m.Name == name })
	if i < 0 {
		return nil, false
	}
	return f[i].Value, true
}

func as[T any](f fields, name string) (value T) {
	raw, _ := f.get(name)
	if json.Unmarshal(raw, &value) != nil {
		return *new(T)
	}
	return value
}

func (f fields) text(name string) string            { return as[string](f, name) }
func (f fields) texts(name string) []string         { return as[[]string](f, name) }
func (f fields) list(name string) []json.RawMessage { return as[[]json.RawMessage](f, name) }

// plain returns a member's JSON if that is a short text, a number or a truth value.
func (f fields) plain(name string) string {
	const short = 24
	raw, _ := f.get(name)
	text, ok := scalar(raw)
	// Schema libraries give every integer the bounds of the language's own, which say nothing.
	if !ok || text == "null" || len(text) > short || name != "default" && len(text) > 9 {
		return ""
	}
	return text
}

// scalar returns the one way to write a value that is no list and no object, if a grammar can hold it.
func scalar(raw json.RawMessage) (string, bool) {
	var value any
	if json.Unmarshal(raw, &value) != nil {
		return "", false
	}
	switch value := value.(type) {
	case string:
		return `"` + value + `"`, value == "" || quotable(value)
	case []any, map[string]any:
		return "", false
	}
	return string(bytes.TrimSpace(raw)), true
}

// values returns those of enum or const, or nil if there are none or a grammar could not hold them all.
func (f fields) values() (values []string) {
	all := f.list("enum")
	if only, there := f.get("const"); there {
		all = []json.RawMessage{only}
	}
	for _, raw := range all {
		text, ok := scalar(raw)
		if !ok || len(all) > mostValues {
			return nil
		}
		values = append(values, text)
	}
	return values
}

// kinds returns the types that a schema names or, if it names none, the one that its other members imply.
func (f fields) kinds() (kinds []string) {
	for _, kind := range append(f.texts("type"), f.text("type")) {
		if kind = strings.ToLower(kind); slices.Contains([]string{"string", "integer", "number", "boolean", "null", "array", "object"}, kind) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	if !slices.ContainsFunc([]string{"string", "number", "boolean", "array", "object"}, func(kind string) bool { return !slices.Contains(kinds, kind) }) {
		return nil // a long way to say any value
	} else if _, there := f.get("properties"); there && kinds == nil {
		return []string{"object"}
	} else if _, there := f.get("items"); there && kinds == nil {
		return []string{"array"}
	}
	return kinds
}
