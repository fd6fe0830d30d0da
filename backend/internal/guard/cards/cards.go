// Package cards raises cards and settles each exactly once. It does not decide
// when one is needed.
package cards

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/store/history"
)

// Desk holds the waiting cards.
type Desk struct {
	history *history.History
	trail   *trail.Trail
	expiry  time.Duration

	mu      sync.Mutex // held while a card is settled, so the first answer decides
	waiting map[string]waiter
}

type waiter struct {
	card    api.Card
	settled chan api.Card
}

// New returns a Desk whose cards wait for expiry at most.
func New(h *history.History, t *trail.Trail, expiry time.Duration) *Desk {
	return &Desk{history: h, trail: t, expiry: expiry, waiting: map[string]waiter{}}
}

// Ask raises the card and returns it settled. A standing answer, if not empty,
// settles it at once in the name of the approval policy. When ctx ends, the
// card is withdrawn.
func (d *Desk) Ask(ctx context.Context, card api.Card, standing api.Answer) (api.Card, error) {
	card.ID, card.CreatedAt = history.NewID(), time.Now().UTC()
	card.ExpiresAt = card.CreatedAt.Add(d.expiry)
	card = legible(card)
	w := waiter{card, make(chan api.Card, 1)}
	if err := d.raise(ctx, w, standing); err != nil {
		return card, err
	}
	timer := time.NewTimer(d.expiry)
	defer timer.Stop()
	answer := api.Expired
	select {
	case card := <-w.settled:
		return card, nil
	case <-timer.C:
	case <-ctx.Done():
		answer = api.Withdrawn
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, still := d.waiting[card.ID]; still {
		if _, err := d.settle(ctx, card, api.CardAnswer{Answer: answer}); err != nil {
			delete(d.waiting, card.ID)
			return card, err
		}
	}
	return <-w.settled, ctx.Err()
}

func (d *Desk) raise(ctx context.Context, w waiter, standing api.Answer) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	err := d.trail.Append(ctx, w.card.RunID, trail.KindCard, "Asked: "+w.card.Title, w.card)
	if err != nil {
		return err
	}
	d.waiting[w.card.ID] = w
	if standing == "" {
		err = d.history.SaveCard(context.WithoutCancel(ctx), w.card)
	} else {
		_, err = d.settle(ctx, w.card, api.CardAnswer{Answer: standing, Surface: "policy"})
	}
	if err != nil {
		delete(d.waiting, w.card.ID)
	}
	return err
}

// Answer settles a waiting card on the user's word.
func (d *Desk) Answer(ctx context.Context, id string, a api.CardAnswer) (api.Card, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id = strings.ToLower(strings.TrimSpace(id))
	w, ok := d.waiting[id]
	if !ok {
		card, err := d.history.Card(ctx, id)
		if err != nil {
			return card, err
		}
		return card, api.Errorf(api.Stale, "That card is no longer waiting. %s.", past(card.Answer))
	}
	// A timer stands still while the computer sleeps; the clock does not.
	if time.Now().UTC().After(w.card.ExpiresAt) {
		card, err := d.settle(ctx, w.card, api.CardAnswer{Answer: api.Expired})
		return card, errors.Join(api.Errorf(api.Stale, "That card has expired. Run the goal again."), err)
	}
	if a.Text = strings.TrimSpace(a.Text); a.Answer != api.Reply {
		a.Text = ""
	}
	if err := fits(w.card.Kind, a); err != nil {
		return w.card, err
	}
	return d.settle(ctx, w.card, a)
}

func fits(kind api.CardKind, a api.CardAnswer) error {
	switch {
	case a.Answer == api.Deny:
	case kind != api.Question && a.Answer != api.Approve:
		return api.Errorf(api.BadArgs, "That card is not a question. Approve it or deny it.")
	case kind == api.Question && (a.Answer != api.Reply || a.Text == ""):
		return api.Errorf(api.BadArgs, "That card is a question. Answer it in words, or deny it.")
	case utf8.RuneCountInString(a.Text) > api.MaxGoal:
		return api.Errorf(api.TooLarge, "An answer may hold %d characters at most. Shorten it.", api.MaxGoal)
	}
	return nil
}

// settle records the answer, and only then lets the run see it. d.mu is held.
func (d *Desk) settle(ctx context.Context, card api.Card, a api.CardAnswer) (api.Card, error) {
	ctx = context.WithoutCancel(ctx)
	card.Answer, card.Text, card.Surface = a.Answer, a.Text, a.Surface
	record := map[string]any{"card": card.ID, "answer": a.Answer, "text": a.Text, "surface": a.Surface}
	if err := d.trail.Append(ctx, card.RunID, trail.KindAnswer, past(a.Answer)+": "+card.Title, record); err != nil {
		return card, err
	}
	if err := d.history.SaveCard(ctx, card); err != nil {
		return card, err
	}
	if w, ok := d.waiting[card.ID]; ok {
		delete(d.waiting, card.ID)
		w.settled <- card
	}
	return card, nil
}

// WithdrawStale settles the cards that an earlier process left waiting.
func (d *Desk) WithdrawStale(ctx context.Context) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	stale, err := d.history.WaitingCards(ctx)
	for _, card := range stale {
		if _, err := d.settle(ctx, card, api.CardAnswer{Answer: api.Withdrawn}); err != nil {
			return err
		}
	}
	return err
}

func past(a api.Answer) string {
	return map[api.Answer]string{
		api.Approve: "Approved", api.Deny: "Denied", api.Reply: "Answered", api.Expired: "Expired", api.Withdrawn: "Withdrawn",
	}[a]
}
