// Package custom keeps the tools that the user makes from a template, an HTTP request or a command, and gives them to runs.
// A value is encoded for the place where it stands, and changes nothing around it. No secret of a tool leaves this package
// but to the host or the program that the template names.
package custom

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
)

// The limits of a Tool.
const (
	mostParameters, mostChoices, mostPairs = 20, 50, 30
	longestDescription                     = 500
	maxTemplate                            = 64 << 10
	usualTimeout, longestTimeout           = 30, 600
)

// Tool is one that the user has made. It has a Request or a Command, in which {{name}} stands for a Parameter.
type Tool struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Parameters  []Parameter `json:"parameters,omitempty"`
	Request     *Request    `json:"request,omitempty"`
	Command     *Command    `json:"command,omitempty"`
	// Timeout is in seconds.
	Timeout int `json:"timeout,omitempty"`
}

// Request is the template of an HTTP request.
type Request struct {
	Method  string `json:"method"`
	URL     string `json:"url"`
	Headers []Pair `json:"headers,omitempty"`
	// Secrets stand in the address or the body as a Parameter does. No planner knows of them.
	Secrets []Pair `json:"secrets,omitempty"`
	// Body is JSON, a form with name=value on each line, or text.
	BodyType string `json:"bodyType,omitempty" enum:"json,form,text"`
	Body     string `json:"body,omitempty"`
}

// Command is the template of a program's arguments. No shell reads them.
type Command struct {
	// Args begin with the program.
	Args   []string `json:"args"`
	Folder string   `json:"folder,omitempty"`
	Env    []Pair   `json:"env,omitempty"`
	// Input is what the program can read.
	Input string `json:"input,omitempty"`
}

// Pair is a header, a secret or an environment variable. Unless it is Plain, its Value is kept in the vault and comes out as tool.Dots.
type Pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Plain bool   `json:"plain,omitempty"`
}

func bad(format string, args ...any) error { return api.Errorf(api.BadArgs, format, args...) }

var toolName = lazy.Regexp(`^[a-z][a-z0-9_-]{0,39}$`)

// clone returns a Tool that shares nothing that is changed.
func (t Tool) clone() Tool {
	t.Parameters = slices.Clone(t.Parameters)
	if r := t.Request; r != nil {
		t.Request = &Request{r.Method, r.URL, slices.Clone(r.Headers), slices.Clone(r.Secrets), r.BodyType, r.Body}
	}
	if c := t.Command; c != nil {
		t.Command = &Command{slices.Clone(c.Args), c.Folder, slices.Clone(c.Env), c.Input}
	}
	return t
}

// pairs returns each Pair under a key that names it in a message too.
func (t Tool) pairs() map[string]*Pair {
	all := map[string]*Pair{}
	add := func(kind string, list []Pair) {
		for i := range list {
			all[kind+" "+list[i].Name] = &list[i]
		}
	}
	if t.Request != nil {
		add("header", t.Request.Headers)
		add("secret", t.Request.Secrets)
	}
	if t.Command != nil {
		add("variable", t.Command.Env)
	}
	return all
}

// target is the origin or the program that gets the Tool's secrets, or "" if a Parameter chooses the host.
func (t Tool) target() string {
	if t.Command != nil {
		return t.Command.Args[0]
	}
	return t.Request.origin()
}

func (t Tool) timeout() time.Duration {
	return time.Duration(cmp.Or(t.Timeout, usualTimeout)) * time.Second
}

