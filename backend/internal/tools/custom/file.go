package custom

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/jsonfile"
	"errand/backend/internal/system/words"
)

// file is a Tool as people write it.
type file struct {
	Name        string            `json:"name"`
	Description string            `json:"description"`
	Parameters  []fileParameter   `json:"parameters,omitempty"`
	Method      string            `json:"method,omitempty"`
	URL         string            `json:"url,omitempty"`
	Headers     map[string]scalar `json:"headers,omitempty"`
	Secrets     map[string]scalar `json:"secrets,omitempty"`
	JSON        json.RawMessage   `json:"json,omitempty"`
	Form        map[string]scalar `json:"form,omitempty"`
	Text        string            `json:"text,omitempty"`
	Command     []scalar          `json:"command,omitempty"`
	Folder      string            `json:"folder,omitempty"`
	Env         map[string]scalar `json:"env,omitempty"`
	Input       string            `json:"input,omitempty"`
	// Plain names the headers and variables that are no secrets.
	Plain   []string `json:"plain,omitempty"`
	Timeout int      `json:"timeout,omitempty"`
}

type fileParameter struct {
	Name        string   `json:"name"`
	Type        Type     `json:"type,omitempty"`
	Description string   `json:"description,omitempty"`
	Choices     []scalar `json:"choices,omitempty"`
	Optional    bool     `json:"optional,omitempty"`
	Default     scalar   `json:"default,omitempty"`
}

var (
	requestKeys   = strings.Fields("url method headers secrets json form text")
	commandKeys   = strings.Fields("command folder env input")
	commonKeys    = strings.Fields("name description parameters plain timeout")
	parameterKeys = strings.Fields("name type description choices optional default")
)

// scalar is text, or a number or a boolean as it is written.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', 'n':
		return json.Unmarshal(data, (*string)(s))
	case '{', '[':
		return bad("a header, a variable, an argument, a choice and a default are each one text or number, and no list or object")
	}
	*s = scalar(data)
	return nil
}

func converted[To, From ~string](list []From) (out []To) {
	for _, item := range list {
		out = append(out, To(item))
	}
	return out
}

// knownKeys refuses a misspelt key, which would else be passed over.
func knownKeys(object map[string]json.RawMessage, known []string) error {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(known, strings.ToLower(key)) {
			return bad("The key %.40q does not belong there. Use: %s.", key, strings.Join(known, ", "))
		}
	}
	return nil
}

func parseFile(data []byte) (t Tool, _ error) {
	var (
		f    file
		keys map[string]json.RawMessage
		each struct{ Parameters []map[string]json.RawMessage }
	)
	if err := cmp.Or(jsonfile.Decode(data, &f), jsonfile.Decode(data, &keys), jsonfile.Decode(data, &each)); err != nil {
		return t, bad("The file cannot be read: %s.", api.AsError(err).Message)
	}
	err := knownKeys(keys, slices.Concat(commonKeys, map[bool][]string{true: requestKeys}[f.Command == nil], map[bool][]string{true: commandKeys}[f.URL == ""]))
	if f.Command != nil && f.URL != "" {
		err = bad("A tool has a url or a command. Give one of the two.")
	}
	for _, p := range each.Parameters {
		err = cmp.Or(err, knownKeys(p, parameterKeys))
	}
	pairs := func(object map[string]scalar) (list []Pair) {
		for _, name := range slices.Sorted(maps.Keys(object)) {
			list = append(list, Pair{name, string(object[name]), slices.ContainsFunc(f.Plain, func(plain string) bool { return strings.EqualFold(plain, name) })})
		}
		return list
	}
	t = Tool{Name: f.Name, Description: f.Description, Timeout: f.Timeout}
	for _, p := range f.Parameters {
		t.Parameters = append(t.Parameters, Parameter{p.Name, Type(strings.ToLower(trimmed(string(p.Type)))), p.Description, converted[string](p.Choices), p.Optional, string(p.Default)})
	}
	if f.Command != nil {
		t.Command = &Command{converted[string](f.Command), f.Folder, pairs(f.Env), f.Input}
	} else if f.URL != "" {
		t.Request = &Request{Method: f.Method, URL: f.URL, Headers: pairs(f.Headers), Secrets: pairs(f.Secrets)}
		err = cmp.Or(err, f.body(t.Request, pairs(f.Form)))
	}
	return t, err
}

func (f file) body(r *Request, form []Pair) error {
	var indented bytes.Buffer
	_ = json.Indent(&indented, f.JSON, "", "  ") // it is JSON, or empty
	lines := ""
	for _, field := range form {
		if lines += field.Name + "=" + field.Value + "\n"; strings.Contains(field.Name+field.Value, "\n") {
			return bad("The form's field %.40q holds a line break. Give that in a parameter.", field.Name)
		}
	}
	for kind, body := range map[string]string{"json": indented.String(), "form": strings.TrimSpace(lines), "text": f.Text} {
		if body != "" && r.Body != "" {
			return bad("A request has one body. Give json, form or text.")
		} else if body != "" {
			r.BodyType, r.Body = kind, body
		}
	}
	return nil
}

// Add saves the Tool that a file describes. With replace, it takes the place of one of the same name, whose secrets its dots stand for.
func (b *Box) Add(ctx context.Context, data []byte, replace bool) (Tool, error) {
	t, err := parseFile(data)
	if err != nil {
		return t, err
	}
	was, err := b.get(ctx, t.Name)
	if err == nil && !replace {
		return Tool{}, bad("You have a tool called %s already. Add --replace to put this one in its place.", was.Name)
	}
	return b.Save(ctx, was.Name, t)
}

// File returns a Tool as Add takes it, with dots for its secrets.
func (b *Box) File(ctx context.Context, name string) (string, error) {
	t, err := b.get(ctx, name)
	if err != nil {
		return "", err
	}
	f := file{Name: t.Name, Description: t.Description, Timeout: t.Timeout}
	object := func(list []Pair) map[string]scalar {
		all := map[string]scalar{}
		for _, p := range list {
			if all[p.Name] = scalar(p.Value); p.Plain {
				f.Plain = append(f.Plain, p.Name)
			}
		}
		return all
	}
	for _, p := range t.Parameters {
		f.Parameters = append(f.Parameters, fileParameter{p.Name, p.Type, p.Description, converted[scalar](p.Choices), p.Optional, scalar(p.Default)})
	}
	if c := t.Command; c != nil {
		f.Command, f.Folder, f.Input = converted[scalar](c.Args), c.Folder, c.Input
		f.Env = object(c.Env)
	} else {
		r := t.Request
		f.Method, f.URL = r.Method, r.URL
		f.Headers, f.Secrets = object(r.Headers), object(r.Secrets)
		switch r.BodyType {
		case "json":
			f.JSON, err = parseJSON(r.Body)
		case "form":
			list, _ := fields(r.Body) // it was checked as it was saved
			if f.Form = object(list); len(f.Form) < len(list) {
				err = bad("The form of %s has a name twice, which a file cannot hold. See it in Settings.", t.Name)
			}
		default:
			f.Text = r.Body
		}
	}
	var out bytes.Buffer
	err = cmp.Or(err, json.Indent(&out, []byte(words.InJSON(f)), "", "  "))
	return out.String(), err
}
