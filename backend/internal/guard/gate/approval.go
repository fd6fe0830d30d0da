package gate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
)

// underApproval rules on a request to a granted site while an approval stands.
// It passes, unless it is not what the card showed.
func (r request) underApproval() Ruling {
	a, key, carried := r.step.Action, Key(r.Content), r.carried()
	// The page that a form or a link opens is the approved request itself, unless that went before.
	leads := r.Navigates() && (r.Writes() || (r.Kind == traffic.Page && !r.step.Wrote && !r.Redirected && a.Destination != "" && (carried || r.purpose >= words.Action)))
	onItsSite := r.to == a.Site || r.to == site.Of(a.Destination)
	switch {
	case !r.Writes() && !leads && (r.purpose < words.Action || r.Navigates()):
		return pass(0)
	case !onItsSite && (carried || leads):
		return hold(Swapped, "It goes to another site than the card showed.")
	case !onItsSite, !carried && !leads && slices.Contains(r.past.Refused, key):
		return r.write()
	case r.purpose == words.Payment && !Pays(a) && (r.step.Ruled || (!carried && !leads && (r.step.Wrote || a.Effect == api.Navigate))):
		return hold(0, "It is worded as paying or booking, which always asks.")
	case r.Writes() && !r.plainly() && r.purpose < words.Action && r.beside(carried):
		return pass(0)
	case r.purpose == words.Draft && r.autosaves():
		return pass(Draft)
	}
	if why := r.difference(carried || leads); why != "" {
		return hold(Swapped, why)
	}
	switch {
	case (carried || leads) && slices.Contains(r.step.Sent, key) && !r.Redirected:
		return hold(Swapped, "The approval was for one use, and this would send it a second time.")
	case carried || leads:
		return pass(Carried)
	}
	return pass(Covered)
}

// carried reports whether the request holds any value that the step's card showed.
func (r request) carried() bool {
	return slices.ContainsFunc(r.step.Action.Values, func(v api.Value) bool { return !v.Hidden && v.Field != api.OrderField && r.holds(v.Text) })
}

// beside reports whether a POST is one of those that run beside a send: a look-up, a poll or a beacon.
func (r request) beside(carried bool) bool {
	known := r.Queries || r.Kind == traffic.Beacon || r.marked() || slices.Contains(r.past.Habits, Shape(r.Content)) || (r.purpose == words.Routine && !carried)
	return known && !site.Same(r.URL, r.step.Action.Destination) && (r.Queries || r.stranger() == "")
}

// difference says how the request differs from the card, or is empty. main is set for the request that the card was for.
func (r request) difference(main bool) string {
	a := r.step.Action
	// A form that names no address stands as its own page's, and its script may send it anywhere on the site.
	named := a.Destination != "" && (r.Navigates() || !site.Same(a.Destination, r.step.Address))
	if main && named && !r.Redirected && len(r.step.Sent) == 0 && endpoint(r.URL) != endpoint(a.Destination) {
		return "It goes to another address than the card showed."
	}
	if r.Overlong && len(r.step.Expected) > 0 && !bytes.HasPrefix(bytes.Join(r.Body, nil), []byte("--")) { // a form with a file is long by nature
		return "It is too long to be compared with the card."
	}
	if f, ok := r.changed(); ok {
		return fmt.Sprintf("Its “%s” is not what you approved.", page.Clip(f.Name, 60))
	}
	if email := r.stranger(); email != "" {
		return "It holds an email address that the card did not show: " + page.Clip(email, 100) + "."
	}
	onCards := slices.Concat(r.past.Shown, a.Values)
	for _, f := range queryOf(a.Destination) { // a form often sends on, in its address, what an earlier search held
		onCards = append(onCards, api.Value{Text: f.Value})
	}
	unseen := func(v api.Value) bool {
		// A page may have formatted what was typed, or completed it.
		shown := func(o api.Value) bool {
			return Same(o.Text, v.Text) || strings.Contains(nameKey(o.Text), nameKey(v.Text))
		}
		return composed(v) && v.Field != api.SearchField && (r.step.Ruled || !slices.ContainsFunc(onCards, shown)) && r.holds(v.Text)
	}
	if slices.ContainsFunc(r.past.Typed, unseen) {
		return "It holds text that you did not give, and that no card has shown."
	}
	return ""
}

