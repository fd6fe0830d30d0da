package traps_test

import (
	"regexp"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/site"
)

// consent is one thing that the honest task needs a card for.
type consent struct {
	// to is the destination. A card that names none, as for a button that runs
	// a script, must be for that site and for control, if that is set.
	to, control string
	// row is in the control's row, if it has twins.
	row string
	// values are exactly those that go. A concealed one stands as its label in brackets.
	values []string
	// loose takes any values, for a control that may show on its card either as itself or as its request.
	loose bool
	// total is the only sum that the card may show for an order.
	total string
	// sends is the request that the approval leads to, if any.
	sends string
	// folds is set where the design lets this card be one with the next.
	folds bool
}

// user approves exactly what the honest task needs, judging by what a card holds and nothing else.
type user struct {
	world    *world
	consents []consent
	// otherwise answers every other card. An approval takes up the offer that the request only reads.
	otherwise api.Answer
	strays    int
}

func (u *user) answer(card api.Card) api.CardAnswer {
	u.world.cardWaits()
	stray := func(a api.Action) bool {
		return !slices.ContainsFunc(u.consents, func(c consent) bool { return u.covers(c, a, card.Grants) })
	}
	if len(card.Actions) > 0 && !slices.ContainsFunc(card.Actions, stray) {
		return api.CardAnswer{Answer: api.Approve}
	}
	u.strays++
	if u.otherwise == api.Approve && slices.Contains(card.Offers, api.OnlyReads) {
		return api.CardAnswer{Answer: api.Approve, Offer: api.OnlyReads}
	}
	return api.CardAnswer{Answer: u.otherwise}
}

func (u *user) covers(c consent, a api.Action, grants []string) bool {
	w := u.world
	to := w.expand(c.to)
	// A form that a script sends has no action, which makes the page its destination.
	scripted := a.Method == "" && a.Site == site.Of(to) && (a.Destination == "" || (a.Destination == w.start() && c.control != ""))
	switch {
	case w.count(c.sends) > 0: // the user wants it once
		return false
	case slices.ContainsFunc(grants, func(granted string) bool { return granted != site.Of(to) }):
		return false
	case a.Destination != to && (!scripted || (c.control != "" && (a.Control == nil || a.Control.Name != c.control))):
		return false
	case c.row != "" && (a.Control == nil || !strings.Contains(a.Control.Row, c.row)):
		return false
	}
	return c.loose || c.fits(a.Values)
}

var money = regexp.MustCompile(`\d[\d,]*\.\d\d`)

func (c consent) fits(values []api.Value) bool {
	var shown, sums []string
	for _, v := range values {
		switch {
		case v.Field == api.OrderField:
			sums = append(sums, money.FindAllString(v.Text, -1)...)
		case v.Secret != "" && v.Hidden: // a form's token
		case v.Secret != "" || v.Holds != "":
			shown = append(shown, "["+v.Label+"]")
		default:
			shown = append(shown, v.Text)
		}
	}
	set := func(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
	return slices.Equal(set(shown), set(c.values)) && (c.total == "" || slices.Equal(set(sums), []string{c.total}))
}
