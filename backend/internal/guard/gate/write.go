package gate

import (
	"net/http"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
)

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