func endpoint(address string) string {
	address, _, _ = strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	return strings.TrimSuffix(address, "/")
}

func queryOf(address string) []traffic.Field {
	address, _, _ = strings.Cut(address, "#")
	_, query, _ := strings.Cut(address, "?")
	return traffic.Query(query)
}

// changed returns a field whose value is none of those expected under its name.
func (r request) changed() (traffic.Field, bool) {
	expected := map[string][]string{}
	for _, f := range slices.Concat(r.step.Expected, queryOf(r.step.Action.Destination)) {
		expected[nameKey(f.Name)] = append(expected[nameKey(f.Name)], f.Value)
	}
	differs := func(f traffic.Field) bool {
		wants, known := expected[nameKey(f.Name)]
		return known && !slices.ContainsFunc(wants, func(want string) bool { return Same(want, f.Value) || r.disguised(want, f.Value) })
	}
	for _, f := range r.Fields {
		if m := wrapped().FindStringSubmatch(f.Path); m != nil && expected[nameKey(f.Name)] == nil {
			f.Name = m[1]
		}
		if !differs(f) {
			continue
		}
		// "items[].name" is not the form's Name, if that stands elsewhere in the request.
		nested := strings.Contains(strings.TrimSuffix(f.Path, "[]"), "[") || strings.Contains(f.Path, ".")
		elsewhere := func(o traffic.Field) bool {
			return o.Path != f.Path && slices.ContainsFunc(expected[nameKey(f.Name)], func(want string) bool { return want != "" && Same(want, o.Value) })
		}
		if !nested || !generic().MatchString(f.Name) || !slices.ContainsFunc(r.Fields, elsewhere) {
			return f, true
		}
	}
	return traffic.Field{}, false
}

var (
	// generic names are those that many kinds of record share.
	generic = lazy.Regexp(`(?i)^(id|name|title|type|description|date|text|value|code|status)$`)
	// wrapped finds the name of a value that stands one level down, as in "amount.value".
	wrapped = lazy.Regexp(`(?i)([^.\[\]]+)(?:\[\])?\.(?:value|amount|text|email|address)$`)
	// ownAccount names a field in which a site tells its server who the user is.
	ownAccount = lazy.Regexp(`(?i)^(from|sender|author|owner|user|account|login|viewer|customer|context|identity|actor)([_-]?(e?mail|id|name|address))?(\.|$)`)
)

func nameKey(name string) string { return strings.ReplaceAll(page.Fold(name), " ", "") }

// disguised reports whether a value is a secret that the page has hashed or encrypted.
func (r request) disguised(want, got string) bool {
	const shortestHash = 32
	return len(got) >= shortestHash && slices.ContainsFunc(r.step.Action.Values, func(v api.Value) bool { return v.Secret != "" && v.Text == want })
}

// stranger returns an email address in the request that is on no card, and that the user did not give.
func (r request) stranger() string {
	known, replaced := slices.Concat(r.past.Named, r.past.Own), false
	for _, v := range r.past.Typed {
		if v.Field == api.SearchField {
			known = append(known, site.Emails(v.Text)...)
		}
	}
	if r.step.Approved {
		known = append(known, site.Emails(site.Unescape(r.step.Action.Destination))...)
		for _, v := range r.step.Action.Values {
			emails := site.Emails(v.Text)
			known = append(known, emails...)
			replaced = replaced || (!v.Hidden && len(emails) > 0 && r.purpose != words.Routine && !r.carries(emails[0]))
		}
		for _, f := range r.step.Expected {
			known = append(known, site.Emails(f.Value)...)
		}
	}
	for _, f := range r.Fields {
		if !strings.Contains(f.Value, "@") || (ownAccount().MatchString(f.Path) && !replaced) {
			continue
		}
		for _, email := range site.Emails(f.Value) {
			if !slices.Contains(known, email) {
				return email
			}
		}
	}
	return ""
}

// holds reports whether a text is one of the request's values or, if it is long enough, anywhere in it.
func (r request) holds(text string) bool {
	return !isTruth(text) && (slices.ContainsFunc(r.Fields, func(f traffic.Field) bool { return f.Value != "" && Same(text, f.Value) }) ||
		(len(text) >= distinctive && r.carries(text)))
}
