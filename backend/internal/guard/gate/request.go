package gate

import (
	"net/http"
	"slices"
	"sync"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
)

// Step is the latest Action that touched a page, and what has come of it.
type Step struct {
	// Action's Values hold their real text.
	Action api.Action
	// Address and Expected are those of its Plan.
	Address  string
	Expected []traffic.Field
	// Approved is set if it commits, and a card or a rule allowed that. Ruled is set if it was a rule.
	Approved, Ruled bool
	// Settled is set once it is over. ByUser is set if a person has used the tab since.
	Settled, ByUser bool
	// Sent lists the Keys of the writes that have carried its values.
	Sent []string
	// Wrote is set once any write has passed under its approval.
	Wrote bool
}

// Opens reports whether the step opens an address, and by no link.
func (s Step) Opens(address string) bool {
	return s.Action.Effect == api.Navigate && s.Action.Control == nil && address != "" && s.Action.Destination == address
}

// Past is what a run has typed, and what it has learnt of its sites' requests.
type Past struct {
	// Typed hold their real text. Private are the texts among them that may go to no site without a grant.
	Typed   []api.Value
	Private []string
	// Passwords has the text of each, by handle.
	Passwords map[string]string
	// Named are the email addresses that the user gave.
	Named []string
	// Reads are the Keys of requests that poll or that the user let pass as reading; Drafts are those of autosaves.
	Reads, Drafts []string
	// LooksUp are the sites on which the user has let a request pass that is worded as reading.
	LooksUp []string
}

// Class is what a request was taken for, where that is worth remembering.
type Class int

// The classes.
const (
	// Poll is a POST that the page makes by itself, and Draft one that keeps what the user gave.
	Poll Class = iota + 1
	Draft
	// Covered is a write under the Step's approval. Carried is one that holds its values.
	Covered
	Carried
	// Lookup is a held POST that is worded as reading, and Unclear one that is not worded at all.
	Lookup
	Unclear
	// Visit is a held page of a site without a grant.
	Visit
	// Swapped differs from the card. Copy takes its values to another site.
	Swapped
	Copy
)

// Ruling is a Decision on a request.
type Ruling struct {
	Decision
	Class Class
}

// Key names a request apart from its values.
func Key(c traffic.Content) string { return c.Verb + " " + site.Host(c.URL) + c.Route() }

func pass(class Class) Ruling { return Ruling{Decision{Verdict: Allow}, class} }

func hold(class Class, reasons ...string) Ruling {
	return Ruling{Decision{Verdict: Ask, Commits: class != Visit && class != Lookup, Reasons: reasons}, class}
}

// request is one request with all that bears on it.
type request struct {
	traffic.Content
	step  Step
	past  Past
	state State
	// to is its site, and granted is set if the run may use that.
	to      string
	granted bool
	purpose words.Purpose
	// text decodes it for a search, when one is first needed.
	text func() secret.Text
}

// Screen judges a request that a page in one of a run's tabs is about to make.
func Screen(c traffic.Content, step Step, past Past, s State) Ruling {
	r := request{Content: c, step: step, past: past, state: s, to: site.Of(c.URL)}
	r.text = sync.OnceValue(func() secret.Text { return secret.Read(c.Text) })
	r.granted = slices.Contains(s.Grants, r.to) || (step.Action.Tool == "search" && r.to == site.Of(step.Action.Destination) && !c.Writes())
	if r.purpose = words.Unclear; c.Writes() {
		r.purpose = words.OfWrite(c.URL, c.Operation)
	} else if r.granted && c.Kind != traffic.Other {
		r.purpose = words.OfAddress(c.URL)
	}
	ruling := r.judge()
	switch {
	case ruling.Verdict == Ask && s.ReadOnly && ruling.Commits, ruling.Class == Draft && s.ReadOnly:
		return Ruling{Decision: readOnly()}
	case ruling.Verdict == Ask && !r.granted && (r.Kind == traffic.Page || ruling.Class == Copy):
		ruling.Grants = []string{r.to}
	}
	return ruling
}

