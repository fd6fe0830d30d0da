package dispatch

import (
	"context"
	"errors"
	"maps"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/guard/cards"
	"errand/backend/internal/guard/gate"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
	"errand/internal/effects"
)

// foretold is a later Plan of a call, as a card showed it beforehand.
type foretold struct {
	plan
	skipped bool
}

// approved raises the card for a Plan, unless an earlier card of the call has
// covered it. Once it is approved, the Plan is prepared again, and must come out the same.
// If the user corrects it, the call goes on with what is returned instead.
func (c *call) approved(ctx context.Context, p plan, decision gate.Decision, prepare tool.Preparer) (_ plan, instead tool.Preparer, _ error) {
	if c.memory.signIn.covers(p, decision) {
		return p, nil, nil
	}
	repeat := c.repeatOf(p, decision)
	if i := slices.IndexFunc(c.ahead, func(f foretold) bool { return f.covers(p) }); i >= 0 && repeat == nil {
		skipped := c.ahead[i].skipped
		if c.ahead = c.ahead[i+1:]; skipped {
			return p, nil, c.skipped(p.Sentence)
		}
		return p, nil, nil
	}
	asked, later := c.cardFor(ctx, p, decision)
	fields, reasons := correctable(&asked, append([]plan{p}, later...)), asked.Reasons
	if c.complaint != "" {
		asked.Reasons = append([]string{c.complaint}, reasons...)
	}
	c.undo, c.complaint = nil, ""
	card, err := c.ask(ctx, asked)
	for err == nil && card.Answer == api.Correct {
		if instead, err = c.correct(ctx, p, card, asked.Fields, fields); !unfit(err) {
			return p, instead, err
		}
		asked.Reasons = append([]string{notMade + api.AsError(err).Message}, reasons...)
		card, err = c.ask(ctx, asked)
	}
	if err = c.faced(repeat, card, err); err != nil {
		return p, nil, err
	} else if slices.Contains(card.Without, 0) {
		return p, nil, c.skipped(p.Sentence)
	}
	c.ahead = nil
	for i, next := range later {
		c.ahead = append(c.ahead, foretold{next, slices.Contains(card.Without, i+1)})
	}
	if card.Surface == cards.PolicySurface { // it was settled as it was raised, so the reading is as fresh as another would be
		return p, nil, nil
	}
	again, err := c.prepared(ctx, prepare)
	if err != nil {
		return p, nil, err
	}
	switch {
	case again.Action.Digest == p.Action.Digest && maps.Equal(again.Unshown, p.Unshown):
		c.memory.signIn = signInOf(again)
		return again, nil, c.remember(ctx, card.Offer, p.Action) // a void approval allows nothing further either
	case effects.Outside(p.Action):
		return again, nil, api.Errorf(api.Stale, "The file or the tool changed after the card was shown, so the approval is void and nothing was done. Look at it again first.")
	}
	return again, nil, api.Errorf(api.Stale, "The page changed after the card was shown, so the approval is void and nothing was sent. Take a snapshot and try again.")
}

// ask raises a card, and fails unless it is approved or corrected.
func (c *call) ask(ctx context.Context, card api.Card) (api.Card, error) {
	card, err := c.run.Ask(ctx, card)
	switch {
	case err != nil || card.Answer == api.Approve || card.Answer == api.Correct:
		return card, err
	case card.Answer == api.Skip:
		return card, c.skipped(card.Title)
	case card.Answer == api.Expired:
		return card, api.Errorf(api.ApprovalTimeout, "Nobody answered the card “%s”, so that was not done. Try again, and answer the card.", card.Title)
	}
	c.Refused = false // a Deny ends the run, whatever was skipped before it
	if card.Repeats != nil && card.Surface == cards.PolicySurface {
		return card, api.Errorf(api.ApprovalDenied, "The card “%s” was denied, as only you can approve that.", card.Title)
	}
	return card, api.Errorf(api.ApprovalDenied, "The card “%s” was denied, so that was not done.", card.Title)
}

func (c *call) skipped(sentence string) error {
	return c.refuse(api.ApprovalDenied, "The user skipped “"+sentence+"”, so that was not done. Go on without it.")
}

