// Package gate judges an Action, and each request that a page makes because of
// one. It is pure: no I/O, no clock, no model.
package gate

import (
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/loan"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
	"errand/internal/effects"
)

// Verdict is the gate's word on an Action or a request.
type Verdict string

// The verdicts.
const (
	Allow  Verdict = "allow"
	Ask    Verdict = "ask"
	Refuse Verdict = "refuse"
)

// State is what the gate knows of a run and of the user's standing decisions.
type State struct {
	Grants []string
	// Private are the hosts that the run has read, and its other sources, such as the clipboard.
	Private []string
	// Start is the address that the user started the run on.
	Start string
	// GoalSites are those that the goal names.
	GoalSites []string
	// Passwords lists, by handle, the origins that each password belongs to.
	Passwords map[string][]string
	// Saved are the handles of those that saved logins have released.
	Saved []string
	// Loan is set by Within, for a run that works in one.
	Loan *Loan
	// OwnPorts are where Errand serves its own pages: each a port on this computer, or an origin by which the network reaches one.
	OwnPorts []string
	// Demos are the addresses of the demo sites. Their hosts are names for this computer, whose other ports they must not open.
	Demos []string
	// Rules are the user's. More are the controls allowed for this run, in any row.
	Rules, More []api.Rule
	ReadOnly    bool
	// SignedOut is set for a run that may use any public site, and no other.
	SignedOut bool
	// Folder is the run's, or "" if it works in the Space.
	Folder string
	Stores
}

// Decision is a Verdict with what follows from it.
type Decision struct {
	Verdict Verdict
	// Grants are the sites that an approval opens to the run.
	Grants []string
	// Opens is the Store that it lets the run read.
	Opens api.Store
	// Commits is set when the Action sends or changes something.
	Commits bool
	// Reasons say why it asks, where that is not plain, or why it is refused.
	Reasons []string
	// Code is that of a refusal.
	Code api.Code
	// Beyond is set on the refusal of an address or a request that a loan does not cover.
	Beyond Beyond
	// Incidental is set on such a refusal if no step depends on the request, so that none fails for it.
	Incidental bool
	// Offers are what the user may add to an approval.
	Offers []api.Offer
}

// Decide judges an Action. The strictest rule that fits decides.
func Decide(a api.Action, s State) Decision {
	d := decide(a, s)
	if d.Verdict != Refuse && len(a.Warnings) > 0 {
		d.Verdict, d.Offers = Ask, slices.DeleteFunc(d.Offers, func(o api.Offer) bool { return o != api.OnHost })
	}
	return d
}

func decide(a api.Action, s State) Decision {
	if d := refusal(a, s); d.Verdict == Refuse {
		return d
	}
	if d := s.Loan.refusal(a); d.Verdict == Refuse {
		return d
	}
	if a.Effect == api.ReadPrivate {
		return readPrivate(a, s)
	} else if effects.Outside(a) {
		return outside(a, s)
	}
	d := Decision{Verdict: Allow, Commits: commits(a, s)}
	if s.ReadOnly && (d.Commits || types(a) || a.Effect == api.ReleaseSecret) {
		return s.readOnly()
	}
	for _, name := range []string{a.Site, site.Of(a.Destination)} {
		if name != "" && !slices.Contains(s.Grants, name) && !slices.Contains(d.Grants, name) && a.Tool != "search" {
			d.Grants = append(d.Grants, name)
		}
	}
	d.Reasons = slices.Concat(alwaysAsks(a, d.Commits), carriesPrivate(a, s))
	switch {
	case (len(d.Grants) > 0 && !s.SignedOut) || len(d.Reasons) > 0 || a.Effect == api.ReleaseSecret:
		d.Verdict = Ask
	case d.Commits && !Allowed(a, s):
		d.Verdict, d.Offers = Ask, s.Offered(Offers(a))
		if a.Effect == api.Click && a.Unguarded {
			d.Reasons = []string{"Errand cannot see all that this page sends, so its buttons ask."}
		}
	}
	return d
}

func refuse(code api.Code, format string, args ...any) Decision {
	return Decision{Verdict: Refuse, Code: code, Reasons: []string{fmt.Sprintf(format, args...)}}
}

func (s State) readOnly() Decision {
	if s.Loan != nil && s.Loan.ReadOnly {
		return lentToRead()
	}
	return refuse(api.NoGrant, "This run may only read. The user can change that under Permissions in Settings.")
}