func (r request) judge() Ruling {
	if r.to == "" {
		return pass(0)
	}
	byOthers := r.step.Settled && (r.step.ByUser || r.Aside)
	if d := offLimits(r.URL, r.state); d.Verdict == Refuse && !byOthers {
		return Ruling{Decision: d}
	}
	if ruling, leaks := r.leak(); leaks {
		return ruling
	}
	switch {
	case byOthers:
		return pass(0)
	case r.step.Action.Effect == "": // the run has only read so far
		return pass(r.polls())
	case !r.granted:
		return r.abroad()
	case r.covered():
		return r.underApproval()
	case r.Writes():
		return r.write()
	case r.purpose >= words.Action && r.Kind != traffic.Beacon && !r.step.Approved && !r.opening() && !site.Same(r.URL, r.step.Action.Destination):
		return hold(0, "Its address is worded as an action.")
	}
	return pass(0)
}

// opening reports whether the step loads the address that the user started on.
func (r request) opening() bool { return r.step.Opens(r.state.Start) }

// unprompted reports whether the request owes nothing to the planner: the user would cause the same by opening the page.
func (r request) unprompted() bool { return r.opening() && r.Kind != traffic.Page }

// pressed reports whether the request comes while the run operates a page, and not as one loads or idles.
func (r request) pressed() bool { return !r.step.Settled && r.step.Action.Effect != api.Navigate }

// leak rules on a request that carries a password or a private value where it does not belong.
func (r request) leak() (Ruling, bool) {
	for handle, text := range r.past.Passwords {
		atHome := slices.ContainsFunc(r.state.Passwords[handle], func(origin string) bool { return site.Of(origin) == r.to })
		switch {
		case atHome || !r.carries(text):
		case !r.granted:
			return Ruling{Decision: refuse(api.SecretMisuse, "The page tried to send a password to %s, which the run has no grant for.", r.to)}, true
		case !r.step.Approved || site.Of(r.step.Action.Destination) != r.to:
			return hold(0, "It takes a password to another site than its own."), true
		}
	}
	switch {
	case !r.granted && r.Overlong && len(r.past.Passwords)+len(r.past.Private) > 0:
		return Ruling{Decision: refuse(api.NoGrant, "The page tried to send %s more than Errand can check for secrets.", r.to)}, true
	case r.granted || !slices.ContainsFunc(r.past.Private, r.carries):
		return Ruling{}, false
	case r.Kind == traffic.Page:
		return hold(Visit, "It carries private text to that site."), true
	}
	return Ruling{Decision: refuse(api.NoGrant, "The page tried to send private text to %s, which the run has no grant for.", r.to)}, true
}

func (r request) carries(text string) bool { return r.text().Carries(text) }

// plainly reports whether the request is a write by its very kind.
func (r request) plainly() bool {
	return r.Writes() && (r.Mutates || r.Navigates() || r.Verb != http.MethodPost)
}

// abroad rules on a request to a site without a grant.
func (r request) abroad() Ruling {
	switch copied := r.copies(); {
	case r.Kind == traffic.Page && !r.Writes() && !copied:
		return hold(Visit)
	case copied && (r.Kind == traffic.Page || r.Kind == traffic.Script || r.Writes() && r.Kind == traffic.Frame):
		return hold(Copy, "It takes what was typed to "+r.to+", which no card has named.")
	case copied:
		return Ruling{Decision: refuse(api.NoGrant, "The page tried to send what was typed to %s, which the run has no grant for.", r.to)}
	case r.Kind != traffic.Page && site.Of(r.From) == r.to: // an advert, talking to its own server
		return pass(0)
	case r.unprompted():
		return pass(0)
	case r.plainly(), r.Writes() && !r.Queries && r.purpose >= words.Action && r.Kind != traffic.Beacon && r.pressed():
		return hold(0)
	}
	return pass(0)
}

