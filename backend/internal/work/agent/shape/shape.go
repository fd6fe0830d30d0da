// Package shape reduces the JSON Schema of an outside tool to what a small model can be told in a line,
// and what any server can make a grammar of. It drops limits, and leaves it to the tool to refuse a value.
package shape

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Past these, a part of a schema stands for any value. They also end one that refers to itself.
const (
	mostDepth      = 6
	mostNodes      = 400
	mostProperties = 60
	mostValues     = 120
)

// Shape is the kind of a value. The zero one is any value.
type Shape struct {
	// kind is a type's name in JSON Schema, or "" if choices says more, or nothing does.
	kind string
	// values, if set, are the only ones, as JSON.
	values  []string
	choices []Shape
	// items is the Shape of a list's items, or of the values of an object that takes any name.
	items *Shape
	// properties has the required ones first, which is the order in which a grammar has them written.
	properties []property
	// about, format, fallback, least and most are told, and not enforced.
	about, format, fallback, least, most string
}

type property struct {
	Shape
	name     string
	required bool
}

// Of returns the Shape of a tool's arguments, which is always an object's. No schema is an error.
func Of(schema json.RawMessage) Shape {
	r := reader{root: schema, left: mostNodes}
	s := r.read(schema, 0)
	if len(s.choices) > 0 { // the names of all of them, none required
		all := Shape{kind: "object"}
		for _, choice := range s.choices {
			for _, p := range choice.properties {
				p.required = false
				all = all.with(Shape{properties: []property{p}})
			}
		}
		return all
	}
	if s.kind != "object" {
		return Shape{kind: "object", items: &Shape{}}
	}
	// A tool that names no argument takes none.
	if _, says := fieldsOf(schema).get("additionalProperties"); !says && len(s.properties) == 0 && !r.cut {
		s.items = nil
	}
	return s
}

type reader struct {
	root json.RawMessage
	left int
	// within are the references that are being followed.
	within []string
	// cut is set once an object had more properties than are kept.
	cut bool
}

func (r *reader) read(schema json.RawMessage, depth int) (s Shape) {
	f := fieldsOf(schema)
	if r.left--; r.left < 0 || depth > mostDepth || f == nil {
		return s
	}
	if ref := f.text("$ref"); ref != "" && !slices.Contains(r.within, ref) {
		r.within = append(r.within, ref)
		s = r.read(pointedAt(r.root, ref), depth)
		r.within = r.within[:len(r.within)-1]
	}
	for _, part := range f.list("allOf") {
		s = s.with(r.read(part, depth))
	}
	var kinds []Shape
	for _, kind := range f.kinds() {
		kinds = append(kinds, r.ofKind(kind, f, depth))
	}
	s = s.with(either(kinds))
	var choices []Shape
	for _, choice := range slices.Concat(f.list("anyOf"), f.list("oneOf")) {
		choices = append(choices, r.read(choice, depth))
	}
	if len(s.properties) == 0 { // beside properties, choices only say which go together
		s = s.with(either(choices))
	}
	if values := f.values(); values != nil {
		s.values, s.choices = values, nil
	}
	s = Shape{about: f.text("description"), format: f.text("format"), fallback: f.plain("default"), least: f.plain("minimum"), most: f.plain("maximum")}.with(s)
	for i, p := range s.properties {
		s.properties[i].required = p.required || slices.Contains(f.texts("required"), p.name)
	}
	slices.SortStableFunc(s.properties, func(a, b property) int { return rank(a) - rank(b) })
	return s
}

func rank(p property) int {
	if p.required {
		return 0
	}
	return 1
}

func (r *reader) ofKind(kind string, f fields, depth int) Shape {
	s := Shape{kind: kind}
	switch kind {
	case "array":
		items, _ := f.get("items") // a list of schemas, one for each place, reads as any value
		s.items = new(r.read(items, depth+1))
	case "object":
		named, _ := f.get("properties")
		all := fieldsOf(named)
		for _, name := range f.texts("required") {
			if _, there := all.get(name); !there {
				all = append(all, Member{Name: name})
			}
		}
		if len(all) > mostProperties || slices.ContainsFunc(all, func(p Member) bool { return !quotable(p.Name) }) {
			r.cut, s.items = true, &Shape{}
			return s
		}
		for _, p := range all {
			s = s.with(Shape{properties: []property{{Shape: r.read(p.Value, depth+1), name: p.Name}}})
		}
		if others, _ := f.get("additionalProperties"); len(all) == 0 && string(others) != "false" {
			s.items = new(r.read(others, depth+1))
		}
	}
	return s
}

// either returns the Shape of a value that has one of these.
func either(choices []Shape) Shape {
	var flat []Shape
	for _, c := range choices {
		switch last := len(flat) - 1; {
		case c.isAny():
			return Shape{}
		case len(c.choices) > 0:
			flat = append(flat, c.choices...)
		case c.values != nil && last >= 0 && flat[last].values != nil && len(flat[last].values) < mostValues:
			flat[last] = Shape{values: slices.Concat(flat[last].values, c.values)}
		default:
			flat = append(flat, c)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return Shape{choices: flat}
}

func (s Shape) isAny() bool { return s.kind == "" && s.values == nil && s.choices == nil }

// with returns the Shape with what only the other says.
func (s Shape) with(other Shape) Shape {
	for _, pair := range []struct {
		to   *string
		from string
	}{{&s.kind, other.kind}, {&s.about, other.about}, {&s.format, other.format}, {&s.fallback, other.fallback}, {&s.least, other.least}, {&s.most, other.most}} {
		if *pair.to == "" {
			*pair.to = pair.from
		}
	}
	if s.values == nil && s.choices == nil {
		s.values, s.choices = other.values, other.choices
	}
	if s.items == nil {
		s.items = other.items
	}
	s.properties = slices.Clone(s.properties)
	for _, p := range other.properties {
		if i := slices.IndexFunc(s.properties, func(own property) bool { return own.name == p.name }); i < 0 {
			s.properties = append(s.properties, p)
		} else if own := &s.properties[i]; own.isAny() {
			own.Shape, own.required = p.Shape, own.required || p.required
		} else if own.required = own.required || p.required; own.values != nil && p.values != nil && !slices.Equal(own.values, p.values) {
			own.values = slices.Concat(own.values, p.values)
		}
	}
	return s
}

// quotable reports whether JSON writes a text as it stands. Servers differ on what an escape means in a grammar.
func quotable(text string) bool {
	return text != "" && len(text) <= 200 && !strings.ContainsFunc(text, func(r rune) bool { return r == '"' || r == '\\' || !strconv.IsPrint(r) })
}

// pointedAt returns the part of a schema that a reference such as "#/$defs/Item" means. Of one to another document it returns nil.
func pointedAt(root json.RawMessage, ref string) json.RawMessage {
	pointer, local := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(pointer)
	if !local || err != nil || pointer != "" && pointer[0] != '/' {
		return nil
	}
	for _, step := range strings.Split(pointer, "/")[1:] {
		var list []json.RawMessage
		if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(root, &list) == nil && i >= 0 && i < len(list) {
			root = list[i]
		} else {
			root, _ = fieldsOf(root).get(strings.NewReplacer("~1", "/", "~0", "~").Replace(step))
		}
	}
	return bytes.TrimSpace(root)
}