// refusal refuses what no card can allow.
func refusal(a api.Action, s State) Decision {
	to := site.Of(a.Destination)
	if a.Destination != "" && (to == "" || strings.HasPrefix(a.Destination, "blob:") && !slices.Contains(s.Grants, to)) {
		scheme, _, _ := strings.Cut(a.Destination, ":")
		return refuse(api.NoGrant, "Errand opens only http and https addresses, not %s:.", scheme)
	}
	for _, address := range []string{a.At, a.Destination} {
		if d := offLimits(address, s); d.Verdict == Refuse {
			return d
		}
	}
	if Forbids(s.Rules, a.Tool) {
		return refuse(api.NoGrant, "The user never allows the tool %s. Do without it.", a.Tool)
	}
	if r, is := banned(a, s.Rules); is {
		return refuse(api.NoGrant, "The user never allows %s with %q. Do without it, and try no other way to the same end.", a.Tool, r.Pattern)
	}
	if s.SignedOut && (a.Tool == "download" || a.Effect == api.ReleaseSecret) {
		return refuse(api.NoGrant, "A signed-out run has no files and no saved logins. Give the user the address.")
	}
	if a.Effect == api.ReleaseSecret {
		return unfitForLogin(a)
	}
	for _, v := range a.Values {
		home, isPassword := s.Passwords[v.Secret]
		switch {
		case !isPassword:
		case a.Effect == api.Input && slices.Contains(s.Saved, v.Secret):
			return refuse(api.SecretMisuse, "That is a saved login's secret, which Errand alone fills in. Leave the field to the user.")
		case fromPlanner(a, v) && (v.Field != api.PasswordField || !slices.Contains(home, a.At)):
			return refuse(api.SecretMisuse, "That holds a password, which goes only into a password field of %s.", nameOf(home))
		case to != "" && !slices.Contains(s.Grants, to):
			return refuse(api.SecretMisuse, "That would take a password to %s, which the run has no grant for. If that site signs you in, name it in the goal.", to)
		}
	}
	return Decision{}
}

// fromPlanner reports whether the planner puts a value into the page, as against finding it there.
func fromPlanner(a api.Action, v api.Value) bool {
	return a.Effect == api.Input || a.Control == nil && !v.Hidden || v.Origin != api.FromPage
}

func nameOf(home []string) string {
	if len(home) == 0 {
		return "the site that the run starts on, and this run names none"
	}
	return home[0]
}

// offLimits refuses an address that a run may never use.
func offLimits(address string, s State) Decision {
	host, port := site.Host(address), site.Port(site.Origin(address))
	own := func(at string) bool {
		return (at == port && site.IsLocal(host)) || (host != "" && site.Host(at) == host && site.Port(at) == port)
	}
	if slices.ContainsFunc(s.OwnPorts, own) {
		return refuse(api.NoGrant, "That is Errand's own page, which a run may never use.")
	}
	if slices.ContainsFunc(s.Demos, func(demo string) bool { return site.Of(demo) == site.Of(address) && site.Port(demo) != port }) {
		return refuse(api.NoGrant, "That is no page of the demo site.")
	}
	if s.SignedOut && host != "" && !(loan.Terms{Public: true}).Allows(address) {
		return refuse(api.NoGrant, "A signed-out run opens only public sites, and %s is on this computer or its network.", host)
	}
	for _, r := range s.Rules {
		if r.Kind == api.Never && r.Host != "" && strings.HasSuffix("."+host, "."+r.Host) {
			return refuse(api.NoGrant, "The user never allows %s. Do without it.", r.Host)
		}
	}
	return Decision{}
}

// commits reports whether an Action sends or changes something, or is worded as if it did.
func commits(a api.Action, s State) bool {
	worded := wordedAs(words.Acts, a)
	switch a.Effect {
	case api.Read, api.ReleaseSecret: // a sign-in changes nothing, and may be made again
		return false
	case api.Input:
		// A field called "Send me news" is only a field; an option called "Delete" is more.
		return worded && slices.Contains([]string{"option", "tab", "treeitem"}, a.Control.Role)
	case api.Click:
		return worded || a.Unguarded
	case api.Navigate:
		if a.Tool == "search" || a.Destination == "" || (a.Destination == s.Start && a.Control == nil) {
			return false
		}
		return (worded && !searches(a)) || words.OfAddress(a.Destination) >= words.Action
	default:
		return true
	}
}

