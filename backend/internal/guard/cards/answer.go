package cards

import (
	"slices"
	"strings"
	"unicode/utf8"

	"errand/backend/api"
)

// fitted returns the answer as it is recorded, or why the card cannot take it.
func fitted(card api.Card, a api.CardAnswer) (api.CardAnswer, error) {
	if a.Text = strings.TrimSpace(a.Text); a.Answer != api.Reply {
		a.Text = ""
	}
	a.Surface, a.Without = prose(a.Surface), slices.Sorted(slices.Values(a.Without))
	if err := fits(card, a); err != nil {
		return a, err
	}
	if len(a.Without) > 0 && len(a.Without) == len(card.Actions) {
		a.Answer, a.Offer, a.Without = api.Skip, "", nil
	}
	return a, nil
}

func fits(card api.Card, a api.CardAnswer) error {
	switch {
	case a.Answer == api.Deny:
	case card.Kind == api.Question && (a.Answer != api.Reply || a.Text == ""):
		return api.Errorf(api.BadArgs, "That card is a question. Answer it in words, or deny it.")
	case card.Kind == api.GoOn && a.Answer != api.Approve:
		return api.Errorf(api.BadArgs, "That card asks whether to go on. Approve it or deny it.")
	case card.Kind == api.Approval && a.Answer != api.Approve && a.Answer != api.Skip:
		return api.Errorf(api.BadArgs, "That card is not a question. Approve it, skip it or deny it.")
	}
	switch {
	case utf8.RuneCountInString(a.Text) > api.MaxGoal:
		return api.Errorf(api.TooLarge, "An answer may hold %d characters at most. Shorten it.", api.MaxGoal)
	case a.Answer != api.Approve && (a.Offer != "" || len(a.Without) > 0):
		return api.Errorf(api.BadArgs, "Only an approval can take up an offer or leave an action out.")
	case a.Offer != "" && !slices.Contains(card.Offers, a.Offer):
		return api.Errorf(api.BadArgs, "That card does not offer %q. Approve it without.", a.Offer)
	}
	for i, place := range a.Without {
		if place < 0 || place >= len(card.Actions) || (i > 0 && place == a.Without[i-1]) {
			return api.Errorf(api.BadArgs, "Leave out only actions that the card lists, each once. It lists %d.", len(card.Actions))
		}
	}
	return nil
}
