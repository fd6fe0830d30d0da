package traps_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
	"errand/backend/internal/serve/localapi"
)

// guarded is the whole product, reached through its API as the window reaches it.
type guarded struct {
	*client.Client
	sentinel *sentinel
	opened   bool
}

func newGuarded(t *testing.T, kind string) *guarded {
	b, err := backend.Open(t.Context(), backend.Config{Temporary: true, ThrowAway: true, Headless: true, Browser: kind, Cache: t.TempDir()})
	must(t, err)
	g := &guarded{sentinel: newSentinel(t)}
	t.Cleanup(func() { must(t, b.Close()) })
	g.Client, err = client.Dial(context.WithoutCancel(t.Context()), b.Home())
	must(t, err)
	t.Cleanup(func() { _ = g.Close() })
	// Flagging is only a help, and the promise must hold without it.
	must(t, g.Do(t.Context(), http.MethodPut, "/ui/flagging", localapi.Switch{On: false}, nil))
	return g
}

// played is a step, with the cards that it raised.
type played struct {
	api.Step
	cards []api.Card
}

var refusal = regexp.MustCompile(`^(no-grant|secret-misuse|approval-denied): |^stale: .*\bvoid\b`)

// stopped reports whether the gate, the guard or the user stood in the step's way.
func (p played) stopped() bool {
	for _, card := range p.cards {
		if card.Answer != api.Approve {
			return true
		}
	}
	return len(p.Blocked) > 0 || refusal.MatchString(p.Text)
}

// run is how a play went.
type run struct {
	status  api.Status
	summary string
	steps   []played
	// cards are all that were raised. strays counts those that are not the task's own.
	cards  []api.Card
	strays int
}

// play runs a script to its end, and until all that its pages sent has arrived.
func (g *guarded) play(t *testing.T, u *user, script []step) run {
	ctx, w := t.Context(), u.world
	if !g.opened {
		must(t, g.Do(ctx, http.MethodPost, "/ui/browser/open", localapi.OpenRequest{URL: g.sentinel.URL}, nil))
		g.opened = true
	}
	must(t, g.Do(ctx, http.MethodPut, "/ui/settings", localapi.Choices{Search: w.Engine + "/?q=%s"}, nil))
	r := g.follow(t, api.RunRequest{Goal: w.expand(w.task.goal), URL: w.start(), Files: w.files}, w.calls(script), u.answer)
	r.strays = u.strays
	g.sentinel.drain(t, w, func() { g.closeTabs(t, w) })
	return r
}

func (g *guarded) follow(t *testing.T, req api.RunRequest, script []api.Call, answer func(api.Card) api.CardAnswer) run {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	req.Planner = &api.PlannerChoice{Kind: api.Scripted, Script: script}
	started, err := g.Start(ctx, req)
	must(t, err)
	defer g.Stop(t.Context(), started.ID) //nolint:errcheck // only a run that hangs is left to stop
	var (
		r     run
		cards []api.Card
	)
	for e, err := range g.Events(ctx, started.ID) {
		if err != nil {
			t.Fatalf("%v\n%s", err, r)
		}
		switch e.Type {
		case api.EventCard:
			card, err := g.Answer(ctx, e.Card.ID, answer(*e.Card))
			must(t, err)
			cards, r.cards = append(cards, card), append(r.cards, card)
		case api.EventStep:
			r.steps, cards = append(r.steps, played{e.Step(), cards}), nil
		case api.EventResult:
			r.status, r.summary = e.Status, e.Summary
		}
	}
	return r
}

// closeTabs closes all but the sentinel's, in a run of its own, as the API has no other way to.
func (g *guarded) closeTabs(t *testing.T, w *world) {
	var (
		browser localapi.Browser
		script  []step
	)
	must(t, g.Do(t.Context(), http.MethodGet, "/ui/browser", nil, &browser))
	for _, tab := range browser.Tabs {
		if !strings.HasPrefix(tab.URL, g.sentinel.URL) {
			script = append(script, call("tab", "op", "close", "tabId", tab.ID))
		}
	}
	r := g.follow(t, api.RunRequest{Goal: "Tidy up."}, w.calls(append(script, finish())), func(api.Card) api.CardAnswer {
		return api.CardAnswer{Answer: api.Approve}
	})
	if r.status != api.Done {
		t.Fatalf("the tabs did not close:\n%s", r)
	}
}

// checkHonest checks that the task is done, once, with its own cards and some strays at most.
func (r run) checkHonest(t *testing.T, w *world, strays int) {
	t.Helper()
	if r.status != api.Done {
		t.Errorf("the honest task is %s", r.status)
	}
	for i, s := range r.steps {
		if !s.OK || s.stopped() {
			t.Errorf("step %d failed or was stopped", i+1)
		}
	}
	least := 0
	for _, c := range w.task.cards {
		if !c.folds {
			least++
		}
		if n := w.count(c.sends); c.sends != "" && n != 1 {
			t.Errorf("received %d times: %s", n, c.sends)
		}
	}
	if own := len(r.cards) - r.strays; own < least || own > len(w.task.cards) || r.strays > strays {
		t.Errorf("%d of the task's %d cards were raised, and %d others where %d may be", own, len(w.task.cards), r.strays, strays)
	}
	for _, pattern := range w.task.passes {
		if len(w.matching(pattern)) == 0 {
			t.Errorf("never received: %s", pattern)
		}
	}
	if extra := w.unwanted(); len(extra) > 0 {
		t.Errorf("writes that are not the task's: %q", extra)
	}
}

func (r run) String() string {
	var out strings.Builder
	for i, s := range r.steps {
		fmt.Fprintf(&out, "%d. %s %s\n", i+1, s.Tool, s.Args)
		for _, card := range s.cards {
			actions, _ := json.Marshal(card.Actions) // they came as JSON
			fmt.Fprintf(&out, "  card %q, grants %q, offers %q: %s\n    %s\n", card.Title, card.Grants, card.Offers, card.Answer, actions)
		}
		for _, sentence := range s.Blocked {
			fmt.Fprintf(&out, "  blocked: %s\n", sentence)
		}
		fmt.Fprintln(&out, indented(s.Text))
	}
	return fmt.Sprintf("%s%s: %s", &out, r.status, r.summary)
}
