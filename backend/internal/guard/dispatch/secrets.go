package dispatch

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

// shortestNumber is the length below which a number, such as a card's expiry, is too common to be looked for in text.
const shortestNumber = 6

// learn takes what stands in a secret field, and any card number, for a secret of the run's.
// An email address is none: a page could have it hidden from every later card that way.
func (c *call) learn(v api.Value, a api.Action) {
	if v.Text == "" || v.Hidden {
		return
	}
	if v.Secret != "" {
		c.masked = append(c.masked, v.Text)
	}
	if v.Origin == api.FromGenerator {
		c.filled.add(v.Text, a.At)
	}
	// A name that is also the password stays a name.
	public := func(o api.Value) bool { return o.Secret == "" && o.Text == v.Text }
	switch given := slices.ContainsFunc(c.said(), func(said string) bool { return says(said, v.Text) }); {
	case v.Field == api.PasswordField && slices.ContainsFunc(a.Values, public), wholeEmail(v.Text):
	case v.Field == api.PasswordField && given:
		c.run.Secrets().Learn(v.Text, secret.Password, "")
	case v.Field == api.PasswordField:
		c.run.Secrets().Learn(v.Text, secret.Password, a.At)
	case len(v.Text) >= shortestNumber && (v.Secret != "" || v.Holds == api.CardNumber && !strings.ContainsFunc(v.Text, unicode.IsLetter)):
		c.run.Secrets().Learn(v.Text, secret.Number, a.At)
	}
}

// wholeEmail tells an address from a password with an "@" in it.
func wholeEmail(text string) bool {
	_, domain, _ := strings.Cut(text, "@")
	return len(site.Emails(text)) > 0 && len(site.Named(domain)) > 0
}

// passwords returns the origins of each password and code. One that the user gave belongs to where the run starts.
func (c *call) passwords() map[string][]string {
	start := site.Origin(c.run.Record().URL)
	if named := site.Addresses(c.said()[0]); start == "" && len(named) > 0 {
		start = site.Origin(named[0])
	}
	origins := map[string][]string{}
	for _, known := range c.run.Secrets().All() {
		switch {
		case known.Kind == secret.Number:
		case known.Origin != "":
			origins[known.Handle] = []string{known.Origin}
		case start != "":
			origins[known.Handle] = with([]string{start}, c.memory.watch.landings()...)
		default:
			origins[known.Handle] = nil
		}
	}
	for handle, more := range c.memory.released {
		origins[handle] = with(origins[handle], more...)
	}
	return origins
}

// concealed returns the Action with dots or handles in the place of its secrets.
func (c *call) concealed(a api.Action) api.Action {
	secrets := c.run.Secrets()
	a.Values = slices.Clone(a.Values)
	for i := range a.Values {
		v := &a.Values[i]
		_, whole := secrets.Resolve(v.Text)
		hide, text := whole || v.Secret != "", v.Text
		for _, known := range secrets.Within(text) {
			if v.Secret = known.Handle; known.Kind != secret.Number {
				break // the gate must hear of that one
			}
		}
		switch digits := []rune(strings.TrimSpace(text)); {
		case hide && v.Holds == api.CardNumber:
			v.Text = "•••• " + string(digits[len(digits)-4:])
		case hide:
			v.Text = tool.Dots
		default:
			v.Text = secrets.Redact(text)
		}
	}
	for _, known := range secrets.Within(a.Destination) {
		a.Values = append(a.Values, api.Value{Label: "In the address", Text: tool.Dots, Secret: known.Handle, Origin: api.FromPage, Hidden: true})
	}
	a.Destination, a.Warnings = secrets.Redact(a.Destination), slices.Clone(a.Warnings)
	for i, warning := range a.Warnings {
		a.Warnings[i] = secrets.Redact(warning)
	}
	if a.Effect == api.Navigate && a.Control == nil && a.Destination == c.run.Record().URL { // the user put them in the start address
		a.Values = slices.DeleteFunc(a.Values, func(v api.Value) bool { return v.Secret != "" })
	}
	return a
}

// revealed returns the arguments with each secret's text in the place of its handle, in the values to type alone.
func revealed(args json.RawMessage, secrets *secret.Set) json.RawMessage {
	if len(secrets.All()) == 0 {
		return args
	}
	return mapValues(args, func(_, value string) string { return reveal(value, secrets) })
}

func reveal(value string, secrets *secret.Set) string {
	if known, whole := secrets.Resolve(value); whole {
		return known.Text
	}
	for _, known := range secrets.All() {
		value = strings.ReplaceAll(value, known.Handle, known.Text)
	}
	return value
}

// secretLabel tells a secret field where the page cannot: in a request, or in a call that failed before it got that far.
var secretLabel = lazy.Regexp(`(?i)pass(word|wort|code|phrase)|contraseña|mot de passe|senha|пароль|密码|パスワード|\b(pin|cv[cv]2?|otp|pwd?|pass|passwd)\b`)

// redact takes the secrets out of all that the call returns and records.
func (c *call) redact() {
	secrets := c.run.Secrets()
	c.filled.teach(secrets, c.run.Record().Grants, strings.Join([]string{c.Title, c.Text, c.Committed, c.Trouble, c.News}, "\n"))
	if c.Args != nil && (len(c.masked) > 0 || !c.OK) {
		c.Args = mapValues(c.Args, func(label, value string) string {
			if slices.Contains(c.masked, value) || (!c.OK && secretLabel().MatchString(label) && secrets.Within(value) == nil) {
				return tool.Dots
			}
			return value
		})
	}
	if c.Args != nil {
		c.Args = secrets.RedactJSON(c.Args)
	}
	for _, text := range []*string{&c.Title, &c.Text, &c.Committed, &c.Trouble, &c.News} {
		*text = secrets.Redact(*text)
	}
	if e := api.AsError(c.Err); e != nil && secrets.Within(e.Message) != nil {
		c.Err = api.Errorf(e.Code, "%s", secrets.Redact(e.Message))
	}
}

// mapValues returns the arguments with each "value" changed. It is given the "label" beside it.
func mapValues(args json.RawMessage, change func(label, value string) string) json.RawMessage {
	var (
		object  map[string]json.RawMessage
		list    []json.RawMessage
		changed bool
	)
	keep := func(was, is json.RawMessage) json.RawMessage {
		changed = changed || string(was) != string(is)
		return is
	}
	var whole any
	switch {
	case json.Unmarshal(args, &object) == nil:
		for key, member := range object {
			object[key] = keep(member, mapValues(member, change))
		}
		if raw, has := object["value"]; has {
			label, text := "", string(raw) // a PIN may come as a number
			_, _ = json.Unmarshal(object["label"], &label), json.Unmarshal(raw, &text)
			if now := change(label, text); now != text {
				object["value"], _ = json.Marshal(now) // a string always encodes
				changed = true
			}
		}
		whole = object
	case json.Unmarshal(args, &list) == nil:
		for i := range list {
			list[i] = keep(list[i], mapValues(list[i], change))
		}
		whole = list
	}
	if changed {
		args, _ = json.Marshal(whole) // it was JSON a moment ago
	}
	return args
}
