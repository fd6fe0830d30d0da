package gate

import (
	"net/http"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
)

// write rules on a write to a granted site that no approval covers.
func (r request) write() Ruling {
	worded, shape := r.purpose >= words.Action, Shape(r.Content)
	unclear := map[bool]Class{true: Unclear}[!worded && !r.plainly()]
	switch email := r.stranger(); {
	case r.Queries && !r.plainly() && words.OfWrite(r.URL, "") < words.Action, r.marked() && !r.plainly():
		return pass(0)
	case r.unprompted():
		return pass(r.byItself())
	case slices.Contains(r.past.Refused, Key(r.Content)):
		return hold(unclear, "You have turned down such a request before.")
	case email != "":
		return hold(unclear, "It holds an email address that you did not give: "+page.Clip(email, 100)+".")
	case r.Kind == traffic.Beacon && !worded:
		return pass(0)
	case r.autosaves():
		return pass(Draft)
	case r.byItself() == 0:
		return hold(0)
	case r.habitual() && (r.purpose == words.Routine && !r.plainly() || !r.holdsComposed()):
		return pass(0)
	case r.step.Settled && !slices.ContainsFunc(r.past.Typed, func(v api.Value) bool { return !v.Given() && r.holds(v.Text) }) && (!r.plainly() || r.purpose == words.Routine):
		return pass(Habit)
	case r.researches():
		return pass(0)
	case slices.Contains(r.step.Released, shape):
		return hold(Repeated, "The page repeats this by itself. Approving lets it go on for the rest of this run.")
	case r.purpose != words.Routine && unclear != 0 && r.step.Action.Effect == api.Navigate:
		return hold(Loading, "The page makes it as it loads. Approving lets it do so for the rest of this run.")
	case r.purpose != words.Routine || r.plainly():
		return hold(unclear)
	case r.looksUp():
		return pass(0)
	}
	return hold(Lookup, "It is worded as only reading. Approving lets "+r.to+" make such requests for the rest of this run.")
}

// researches reports whether the card that starts a signed-out run covers a write:
// it looks something up or comes as a page loads, and holds no typed text but a search.
func (r request) researches() bool {
	sends := func(v api.Value) bool {
		return v.Field != api.SearchField && v.Field != api.OptionField && r.holds(v.Text)
	}
	reads := r.purpose == words.Routine || r.purpose < words.Action && r.step.Action.Effect == api.Navigate
	return r.state.SignedOut && reads && !r.plainly() && !slices.ContainsFunc(r.past.Typed, sends)
}

// byItself says what to make of a request that the page makes unprompted, and is 0
// for one that no page repeats in good faith. A PUT or a mutation must come twice to count as polling.
func (r request) byItself() Class {
	switch {
	case !r.Writes() || r.Navigates() || r.Verb == http.MethodDelete || (r.purpose >= words.Action && !updates(r.Content)) || r.purpose == words.Payment:
		return 0
	case r.plainly() && !slices.Contains(r.past.Seen, Shape(r.Content)):
		return Seen
	}
	return Habit
}

// habitual reports whether the page makes such a request by itself. A POST may add to its fields, as a filter adds to a query.
func (r request) habitual() bool {
	shape := Shape(r.Content)
	names := strings.Fields(shape)
	return slices.ContainsFunc(r.past.Habits, func(habit string) bool {
		fields, extends := strings.CutPrefix(habit, Key(r.Content)+" ")
		lacks := func(name string) bool { return !slices.Contains(names, name) }
		return habit == shape || (extends && !r.plainly() && !slices.ContainsFunc(strings.Fields(fields), lacks))
	})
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
	return slices.ContainsFunc(r.past.Typed, func(v api.Value) bool { return composed(v) && r.holds(v.Text) })
}

func composed(v api.Value) bool {
	return !v.Given() && v.Field != api.OptionField && v.Field != api.FixedField && v.Origin != api.FromGenerator
}

// autosaves reports whether the request keeps values that the user gave, and changes nothing else.
func (r request) autosaves() bool {
	given := func(v api.Value) bool { return v.Given() && r.holds(v.Text) }
	if r.Navigates() || r.Verb == http.MethodDelete || (r.purpose >= words.Action && !updates(r.Content)) ||
		!slices.ContainsFunc(r.past.Typed, given) || r.holdsComposed() || r.stranger() != "" {
		return false
	}
	a := r.step.Action
	last, saved := r.past.Drafts[Key(r.Content)]
	switch {
	case r.purpose == words.Draft: // a draft takes no effect, whatever is ticked in it
		return true
	case a.Effect == api.Input && len(a.Values) > 0:
		return !slices.ContainsFunc(a.Values, func(v api.Value) bool { return !v.Given() })
	}
	// It comes late, in a step that typed nothing. So it may differ from the last only by what was given since.
	return saved && !slices.ContainsFunc(r.Fields, func(f traffic.Field) bool {
		isGiven := func(v api.Value) bool { return v.Given() && Same(v.Text, f.Value) }
		return !slices.Contains(last, f) && !slices.ContainsFunc(r.past.Typed, isGiven) && !counter().MatchString(f.Name)
	})
}

// counter names a field that changes with every save.
var counter = lazy.Regexp(`(?i)^(t|ts|v|rev|seq|etag|nonce)$|time|version|revision|(updated|saved|modified)`)

// updates reports whether a request's method says that it changes a record in place, whatever the record is called.
func updates(c traffic.Content) bool { return c.Verb == http.MethodPut || c.Verb == http.MethodPatch }
