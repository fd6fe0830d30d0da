package custom

import (
	"encoding/json"
	"errors"
	"strings"

	"errand/backend/internal/system/jsonfile"
	"errand/backend/internal/system/words"
)

var contentTypes = map[string]string{"json": "application/json", "form": "application/x-www-form-urlencoded", "text": "text/plain; charset=utf-8"}

func (r *Request) body(all values) (string, error) {
	switch r.BodyType {
	case "json":
		template, err := parseJSON(r.Body)
		if err != nil {
			return "", err
		}
		decoder := json.NewDecoder(strings.NewReader(string(template)))
		decoder.UseNumber()
		text, _, err := all.json(decoder)
		return text, err
	case "form":
		return all.form(r.Body)
	}
	text, _, err := all.fill(r.Body, asItIs)
	return text, err
}

// parseJSON returns a body's template as plain JSON, in which each hole stands in a string.
func parseJSON(template string) (plain json.RawMessage, _ error) {
	var out strings.Builder
	copied, inString := 0, false
	for _, h := range holes(template) {
		for i := copied; i < h.start; i++ {
			if template[i] == '\\' && inString {
				i++
			} else if template[i] == '"' {
				inString = !inString
			}
		}
		quote := map[bool]string{true: "", false: `"`}[inString]
		out.WriteString(template[copied:h.start] + quote + template[h.start:h.end] + quote)
		copied = h.end
	}
	if err := jsonfile.Decode([]byte(out.String()+template[copied:]), &plain); err != nil {
		return nil, bad("The body is not JSON: %v.", err)
	}
	return plain, nil
}

// json returns the decoder's next value, filled in. A hole that is a whole string takes its value's type.
// left is set for a string that has holes and a value for none, and its member or item is dropped.
func (all values) json(d *json.Decoder) (text string, left bool, _ error) {
	token, err := d.Token()
	if err != nil {
		return "", false, err
	}
	switch token := token.(type) {
	case string:
		text, left, _ = all.fill(token, asItIs) // which refuses nothing
		if list := holes(token); len(list) == 1 && onlyHoles(token) && !left {
			if v, _ := all.of(list[0]); v.Type == Number || v.Type == Integer || v.Type == Boolean {
				return text, false, nil
			}
		}
		return words.InJSON(text), left && onlyHoles(token), nil
	case json.Delim:
		var items []string
		for d.More() {
			name := ""
			if token == '{' {
				key, _ := d.Token() // the template is JSON
				if name = words.InJSON(key) + ":"; hasHole(name) {
					return "", false, bad("In the body, a parameter may be a value and not a name.")
				}
			}
			item, left, err := all.json(d)
			if err != nil {
				return "", false, err
			} else if !left {
				items = append(items, name+item)
			}
		}
		end, err := d.Token()
		if end, is := end.(json.Delim); is {
			return token.String() + strings.Join(items, ",") + end.String(), false, nil
		}
		return "", false, errors.Join(err, bad("The body is not JSON."))
	}
	return words.InJSON(token), false, nil
}

// fields returns those of a form's template.
func fields(template string) (all []Pair, _ error) {
	for i, line := range strings.Split(template, "\n") {
		name, text := cut(line, "=")
		switch {
		case trimmed(line) == "":
		case text == "" || trimmed(name) == "" || hasHole(name):
			return nil, bad("Line %d of the form is not name=value. A parameter may stand in the value.", i+1)
		case joinsFields(text):
			return nil, bad("Line %d of the form holds several fields. Give each a line of its own, with no &.", i+1)
		default:
			all = append(all, Pair{Name: trimmed(name), Value: trimmed(text[1:])})
		}
	}
	return all, nil
}

// joinsFields reports whether a field's value goes on as a query would.
func joinsFields(text string) bool {
	_, rest := cut(text, "&")
	name, value := cut(strings.TrimPrefix(rest, "&"), "=")
	return value != "" && identifier().MatchString(name) && !strings.Contains(text, "://")
}

func (all values) form(template string) (string, error) {
	list, err := fields(template)
	var pairs []string
	for _, f := range list {
		if text, left, _ := all.fill(f.Value, asItIs); !left || text != "" { // which refuses nothing
			pairs = append(pairs, escape(f.Name)+"="+escape(text))
		}
	}
	return strings.Join(pairs, "&"), err
}