// tidy returns the Tool without the slips of typing and pasting, or says what it lacks. It needs no secret.
func (t Tool) tidy() (_ Tool, err error) {
	t = t.clone()
	t.Name, t.Description = strings.ToLower(trimmed(t.Name)), prose(t.Description)
	switch {
	case !toolName().MatchString(t.Name) || strings.Contains(t.Name, "__"):
		return t, bad("Give the tool a name such as create_ticket: a letter, then up to 39 letters, digits, - or _. Two _ in a row are kept for MCP servers' tools.")
	case t.Description == "" || utf8.RuneCountInString(t.Description) > longestDescription:
		return t, bad("Describe in up to %d characters what the tool does. The model chooses it by that.", longestDescription)
	case (t.Request == nil) == (t.Command == nil):
		return t, bad("A tool has an address or a command. Give one of the two.")
	case t.Timeout < 0 || t.Timeout > longestTimeout:
		return t, bad("The time limit is from 1 to %d seconds.", longestTimeout)
	case len(t.Parameters) > mostParameters:
		return t, bad("A tool may have %d parameters at most.", mostParameters)
	case len(strings.Join(t.templates(), "")) > maxTemplate:
		return t, api.Errorf(api.TooLarge, "A tool's template may hold %d KiB at most.", maxTemplate>>10)
	}
	for i := range t.Parameters {
		if err := t.Parameters[i].tidy(); err != nil {
			return t, err
		}
	}
	if t.Request != nil {
		return t, t.Request.tidy()
	}
	return t, t.Command.tidy()
}

func trimmed(s string) string { return strings.Trim(s, " \t\r\n\u00a0\u200b\ufeff") }

// prose returns a description as one line that a prompt can hold.
func prose(s string) string {
	return strings.Join(strings.FieldsFunc(page.Drawn(words.Uncoloured(s)), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// tidyPairs drops the empty rows of a list, and refuses names that do not fit or come twice.
func tidyPairs(kind string, list []Pair, fits func(name string) bool) (tidy []Pair, _ error) {
	if len(list) > mostPairs {
		return nil, bad("A tool may have %d %ss at most.", mostPairs, kind)
	}
	for i, p := range list {
		switch p.Name, p.Value = strings.TrimSuffix(trimmed(p.Name), ":"), trimmed(p.Value); {
		case p.Name+p.Value == "":
			continue
		case !fits(p.Name): // it is not quoted, as a secret may have been pasted there
			return nil, bad("The name of %s %d is missing, or holds a space or another sign that it may not. Its value has a field of its own.", kind, i+1)
		case slices.ContainsFunc(tidy, func(o Pair) bool { return strings.EqualFold(o.Name, p.Name) }):
			return nil, bad("The %s %s is there twice. Remove one.", kind, p.Name)
		case p.Value == "" && kind != "variable":
			return nil, bad("The %s %s has no value.", kind, p.Name)
		}
		p.Plain = kind != "secret" && (p.Value == "" || onlyHoles(p.Value) || p.Plain && !soundsSecret().MatchString(p.Name))
		tidy = append(tidy, p)
	}
	return tidy, nil
}

// soundsSecret matches the name of a Pair that is never kept in the open.
var soundsSecret = lazy.Regexp(`(?i)authorization|cookie|token|secret|passw|api[-_]?key`)

// templates returns every text in which a Parameter may stand.
func (t Tool) templates() (all []string) {
	for _, p := range t.pairs() {
		all = append(all, p.Value)
	}
	if r := t.Request; r != nil {
		all = append(all, r.URL, r.Body)
	}
	if c := t.Command; c != nil {
		all = append(append(all, c.Args...), c.Input)
	}
	return all
}

// check refuses a tidy Tool, with its secrets, in which a value could do more than stand in its place.
func (t Tool) check() error {
	known, used := map[string]Parameter{}, map[string]bool{}
	all := slices.Clone(t.Parameters)
	if t.Request != nil {
		for _, s := range t.Request.Secrets {
			all = append(all, Parameter{Name: s.Name, Type: secretType})
		}
	}
	for _, p := range all {
		if _, twice := known[p.Name]; twice {
			return bad("The name %s is there twice. Rename or remove one.", p.Name)
		}
		known[p.Name] = p
	}
	for _, template := range t.templates() {
		for _, h := range holes(template) {
			p, ok := known[h.name]
			if used[h.name] = true; !ok {
				return bad("{{%s}} is no parameter of the tool. Add it, or correct the name.", h.name)
			} else if h.flag != "" && p.Type != Boolean {
				return bad("{{%s?…}} needs a boolean, and %s is none.", h.name, h.name)
			}
		}
	}
	for _, p := range all {
		if !used[p.Name] {
			return bad("%s is used nowhere. Write {{%s}} where its value belongs, or remove it.", p.Name, p.Name)
		}
	}
	if t.Command != nil {
		return t.Command.check(known)
	}
	return t.Request.check(known)
}