// remember keeps what the user has allowed beyond this one use.
func (c *call) remember(ctx context.Context, offer api.Offer, a api.Action) (err error) {
	switch offer {
	case api.Always:
		err = c.keep(ctx, gate.RuleFor(a, c.state()))
	case api.More:
		c.memory.more = append(c.memory.more, gate.RuleFor(a, c.state()))
	case api.OnHost:
		c.welcome(a.Store)
	case api.OnlyReads: // only a request can be marked so
	}
	return err
}

// keep stores a rule, which holds from this moment.
func (c *call) keep(ctx context.Context, rule api.Rule) (err error) {
	if rule, err = c.settings.AddRule(ctx, rule); err != nil {
		return err
	}
	c.chosen, err = c.settings.Load(ctx)
	// The entry names no run, so that it outlasts this one as the rule does.
	return errors.Join(err, c.trail.Append(ctx, "", trail.KindSetting, "Added the rule: "+cards.Describe(rule), rule))
}

// cardFor returns the card for a Plan, and those of the call's later Plans that it lists because they would ask too.
func (c *call) cardFor(ctx context.Context, p plan, decision gate.Decision) (api.Card, []plan) {
	card := api.Card{Kind: api.Approval, Title: p.Sentence, Site: p.Action.Site, Offers: decision.Offers}
	if p.Action.Effect == api.Navigate {
		card.Site = site.Of(p.Action.Destination)
	}
	if decision.Commits && c.memory.performed[p.Action.Digest] && c.repeatOf(p, decision) == nil {
		card.Title += " again"
	}
	if slices.Contains(card.Offers, api.OnHost) {
		card.Terms = map[api.Offer]string{api.OnHost: c.welcomeTerms(p.Action.Store)}
	}
	if effects.Outside(p.Action) && len(card.Offers) > 0 {
		card.Terms = map[api.Offer]string{api.Always: cards.TermsOf(gate.RuleFor(p.Action, c.state()))}
	}
	list(&card, p.Sentence, p.Action, decision)
	if r := p.Release; r != nil {
		card.Fields, card.Reasons = append(card.Fields, r.Later...), with(card.Reasons, r.Warnings...)
		if p.Action.Control == nil {
			card.Reasons = with(card.Reasons, "Approving presses no button: you do that in the browser.")
		}
	}
	if repeat := c.repeatOf(p, decision); repeat != nil {
		warn(&card, repeat)
		return card, nil
	}
	var later []plan
	if p.Ahead != nil {
		state := c.state()
		for _, raw := range p.Ahead(ctx) {
			next := c.traced(raw)
			state.Grants = slices.Concat(state.Grants, card.Grants)
			d := gate.Decide(next.Action, state)
			if d.Verdict == gate.Refuse || c.repeatOf(next, d) != nil { // a repeat gets a card of its own
				break
			} else if d.Verdict == gate.Ask {
				later, card.Title, card.Offers = append(later, next), next.Sentence, nil
				list(&card, next.Sentence, next.Action, d)
			}
		}
	}
	if len(card.Actions) == 1 {
		card.Sentences = nil
	}
	return card, later
}

// list adds an Action to a card.
func list(card *api.Card, sentence string, a api.Action, d gate.Decision) {
	card.Actions, card.Sentences = append(card.Actions, a), append(card.Sentences, sentence)
	card.Grants, card.Reasons = with(card.Grants, d.Grants...), with(card.Reasons, slices.Concat(a.Warnings, d.Reasons)...)
	shown := len(card.Fields)
	for _, v := range a.Values {
		listed := func(o api.Value) bool { return o.Label == v.Label && o.Text == v.Text }
		if !v.Hidden && !slices.ContainsFunc(card.Fields[:shown], listed) {
			card.Fields = append(card.Fields, v)
		}
	}
}

// with returns the list with those items that it lacks.
func with(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

// covers reports whether a Plan does nothing that was not foretold: the same
// control and destination, and no value that the card lacked.
func (f foretold) covers(p plan) bool {
	was, is := f.open, p.open
	if was.Effect != is.Effect || was.At != is.At || was.Destination != is.Destination || (was.Control == nil) != (is.Control == nil) ||
		(was.Control != nil && *was.Control != *is.Control) {
		return false
	}
	return !slices.ContainsFunc(is.Values, func(v api.Value) bool {
		return !slices.ContainsFunc(was.Values, func(o api.Value) bool { return o.Label == v.Label && gate.Same(o.Text, v.Text) })
	})
}
