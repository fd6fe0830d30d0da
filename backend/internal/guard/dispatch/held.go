package dispatch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/guard/gate"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/wait"
)

const (
	// gathering lets the requests that a page makes together come on one card.
	gathering = 30 * time.Millisecond
	// mostOnCard bounds the requests of one card.
	mostOnCard = 10
	// mostCards bounds those that one step's requests may raise, against a page that never stops. Any more are blocked.
	mostCards = 8
)

// catchUp settles, between two steps, what the pages have tried since the last.
// The guard stays on in that time, or a page would get round it with a timer.
func (w *watch) catchUp(ctx context.Context) error {
	w.Serve(ctx)
	failure := w.failure
	w.failure = nil
	return failure
}

// Serve raises cards for the requests that are held. After a Deny, it blocks them all.
func (w *watch) Serve(ctx context.Context) bool {
	w.mu.Lock()
	lost, waiting := w.paused != w.losses, len(w.held) > 0
	w.paused = w.losses
	w.mu.Unlock()
	if lost {
		w.pause(ctx)
	}
	if !waiting {
		return lost
	}
	_ = wait.For(ctx, gathering) // the requests must be settled either way
	for requests := w.take(); len(requests) > 0; requests = w.take() {
		if err := w.ask(ctx, requests); err != nil && (w.failure == nil || !w.call.Refused) {
			w.failure = err
		}
	}
	return true
}

func (w *watch) pause(ctx context.Context) {
	_, err := w.call.ask(ctx, api.Card{
		Kind:  api.GoOn,
		Title: "Go on? The browser has stopped Errand's debugger, which holds back what the page sends. Going on starts it again.",
	})
	w.failure = cmp.Or(w.failure, err)
}

// take judges the held requests again, by what has been learnt since, and returns the next that need a card.
func (w *watch) take() []*held {
	state := w.call.state()
	over := w.failure != nil && !w.call.Refused
	w.mu.Lock()
	defer w.mu.Unlock()
	w.state = state
	w.held = slices.DeleteFunc(w.held, func(h *held) bool {
		h.as.Sent, h.as.Released, h.as.ByUser = h.step.Sent, h.step.Released, h.as.Settled && (h.step.ByUser || h.as.Handed && h.as.ByUser)
		switch {
		case over || h.losses != w.losses:
			w.block(h)
		case h.step.cards >= mostCards:
			w.stop(h, because("The page kept making requests that need a card."))
		case h.Class == gate.Copy && len(h.step.Sent) > 0 && h.Kind != traffic.Page: // the real send has gone, so this is a tracker's copy
			w.stop(h, because("The page tried to send a copy of what was typed to "+site.Of(h.URL)+", which the run has no grant for."))
		default:
			return !w.judge(h)
		}
		return true
	})
	next := w.held[:min(len(w.held), mostOnCard)]
	w.held = slices.Clone(w.held[len(next):])
	return next
}

// ask settles some requests: by a rule where one stands, and else by one card.
func (w *watch) ask(ctx context.Context, requests []*held) error {
	c, state := w.call, w.call.state()
	card := api.Card{Kind: api.Approval}
	var (
		asked   []*held
		failure error
	)
	sends := slices.ContainsFunc(requests, func(h *held) bool { return h.Commits })
	c.memory.Journal.Held = c.memory.Journal.Held || sends
	c.intend(c.making, sends)
	for _, h := range requests {
		sentence, a := c.describe(h)
		if repeat := c.repeated(h.deed(a)); h.Commits && repeat != nil {
			failure = cmp.Or(failure, w.askAgain(ctx, h, sentence, a, repeat))
			continue
		}
		if h.ruleable() && gate.Allowed(a, state) {
			if err := w.release(ctx, h, sentence, a, ""); err != nil {
				w.refuse(requests...)
				return err
			}
			continue
		}
		offers := state.Offered(h.offers(a))
		if len(asked) > 0 { // an offer for a control names one destination
			offers = slices.DeleteFunc(offers, func(o api.Offer) bool { return o != api.OnlyReads || !slices.Contains(card.Offers, o) })
			card.Title = fmt.Sprintf("Let the page make %d requests", len(asked)+1)
		} else {
			card.Title, card.Site = sentence, site.Of(h.URL)
		}
		if h.Unread {
			h.Reasons = append(h.Reasons, "Part of what it holds cannot be shown, such as a file.")
		}
		asked, card.Offers = append(asked, h), offers
		list(&card, sentence, a, h.Decision)
	}
	if len(asked) == 0 {
		return failure
	}
	asked[0].step.cards++ // only this goroutine counts them
	sentences, actions := card.Sentences, card.Actions
	if len(asked) == 1 {
		card.Sentences = nil
	}
	card, err := c.ask(ctx, card)
	for i, h := range asked {
		why := err
		if why == nil && slices.Contains(card.Without, i) {
			why = c.skipped(sentences[i])
		} else if why == nil {
			why = w.release(ctx, h, sentences[i], actions[i], card.Offer)
		}
		if why == nil {
			continue
		}
		if api.HasCode(why, api.Stale) { // it was not refused, and may come again
			h.rule(traffic.Block)
		} else {
			w.refuse(h)
		}
		// The call goes on if what was skipped was not its own doing, or beside its point.
		if aside := h.as.Settled || (h.as.Action.Effect == api.Navigate && h.Kind != traffic.Page) || len(card.Without) > 0; aside && c.Refused {
			c.tell(api.AsError(why).Message)
			c.Refused = w.failure != nil
		} else if failure == nil {
			failure = why
			c.decline(sentences[i])
		}
	}
	return failure
}

