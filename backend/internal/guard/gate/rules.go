package gate

import (
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/internal/effects"
)

// Offers returns what the user may allow beyond this one use of an Action that commits.
func Offers(a api.Action) []api.Offer {
	// A key or a drag is not told by its control alone.
	if a.Control == nil || a.Control.Name == "" || a.Tool == "act" || len(alwaysAsks(a, true)) > 0 ||
		slices.ContainsFunc(a.Values, func(v api.Value) bool { return notGivenText(a, v) }) {
		return nil
	}
	if a.Control.Row != "" {
		return []api.Offer{api.More, api.Always}
	}
	return []api.Offer{api.Always}
}

// notGivenText reports whether a value is text that the user did not give. The
// ids and counts that a page sends along out of sight are none, unless they name someone.
func notGivenText(a api.Action, v api.Value) bool {
	switch {
	case v.Given() || v.Field == api.OptionField:
		return false
	case v.Origin == api.FromPage && (v.Hidden || a.Method != ""):
		return len(site.Emails(v.Text)) > 0
	}
	return true
}

// Allowed reports whether a rule of the user's spares an Action that commits its card.
func Allowed(a api.Action, s State) bool {
	if len(Offers(a)) == 0 {
		return false
	}
	if s.SignedOut { // its first card says that sending still asks
		s.Rules = nil
	}
	want := RuleFor(a, s)
	return slices.ContainsFunc(slices.Concat(s.Rules, s.More), func(r api.Rule) bool {
		return r.Kind == api.Allow && r.Host == want.Host && r.Control != nil && *r.Control == *want.Control &&
			(r.Destination == target(a, false) || r.Destination == target(a, true))
	})
}

// Forbids reports whether one of the rules never allows a tool.
func Forbids(rules []api.Rule, tool string) bool {
	return slices.ContainsFunc(rules, func(r api.Rule) bool { return r.Kind == api.Never && r.Pattern == "" && names(r, tool) })
}

// RuleFor returns the rule that an offer of Always or More makes of an Action.
func RuleFor(a api.Action, s State) api.Rule {
	if effects.Outside(a) {
		return outsideRule(a, s)
	}
	return api.Rule{
		Kind: api.Allow, Host: site.Host(a.At), Destination: target(a, a.Control.Row != ""),
		Control: &api.Control{Role: a.Control.Role, Name: a.Control.Name},
	}
}

// rowPart is a part of an address that can tell one row from another.
var rowPart = lazy.Regexp(`[^/?&=]*\d[^/?&=]*`)

// target writes an Action's method and destination as a rule holds them. For any row, "*" stands for each part with a digit.
func target(a api.Action, anyRow bool) string {
	destination, _, _ := strings.Cut(a.Destination, "#")
	if origin := site.Origin(destination); anyRow && strings.HasPrefix(destination, origin) {
		destination = origin + rowPart().ReplaceAllString(destination[len(origin):], "*")
	}
	return strings.TrimSpace(a.Method + " " + destination)
}
