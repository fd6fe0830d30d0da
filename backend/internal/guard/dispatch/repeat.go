package dispatch

import (
	"context"
	"errors"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/guard/gate"
	"errand/backend/internal/system/site"
	"errand/internal/effects"
)

// What a run sent before an interruption is sent again only on a card that says so.

func (p plan) deed() gate.Deed { return gate.Deed{Action: p.Action, Address: p.Address} }

func (h *held) deed(a api.Action) gate.Deed { return gate.Deed{Action: a, Address: h.as.Address} }

// decide is the gate's word on a Plan, but no rule spares a repeat its card.
func (c *call) decide(p plan, state gate.State) gate.Decision {
	if d := bannedFile(p, state); d.Verdict == gate.Refuse {
		return d
	}
	d := gate.Decide(p.Action, state)
	if d.Verdict == gate.Allow && c.repeatOf(p, d) != nil {
		d.Verdict = gate.Ask
	}
	return d
}

func (c *call) repeatOf(p plan, d gate.Decision) *Entry {
	if !d.Commits {
		return nil
	}
	return c.repeated(p.deed())
}

// repeated returns the commit from before an interruption that a Deed may repeat, or nil. One that is in doubt comes first.
func (c *call) repeated(d gate.Deed) (found *Entry) {
	for _, e := range c.memory.Journal.Entries {
		if e.Earlier && gate.Repeats(d, e.Deed, !e.Confirmed && !e.Faced) && (found == nil || !e.Confirmed) {
			found = e
		}
	}
	return found
}

// warn makes a card say that it would repeat a commit. No rule can be made of it.
func warn(card *api.Card, e *Entry) {
	ending, why := " again: it may already have gone through", "Errand was interrupted as it sent this, and did not see the site's answer. Check on the site. Approve to send it once more, or skip it if it arrived."
	if e.Quiet {
		why = "Errand pressed this before it was interrupted, and saw nothing leave. Approve to press it once more, or skip it."
	} else if e.Confirmed {
		ending, why = " again: it was already sent", "The site received this before Errand was interrupted. Skip it, unless you want it sent twice."
	}
	if effects.Outside(e.Action) && e.Confirmed {
		ending, why = " again: it was already done", "This was done before Errand was interrupted. Skip it, unless you want it done twice."
	} else if effects.Outside(e.Action) {
		why = "Errand was interrupted as it did this, and did not see the outcome. Approve to do it once more, or skip it if it went through."
	}
	card.Sentences = nil
	card.Title, card.Reasons, card.Offers, card.Repeats = card.Title+ending, append([]string{why}, card.Reasons...), nil, new(e.Commit)
}

// errSpared ends a call whose repeat was skipped. That is no failure: what it was to send has been sent.
var errSpared = errors.New("it was not sent again")

// faced takes in the answer to a card that warned of a repeat.
func (c *call) faced(e *Entry, card api.Card, err error) error {
	if e == nil {
		return err
	}
	e.Faced = e.Faced || card.Answer == api.Approve || card.Answer == api.Skip
	if card.Answer != api.Skip {
		return err
	}
	e.Spared, c.Refused = true, false
	return errSpared
}

// spare completes a call that ended in errSpared. Its moves stand, as they were made before the interruption.
func (c *call) spare() {
	c.Title, c.Trouble, c.Moves, c.memory.filled = "Did not send that again", "", slices.Clone(c.memory.Journal.Pending), nil
	c.Text = "That was sent before the run was interrupted, so it was not sent again. Go on from after it, or finish if the goal is met."
	c.Spared = true
}

// askAgain raises a card of its own for a held request that would repeat a commit.
func (w *watch) askAgain(ctx context.Context, h *held, sentence string, a api.Action, repeat *Entry) error {
	c, card := w.call, api.Card{Kind: api.Approval, Title: sentence, Site: site.Of(h.URL)}
	list(&card, sentence, a, h.Decision)
	warn(&card, repeat)
	h.step.cards++
	card, err := c.ask(ctx, card)
	if err = c.faced(repeat, card, err); err == nil {
		err = w.release(ctx, h, sentence, a, "")
	}
	if err == nil {
		return nil
	}
	w.refuse(h)
	if errors.Is(err, errSpared) && (h.as.Settled || h.as.Action.Effect == api.Navigate) { // the page made it by itself, and the call goes on
		return nil
	}
	c.decline(sentence)
	return err
}