func (w *watch) refuse(requests ...*held) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, h := range requests {
		h.step.refused = remembered(h.step.refused, gate.Key(h.Content))
		w.past.Refused = remembered(w.past.Refused, gate.Key(h.Content))
		w.block(h)
	}
}

// release journals a request that the user allows, and lets it go.
func (w *watch) release(ctx context.Context, h *held, sentence string, a api.Action, offer api.Offer) error {
	c := w.call
	w.mu.Lock()
	dead := h.losses != w.losses
	w.mu.Unlock()
	if dead {
		return api.Errorf(api.Stale, "The browser dropped the request while its card waited, so nothing was sent. Try again.")
	}
	if offer == api.OnlyReads {
		if err := c.keep(ctx, api.Rule{Kind: api.Allow, Host: site.Host(h.URL), Path: h.Route()}); err != nil {
			return err
		}
	}
	if err := cmp.Or(c.remember(ctx, offer, a), c.journal(ctx, sentence, a), ctx.Err()); err != nil {
		return err
	}
	c.run.Grant(h.Grants)
	commits := h.Commits && offer != api.OnlyReads && h.Class != gate.Repeated
	if commits {
		if _, err := c.enter(ctx, sentence, h.deed(a)); err != nil {
			return err
		}
	}
	if !<-w.letGo(h, c.state()) {
		if last := len(c.open) - 1; commits {
			c.open, c.memory.owed = c.open[:last], append(c.memory.owed, c.open[last])
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.owed = remembered(w.owed, h.whole())
		return api.Errorf(api.Stale, "The page gave up on its request while the card waited, so nothing was sent. The approval stands: do the same once more.")
	}
	if commits {
		c.Acted, c.Committed = true, cmp.Or(c.Committed, sentence)
	}
	return nil
}

// letGo passes a request that the user allows, and learns what else that allows.
func (w *watch) letGo(h *held, state gate.State) (left <-chan bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.state = state
	key, shape := gate.Key(h.Content), gate.Shape(h.Content)
	if h.Class == gate.Lookup {
		w.past.LooksUp = with(w.past.LooksUp, site.Of(h.URL))
	}
	w.past.Refused = slices.DeleteFunc(w.past.Refused, func(refused string) bool { return refused == key })
	for _, v := range w.past.Typed {
		if slices.ContainsFunc(h.Fields, func(f traffic.Field) bool { return f.Value == v.Text }) {
			w.past.Shown = remembered(w.past.Shown, v)
		}
	}
	h.step.Wrote, h.step.Released = h.step.Wrote || h.Commits, remembered(h.step.Released, shape)
	return w.pass(h)
}

// ruleable reports whether a request is just what its control does, so that a rule for the control can cover it.
func (h *held) ruleable() bool {
	return (h.Class == 0 || h.Class == gate.Unclear) && len(h.Reasons)+len(h.Grants) == 0 && !h.as.Approved && !h.Unread
}

func (h *held) offers(a api.Action) (offers []api.Offer) {
	if h.ruleable() {
		offers = gate.Offers(a)
	}
	if h.Class == gate.Lookup || h.Class == gate.Unclear || h.Class == gate.Loading {
		offers = append(offers, api.OnlyReads)
	}
	return offers
}