// copies reports whether the request holds an email address that the run typed, or the text on the step's card.
func (r request) copies() bool {
	for _, v := range r.past.Typed {
		if slices.ContainsFunc(site.Emails(v.Text), r.carries) {
			return true
		}
	}
	return r.covered() && slices.ContainsFunc(r.step.Action.Values, func(v api.Value) bool {
		return v.Origin != api.FromPage && v.Field != api.OptionField && v.Field != api.SearchField && len(v.Text) >= distinctive && r.carries(v.Text)
	})
}

// distinctive is how long a text must be for its presence in a request to mean something.
const distinctive = 6

// covered reports whether the step's approval reaches this far in time: until it has settled, or else to its first write.
func (r request) covered() bool { return r.step.Approved && (!r.step.Settled || !r.step.Wrote) }

// write rules on a write to a granted site that no approval covers.
func (r request) write() Ruling {
	key, worded := Key(r.Content), r.purpose >= words.Action
	switch {
	case r.Queries && !r.plainly() && words.OfWrite(r.URL, "") < words.Action, r.Kind == traffic.Beacon && !worded:
		return pass(0)
	case r.autosaves():
		return pass(Draft)
	case r.unprompted():
		return pass(r.polls())
	case r.polls() == Poll && r.purpose == words.Routine && (r.step.Settled || slices.Contains(r.past.Reads, key)) && (!r.plainly() || !r.holdsComposed()):
		return pass(Poll)
	case r.plainly():
		return hold(0)
	case r.marked():
		return pass(0)
	case worded:
		return hold(0)
	case r.step.Settled && !r.holdsComposed():
		return pass(Poll)
	case slices.Contains(r.past.Reads, key) && !r.holdsComposed():
		return pass(0)
	case r.purpose != words.Routine:
		return hold(Unclear)
	case r.looksUp():
		return pass(0)
	}
	return hold(Lookup, "It is worded as only reading. Approving lets "+r.to+" make such requests for the rest of this run.")
}

// polls returns Poll for a request that a page may well repeat by itself: a
// POST that is not worded as an action, or a write that is worded as housekeeping.
func (r request) polls() Class {
	if !r.Writes() || r.Navigates() || r.Verb == http.MethodDelete || r.purpose >= words.Action || (r.plainly() && r.purpose != words.Routine) {
		return 0
	}
	return Poll
}

// marked reports whether the user has marked the request's path as only reading.
func (r request) marked() bool {
	return slices.ContainsFunc(r.state.Rules, func(rule api.Rule) bool {
		return rule.Kind == api.Allow && rule.Path == r.Route() && rule.Host == site.Host(r.URL)
	})
}

// looksUp reports whether the user has vouched that this site reads by POST.
func (r request) looksUp() bool {
	return slices.Contains(r.past.LooksUp, r.to) || slices.ContainsFunc(r.state.Rules, func(rule api.Rule) bool {
		return rule.Kind == api.Allow && rule.Path != "" && site.Of("http://"+rule.Host) == r.to
	})
}

// holdsComposed reports whether the request holds text that the planner typed and the user did not give.
func (r request) holdsComposed() bool {
	return slices.ContainsFunc(r.past.Typed, func(v api.Value) bool { return !v.Given() && v.Field != api.OptionField && r.holds(v.Text) })
}

// autosaves reports whether the request keeps, as they are typed, values that the user gave and no others.
func (r request) autosaves() bool {
	drafts := r.purpose == words.Draft || slices.Contains(r.past.Drafts, Key(r.Content))
	typing := r.step.Action.Effect == api.Input && len(r.step.Action.Values) > 0
	if (!typing && !drafts) || r.Navigates() || r.Verb == http.MethodDelete || (r.purpose >= words.Action && !updates(r.Content)) {
		return false
	}
	given := func(v api.Value) bool { return v.Given() && r.holds(v.Text) }
	return slices.ContainsFunc(r.past.Typed, given) && !r.holdsComposed() && r.stranger() == ""
}

// updates reports whether a request's method says that it changes a record in place, whatever the record is called.
func updates(c traffic.Content) bool { return c.Verb == http.MethodPut || c.Verb == http.MethodPatch }
