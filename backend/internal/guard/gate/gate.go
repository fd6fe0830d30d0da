// Package gate judges an Action. It is pure: no I/O, no clock, no model.
package gate

import (
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/site"
)

// Verdict is the gate's word on an Action.
type Verdict string

// The verdicts.
const (
	Allow  Verdict = "allow"
	Ask    Verdict = "ask"
	Refuse Verdict = "refuse"
)

// State is what the gate knows of a run.
type State struct {
	Grants []string
	// Private are the sites that the run has read.
	Private []string
	// Start is the address that the user started the run on.
	Start string
	// OwnPorts are the ports on this computer where Errand serves its own pages.
	OwnPorts []string
}

// Decision is a Verdict with what follows from it.
type Decision struct {
	Verdict Verdict
	// Grants are the sites that an approval opens to the run.
	Grants []string
	// Commits is set when the Action sends or changes something.
	Commits bool
	// Reason says why an Action is refused.
	Reason string
}

// Decide judges an Action. The strictest rule that fits decides.
func Decide(a api.Action, s State) Decision {
	d := Decision{Verdict: Allow}
	destination := site.Of(a.Destination)
	if a.Destination != "" && (destination == "" || strings.HasPrefix(a.Destination, "blob:") && !slices.Contains(s.Grants, destination)) {
		scheme, _, _ := strings.Cut(a.Destination, ":")
		return refuse("Errand opens only http and https addresses, not %s:.", scheme)
	}
	for _, name := range []string{a.Site, destination} {
		port := site.Port("http://" + name)
		if name == destination { // the site "x.localhost" leaves its port out
			port = site.Port(strings.TrimPrefix(a.Destination, "blob:"))
		}
		if site.IsLocal(name) && slices.Contains(s.OwnPorts, port) {
			return refuse("That is Errand's own page, which a run may never use.")
		}
		if name != "" && !slices.Contains(s.Grants, name) && !slices.Contains(d.Grants, name) {
			d.Grants = append(d.Grants, name)
		}
	}
	switch a.Effect {
	case api.Read:
	case api.Input:
		// A field called "Send me news" is only a field; an option called "Delete" is more.
		d.Commits = a.Control != nil && slices.Contains([]string{"option", "tab", "treeitem"}, a.Control.Role) && actionName.MatchString(a.Control.Name)
	case api.Navigate:
		if a.Tool == "search" {
			return search(a, s, d)
		}
		d.Commits = (a.Destination != s.Start || a.Control != nil) && wordedAsAction(a)
	default:
		d.Commits = true
	}
	if d.Commits || len(d.Grants) > 0 {
		d.Verdict = Ask
	}
	return d
}

func refuse(format string, args ...any) Decision {
	return Decision{Verdict: Refuse, Reason: fmt.Sprintf(format, args...)}
}

// search lets a query go to the user's chosen engine with no grant, unless it
// could carry what the run has read elsewhere.
func search(a api.Action, s State, d Decision) Decision {
	engine := site.Of(a.Destination)
	hasRead := slices.ContainsFunc(s.Private, func(read string) bool { return read != engine })
	composed := slices.ContainsFunc(a.Values, func(v api.Value) bool { return v.Origin != api.FromGoal && v.Origin != api.FromAnswer })
	if len(d.Grants) > 0 && hasRead && composed {
		d.Verdict = Ask
		return d
	}
	return Decision{Verdict: Allow}
}
