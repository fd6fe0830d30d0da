package agent

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
)

// mostMatches bounds the fields that one line of matches names.
const mostMatches = 12

// matches says which of the user's own words seem meant for which control, or "".
// It only suggests, and narrows no schema: "any plan but Team" names Team too.
func (a *agent) matches() string {
	said := a.Run.Record().Goal + "\n" + strings.Join(a.Run.Answers(), "\n")
	p := a.Browser.Page()
	parts, press := valueMatches(p, said, a.Run.Secrets(), a.sentBefore), "click "
	if len(parts) > 0 {
		parts[0], press = "fill "+parts[0], "submit "
	}
	if buttons := buttonsNamed(p, said); len(buttons) == 1 {
		parts = append(parts, press+page.Quote(buttons[0]))
	}
	if len(parts) == 0 {
		return ""
	}
	return "(The goal may mean: " + strings.Join(parts, ", ") + ")"
}

// valueMatches pairs each field with the one value that suits it. If that leaves
// one text field, and one marked value that is no label, it pairs those too.
// A field for which nothing is said gets what before returns.
func valueMatches(p *page.Page, said string, secrets *secret.Set, before func(field) string) []string {
	fields := fieldsOf(p)
	values := handlesFor(fields, said, secrets)
	for _, s := range secrets.All() { // a handle suits no other field
		said = strings.NewReplacer(`"`+s.Handle+`"`, "…", "“"+s.Handle+"”", "…", s.Handle, "…").Replace(said)
	}
	var open []int
	for i, f := range fields {
		if values[i] != "" {
			continue
		}
		if named := f.namedIn(said); len(named) == 1 {
			values[i] = named[0]
		} else if f.control.Widget == page.Text && f.control.Type != "email" {
			open = append(open, i)
		}
	}
	spare := slices.DeleteFunc(markedValues(said), func(v string) bool {
		return slices.Contains(values, v) || len(where(p, func(c *page.Control) bool { return strings.EqualFold(c.Name, v) })) > 0
	})
	if len(open) == 1 && len(spare) == 1 {
		values[open[0]] = spare[0]
	}
	var pairs []string
	for i, value := range values {
		if value = cmp.Or(value, before(fields[i])); value != "" && len(pairs) < mostMatches {
			pairs = append(pairs, page.Quote(fields[i].key)+" = "+page.Quote(value))
		}
	}
	return pairs
}

// handlesFor returns, for each field, the handle of the user's secret that is
// meant for it, or "": the one just after its label, or else the only password.
func handlesFor(fields []field, said string, secrets *secret.Set) []string {
	given := slices.DeleteFunc(secrets.All(), func(s secret.Secret) bool { return !strings.Contains(said, s.Handle) })
	passwords := slices.DeleteFunc(slices.Clone(given), func(s secret.Secret) bool { return s.Kind == secret.Number })
	takesPassword := func(f field) bool { return f.control.Secret == "password" }
	// A third field asks for the old password beside the new one.
	sure := len(passwords) == 1 && len(slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !takesPassword(f) })) <= 2
	handles := make([]string, len(fields))
	for i, f := range fields {
		if sure && takesPassword(f) {
			handles[i] = passwords[0].Handle
		}
		for _, s := range given {
			before, _, _ := strings.Cut(said, s.Handle)
			label := page.Fold(f.control.Name)
			if f.control.Is("secret") && label != "" && strings.HasSuffix(" "+strings.TrimSuffix(page.Fold(before), " is"), " "+label) {
				handles[i] = s.Handle
			}
		}
	}
	return handles
}

const (
	quotedValue = `["“]([^"“”\n]+)["”]`
	capitalised = `\p{Lu}[\p{L}'’-]+`
)

// marked matches what people set apart as a value: words in quotes, and a proper
// name in the middle of a sentence.
var marked = regexp.MustCompile(quotedValue + `|[\p{Ll}\d,] (` + capitalised + `(?:(?: (?:van|von|de|der|den|da|di|du|la|bin|al))* ` + capitalised + `)*)(?:$|[^@\p{L}\d.]|\.$|\.\s)`)

func markedValues(said string) []string {
	var values []string
	for _, m := range marked.FindAllStringSubmatch(said, -1) {
		values = append(values, cmp.Or(m[1], m[2]))
	}
	return values
}

// namedIn returns the values in a text that suit the field: its options, an
// address if it takes one, or else what is quoted just after its label.
func (f field) namedIn(said string) []string {
	var values []string
	switch c := f.control; {
	case c.Toggles() && c.Role != "radio":
	case f.options != nil:
		values = standingIn(said, f.options)
	case c.Type == "email":
		for _, address := range site.Emails(said) { // which are in lower case
			values = append(values, cmp.Or(regexp.MustCompile("(?i)"+regexp.QuoteMeta(address)).FindString(said), address))
		}
	case c.Name != "":
		for _, m := range marked.FindAllStringSubmatchIndex(said, -1) {
			if m[2] >= 0 && strings.HasSuffix(" "+page.Fold(said[:m[0]]), " "+page.Fold(c.Name)) {
				values = append(values, said[m[2]:m[3]])
			}
		}
	}
	return slices.Compact(values)
}

// buttonsNamed returns the labels of the buttons that a text names. One that
// it quotes, letter for letter, beats the others.
func buttonsNamed(p *page.Page, said string) []string {
	var labels []string
	for _, c := range where(p, func(c *page.Control) bool { return c.Role == "button" }) {
		labels = append(labels, c.Name)
	}
	labels = standingIn(said, slices.Compact(slices.Sorted(slices.Values(labels))))
	quoted := markedValues(said)
	if exact := slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return !slices.Contains(quoted, l) }); len(exact) > 0 {
		return exact
	}
	return labels
}

// standingIn returns the labels whose words stand in a text.
func standingIn(said string, labels []string) []string {
	said = page.Fold(said)
	return slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return !page.HasWords(said, page.Fold(l)) })
}
