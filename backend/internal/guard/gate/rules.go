package gate

import (
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/site"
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
	stands := func(rules []api.Rule, offer api.Offer) bool {
		want := RuleFor(a, offer)
		return slices.ContainsFunc(rules, func(r api.Rule) bool {
			return r.Kind == api.Allow && r.Host == want.Host && r.Destination == want.Destination && r.Control != nil && *r.Control == *want.Control
		})
	}
	return len(Offers(a)) > 0 && (stands(s.Rules, api.Always) || stands(s.More, api.More))
}

// RuleFor returns the rule that an offer of Always or More makes of an Action.
func RuleFor(a api.Action, offer api.Offer) api.Rule {
	destination, _, _ := strings.Cut(a.Destination, "#")
	if offer == api.More { // each row has its own address, but they differ only in what has a digit
		parts := strings.FieldsFunc(destination, func(r rune) bool { return strings.ContainsRune("/?&=", r) })
		for i := 2; i < len(parts); i++ {
			if strings.ContainsAny(parts[i], "0123456789") {
				parts[i] = "*"
			}
		}
		destination = strings.Join(parts, "/")
	}
	return api.Rule{
		Kind: api.Allow, Host: site.Host(a.At), Destination: strings.TrimSpace(a.Method + " " + destination),
		Control: &api.Control{Role: a.Control.Role, Name: a.Control.Name},
	}
}
