package notices

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/internal/serve/notices/webhook"
	"errand/backend/internal/store/db"
)

const (
	address = "https://push.example/my-topic"
	token   = "tk_of_mine"
)

func unjournalled(string, WebhookChange) error { return nil }

func (w *world) setHook(d WebhookDraft) { w.must(w.SetWebhook(w.t.Context(), d, unjournalled)) }

func (w *world) hookState() WebhookState {
	settings, err := w.Settings(w.t.Context())
	w.must(err)
	return settings.Webhook
}

func (w *world) storedHook() string {
	var raw json.RawMessage
	w.must(db.Load(w.t.Context(), w.DB, hookDocument, &raw))
	return string(raw)
}

func TestTheWebhookCarriesTheGoalOnlyIfTicked(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.choose(func(c *NoticeChoices) { c.Desktop, c.Goal, c.Pace = false, true, Each })
		w.card()
		if posts := w.postsAfter(time.Minute); len(posts) > 0 {
			t.Fatalf("it is on by default: %s", posts)
		}
		events := []func(){
			func() { w.card() }, func() { w.raise(api.Question, "Which cake?") },
			func() { w.end(api.Done) }, func() { w.end(api.Failed) }, func() { w.end(api.Interrupted) },
		}
		each := events
		events = append(events, func() {
			for _, event := range each {
				event()
			}
		})
		for _, format := range []webhook.Format{webhook.Ntfy, webhook.JSON} {
			for _, ticked := range []bool{false, true} {
				w.setHook(WebhookDraft{Format: format, Address: address, Goal: ticked})
				for _, event := range events {
					event()
					posts := w.postsAfter(time.Minute)
					if len(posts) != 1 || strings.Contains(posts[0], goal) != ticked {
						t.Fatalf("ticked %t: %s", ticked, posts)
					}
					for _, private := range []string{"cake", "Sam", "bakery", "sam@", "euros", "the form"} {
						if strings.Contains(strings.ReplaceAll(posts[0], goal, ""), private) {
							t.Errorf("it carries %q: %s", private, posts[0])
						}
					}
				}
			}
		}
		w.wantAfter(0)
	})
}

func TestRetriesEndWithTheCardOrTheWebhook(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.setHook(WebhookDraft{Format: webhook.Ntfy, Address: address})
		w.set(func() { w.status = http.StatusBadGateway })
		c := w.card()
		if posts, last := w.postsAfter(20*time.Second), w.hookState().Last; len(posts) < 3 || !last.Again || w.Idle(t.Context()) {
			t.Fatalf("%d tries, and Settings has %+v", len(posts), last)
		}
		w.settle(c, api.Deny)
		if posts, last := w.postsAfter(time.Hour), w.hookState().Last; len(posts) > 0 || last.Again || !strings.Contains(last.Problem, "502") {
			t.Fatalf("%d tries for a settled card, and Settings has %+v", len(posts), last)
		}

		w.end(api.Failed)
		w.postsAfter(20 * time.Second)
		w.must(w.StopWebhook(t.Context(), false, unjournalled))
		w.end(api.Failed)
		if posts := w.postsAfter(time.Hour); len(posts) > 0 || w.hookState().Address != address || w.hookState().Last != nil {
			t.Errorf("once off, it sent %s, and has %+v", posts, w.hookState())
		}
	})
}

func TestTheAddressAndTokenAreSealedWhereThereIsAKey(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		key := w.key
		w.set(func() { w.key = nil })
		for _, d := range []WebhookDraft{{Address: address, Token: token}, {Address: address + "?auth=abc"}, {Address: "https://sam:pw@push.example/t"}} {
			if err := w.SetWebhook(t.Context(), d, unjournalled); !api.HasCode(err, api.BadArgs) || w.storedHook() != "" {
				t.Fatalf("with no key, %+v gave %v and stored %s", d, err, w.storedHook())
			}
		}
		w.setHook(WebhookDraft{Format: webhook.Ntfy, Address: address})
		w.end(api.Failed)
		if len(w.postsAfter(time.Minute)) != 1 || w.hookState().Seals {
			t.Fatal("it does not work without a key, or claims to seal")
		}
		w.set(func() { w.key = key })
		if w.hookState().Address != address || strings.Contains(w.storedHook(), "topic") {
			t.Fatalf("with a key, it stores %s", w.storedHook())
		}

		w.setHook(WebhookDraft{Format: webhook.Ntfy, Address: address, Token: token})
		if shown := fmt.Sprint(w.hookState()); strings.Contains(w.storedHook()+shown, token) {
			t.Fatalf("the token is in %s or %s", w.storedHook(), shown)
		}
		w.restart(func() { w.key = nil }, func() {})
		w.end(api.Failed)
		if posts := w.postsAfter(time.Minute); len(posts) > 0 || !w.hookState().Locked {
			t.Fatalf("locked, it sent %s", posts)
		}
		w.set(func() { w.key = key })
		w.end(api.Failed)
		if posts := w.postsAfter(time.Minute); len(posts) != 1 || !strings.Contains(posts[0], "Bearer "+token) {
			t.Errorf("unlocked, it sent %s", posts)
		}
	})
}

func TestASavedTokenGoesToNoOtherServer(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.setHook(WebhookDraft{Format: webhook.Ntfy, Address: address, Token: token})
		for to, kept := range map[string]bool{"push.example/other": true, "http://push.example/my-topic": false, "other.example/my-topic": false} {
			_, err := w.TestWebhook(t.Context(), WebhookDraft{Format: webhook.Ntfy, Address: to, KeepToken: true})
			if w.must(err); strings.Contains(w.postsAfter(0)[0], token) != kept {
				t.Errorf("%s: want the token %t", to, kept)
			}
		}
	})
}

func TestNoChangeOfTheWebhookEscapesTheTrail(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		d := WebhookDraft{Format: webhook.JSON, Address: address, Token: token}
		full := errors.New("the disk is full")
		if err := w.SetWebhook(t.Context(), d, func(string, WebhookChange) error { return full }); !errors.Is(err, full) || w.hookState().On {
			t.Fatalf("with no trail: %v, %+v", err, w.hookState())
		}
		var trail string
		journal := func(title string, change WebhookChange) error {
			trail += fmt.Sprintln(title, change)
			return nil
		}
		w.must(w.SetWebhook(t.Context(), d, journal))
		d.Goal = true
		w.must(w.SetWebhook(t.Context(), d, journal))
		w.must(w.StopWebhook(t.Context(), true, journal))
		want := "Switched the webhook on. It does not carry goals {true json false true true}\n" +
			"Changed the webhook. It carries goals {true json true false false}\nRemoved the webhook {false ntfy false true true}\n"
		if trail != want || strings.Contains(w.storedHook(), "sealed") {
			t.Errorf("the trail has\n%sand the database %s", trail, w.storedHook())
		}
	})
}
