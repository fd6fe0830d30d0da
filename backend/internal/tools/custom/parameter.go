package custom

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
)

// Type is what a Parameter takes.
type Type string

// The Types.
const (
	String  Type = "string"
	Number  Type = "number"
	Integer Type = "integer"
	Boolean Type = "boolean"
	Choice  Type = "choice"
	// secretType is that of a Request's Secrets, among the Parameters.
	secretType Type = "secret"
)

const longestNote = 200

// Parameter is a value that the planner gives.
type Parameter struct {
	Name        string   `json:"name"`
	Type        Type     `json:"type" enum:"string,number,integer,boolean,choice"`
	Description string   `json:"description,omitempty"`
	Choices     []string `json:"choices,omitempty"`
	// Optional is set for one that a call may leave out. Its Default, if any, then stands in.
	Optional bool   `json:"optional,omitempty"`
	Default  string `json:"default,omitempty"`
}

var (
	identifier = lazy.Regexp(`^[A-Za-z_][\w-]{0,39}$`)
	number     = lazy.Regexp(`^-?(0|[1-9]\d{0,30})(\.\d{1,30})?([eE][+-]?\d{1,3})?$`)
)

func (p *Parameter) tidy() (err error) {
	p.Name, p.Description, p.Default = trimmed(p.Name), prose(p.Description), trimmed(p.Default)
	var choices []string
	for _, c := range p.Choices[:min(len(p.Choices), 2*mostChoices)] {
		if c = trimmed(c); c != "" && !slices.Contains(choices, c) {
			choices = append(choices, c)
		}
	}
	if p.Choices = choices; len(choices) > 0 && (p.Type == "" || p.Type == String) {
		p.Type = Choice
	}
	switch p.Type = cmp.Or(p.Type, String); {
	case !identifier().MatchString(p.Name) || p.Name == "tabId":
		return bad("%.50q cannot name a parameter. Use a word such as city or max_count.", p.Name)
	case !slices.Contains([]Type{String, Number, Integer, Boolean, Choice}, p.Type):
		return bad("The type of %s must be string, number, integer, boolean or choice.", p.Name)
	case (p.Type == Choice) != (len(choices) > 0) || len(choices) > mostChoices:
		return bad("%s: a choice has from 1 to %d choices, and no other type has any.", p.Name, mostChoices)
	case slices.ContainsFunc(append(choices, p.Description, p.Default), func(s string) bool { return utf8.RuneCountInString(s) > longestNote }):
		return bad("%s: its description, its default and each choice may hold %d characters at most.", p.Name, longestNote)
	case p.Default != "":
		if p.Default, err = p.read(p.Default); err != nil {
			return bad("The default of %s", api.AsError(err).Message)
		}
		p.Optional = true
	}
	return nil
}

// read returns a value as it is sent.
func (p Parameter) read(text string) (string, error) {
	bare := trimmed(text)
	switch p.Type {
	case Number:
		if !number().MatchString(bare) {
			return "", bad("%s must be a number, such as 12 or 0.5.", p.Name)
		}
		return bare, nil
	case Integer:
		if n, err := strconv.ParseInt(bare, 10, 64); err == nil {
			return strconv.FormatInt(n, 10), nil
		} else if f, err := strconv.ParseFloat(bare, 64); err == nil && number().MatchString(bare) && f == math.Trunc(f) && math.Abs(f) < 1<<53 &&
			strings.Count(bare, ".000") == 0 { // "1.000" may be a thousand
			return strconv.FormatInt(int64(f), 10), nil
		}
		return "", bad("%s must be a whole number, such as 1200.", p.Name)
	case Boolean:
		is, known := map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}[strings.ToLower(bare)]
		if !known {
			return "", bad("%s must be true or false.", p.Name)
		}
		return strconv.FormatBool(is), nil
	case Choice:
		if slices.Contains(p.Choices, bare) {
			return bare, nil
		} else if i := slices.IndexFunc(p.Choices, func(c string) bool { return strings.EqualFold(c, bare) }); i >= 0 {
			return p.Choices[i], nil
		}
		return "", bad("%s must be one of: %s.", p.Name, strings.Join(p.Choices, ", "))
	default:
		if strings.ContainsRune(text, 0) {
			return "", bad("%s holds a NUL character. Take it out.", p.Name)
		}
		return text, nil
	}
}

// value is a Parameter's in one call.
type value struct {
	text string
	Type
	// own is set for text that the user wrote into the Tool: a choice, a default or a secret.
	own bool
}

// values lack the optional Parameters that a call leaves out.
type values map[string]value

// values returns those of a call. An empty one counts as left out.
func (t Tool) values(given map[string]string) (values, error) {
	all := values{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.ContainsFunc(t.Parameters, func(p Parameter) bool { return p.Name == name }) {
			return nil, bad("%s has no parameter %.50q.", t.Name, name)
		}
	}
	for _, p := range t.Parameters {
		switch text := given[p.Name]; {
		case trimmed(text) != "":
			text, err := p.read(text)
			if err != nil {
				return nil, err
			}
			all[p.Name] = value{text, p.Type, p.Type == Choice}
		case p.Default != "":
			all[p.Name] = value{p.Default, p.Type, true}
		case !p.Optional:
			return nil, bad("Give a value for %s.", p.Name)
		}
	}
	return all, nil
}

// described returns the Tool as a planner is told of it. The schema has the arguments' types, and the description says the rest.
func (t Tool) described() api.Tool {
	description, required, properties := t.Description, []string{}, []string(nil)
	if !strings.ContainsAny(description[len(description)-1:], ".!?") {
		description += "."
	}
	for _, p := range t.Parameters {
		schema, notes := map[string]any{"type": p.Type}, []string{strings.TrimSuffix(p.Description, ".")}
		if p.Type == Choice {
			schema = map[string]any{"type": String, "enum": p.Choices}
		}
		if p.Default != "" {
			notes = append(notes, "default "+p.Default)
		} else if !p.Optional {
			required = append(required, p.Name)
		}
		if notes = slices.DeleteFunc(notes, func(s string) bool { return s == "" }); len(notes) > 0 {
			description += " " + p.Name + ": " + strings.Join(notes, ", ") + "."
		}
		properties = append(properties, words.InJSON(p.Name)+":"+words.InJSON(schema))
	}
	return api.Tool{Name: t.Name, Description: description, Schema: fmt.Appendf(nil,
		`{"type":"object","properties":{%s},"required":%s,"additionalProperties":false}`, strings.Join(properties, ","), words.InJSON(required))}
}