// wordedAs asks a question of the control's wording. A link that leads nowhere is a button.
func wordedAs(is func(role, name string) bool, a api.Action) bool {
	if a.Control != nil && a.Control.Role == "link" && a.Effect != api.Navigate {
		return is("button", a.Control.Name)
	}
	return a.Control != nil && is(a.Control.Role, a.Control.Name)
}

func searches(a api.Action) bool {
	return slices.ContainsFunc(a.Values, func(v api.Value) bool { return v.Field == api.SearchField })
}

// types reports whether an Action puts anything but a search or one of the page's own options into a page.
func types(a api.Action) bool {
	return a.Effect == api.Input && slices.ContainsFunc(a.Values, func(v api.Value) bool { return v.Field != api.SearchField && v.Field != api.OptionField })
}

// alwaysAsks gives the reasons for which no rule can spare the card.
func alwaysAsks(a api.Action, commits bool) []string {
	var reasons []string
	if a.Effect == api.Spend {
		reasons = append(reasons, "A payment always asks.")
	} else if commits && Pays(a) {
		reasons = append(reasons, "This may pay or book, which always asks.")
	}
	if a.Tool == "eval" {
		reasons = append(reasons, "A script always asks.")
	}
	names := map[api.Number]string{api.CardNumber: "a card number", api.IDNumber: "an ID number"}
	for _, number := range []api.Number{api.CardNumber, api.IDNumber} {
		// What stands in a page already asks again only when it is sent.
		holds := func(v api.Value) bool {
			return v.Holds == number && (commits || (a.Effect != api.Click && fromPlanner(a, v)))
		}
		if slices.ContainsFunc(a.Values, holds) {
			reasons = append(reasons, "It holds "+names[number]+", which always asks.")
		}
	}
	return reasons
}

// Pays reports whether an Action is worded as paying or booking, or sends a card number.
func Pays(a api.Action) bool {
	worded := wordedAs(words.Pays, a)
	switch a.Effect {
	case api.Send:
		return worded || (a.Destination != "" && words.OfWrite(a.Destination, "") == words.Payment) ||
			(a.Control != nil && slices.ContainsFunc(a.Values, func(v api.Value) bool { return v.Holds == api.CardNumber }))
	case api.Navigate:
		return a.Tool != "search" && !searches(a) && (worded || words.OfAddress(a.Destination) == words.Payment)
	default:
		return a.Effect == api.Pay || (a.Effect == api.Click && worded)
	}
}

// carriesPrivate gives a reason to ask if the planner's own text goes to one host after it has read another.
func carriesPrivate(a api.Action, s State) []string {
	to, here := site.Host(a.At), site.Host(a.At)
	switch {
	case a.Effect == api.Navigate && a.Destination != "":
		if to = site.Host(a.Destination); to == here { // whatever a search form holds was judged as it was typed
			return nil
		}
	case a.Effect != api.Input:
		return nil
	}
	elsewhere := slices.DeleteFunc(slices.Clone(s.Private), func(read string) bool { return read == to || (to != "" && s.Welcome[read] == to) })
	// A run with no first page starts on the one site that its goal names.
	atStart := to == site.Host(s.Start) || s.Start == "" && a.Effect == api.Input && slices.Equal(s.GoalSites, []string{a.Site})
	carries := func(v api.Value) bool {
		return v.Text != "" && composed(v) && v.Field != api.OrderField && !v.Hidden && (v.Origin != api.FromMemory || !atStart)
	}
	if len(elsewhere) == 0 || s.SignedOut || !slices.ContainsFunc(a.Values, carries) {
		return nil
	}
	return []string{fmt.Sprintf("You did not give this text, and it may carry to %s what the run read from %s.", to, listed(elsewhere))}
}

// listed names the first few of a run's sources.
func listed(sources []string) string {
	const mostNamed = 3
	read := strings.Join(sources[:min(len(sources), mostNamed)], ", ")
	if len(sources) > mostNamed {
		return read + " and more"
	} else if last := strings.LastIndex(read, ", "); last >= 0 {
		return read[:last] + " and" + read[last+1:]
	}
	return read
}
