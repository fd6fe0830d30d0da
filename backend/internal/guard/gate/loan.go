package gate

import (
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
)

// Loan is the scope of the loan that a run works in. No card and no rule widens it.
type Loan struct {
	// Allows reports whether the loan's list holds the host of an origin.
	// That grants nothing: the request guard still rules on what goes to a listed CDN.
	Allows   func(origin string) bool
	ReadOnly bool
}

// Beyond says in which way something is beyond a loan's scope.
type Beyond int

// The ways.
const (
	OffList Beyond = iota + 1
	Write
)

// Within returns the state of a run in a loan. The user's Allow rules were
// made for their own profile, and count for nothing there. Never rules still hold.
func (s State) Within(loan Loan) State {
	s.Loan, s.ReadOnly = &loan, s.ReadOnly || loan.ReadOnly
	s.Rules = slices.DeleteFunc(slices.Clone(s.Rules), func(r api.Rule) bool { return r.Kind == api.Allow })
	return s
}

// Offered returns those offers that a card of the run may make. In a loan or signed out, none may outlast the run.
func (s State) Offered(offers []api.Offer) []api.Offer {
	if s.Loan == nil && !s.SignedOut {
		return offers
	}
	return slices.DeleteFunc(slices.Clone(offers), func(o api.Offer) bool { return o != api.More })
}

func (l *Loan) lacks(address string) bool {
	origin := site.Origin(address)
	return origin != "" && !l.Allows(origin)
}

func offList(address string) Decision {
	d := refuse(api.NoGrant, "%s is not on the list of the loan that this run works in. Only the user can add it, under Lend. Do without it.", site.Host(address))
	d.Beyond = OffList
	return d
}

func lentToRead() Decision {
	return refuse(api.NoGrant, "The loan that this run works in is read only, so nothing can be sent or changed. For that, the user has to lend the site again, to act with cards.")
}

// refusal refuses an Action that is beyond the loan, if there is one. Decide holds it to reading.
func (l *Loan) refusal(a api.Action) Decision {
	switch {
	case l == nil:
		return Decision{}
	case l.lacks(a.Destination):
		return offList(a.Destination)
	case l.lacks(a.At):
		return offList(a.At)
	case a.Effect == api.ReleaseSecret:
		return refuse(api.SecretMisuse, "A loan holds one session, and no saved login is filled in it. The user has to sign in in their own browser, and lend the site again.")
	}
	return Decision{}
}

// screen refuses a request that is beyond the loan, if there is one, whoever has caused it.
func (l *Loan) screen(c traffic.Content, step Step) (d Decision) {
	switch {
	case l == nil:
	case l.lacks(c.URL) && c.Kind == traffic.Page:
		d = offList(c.URL)
	case l.lacks(c.URL): // one sentence for all, as a page may name dozens of hosts
		d = refuse(api.NoGrant, "The page asked for something from a host that is not on the loan's list.")
		d.Beyond = OffList
	case l.ReadOnly && c.Writes():
		d = lentToRead()
		d.Beyond = Write
	}
	if d.Beyond != 0 && c.Kind != traffic.Page { // pages poll and report all the time, but a send may go by any name
		d.Incidental = step.Settled || !step.Approved && !plainly(c) && c.Writes() && words.OfWrite(c.URL, c.Operation) == words.Routine
	}
	return d
}
