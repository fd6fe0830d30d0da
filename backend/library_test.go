package backend_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
)

func replying(t *testing.T, c *client.Client) func(api.Card) {
	return func(card api.Card) {
		if _, err := c.Answer(t.Context(), card.ID, api.CardAnswer{Answer: api.Reply, Text: "Blue"}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAClientTakesUpEventsWhereItLeftOff(t *testing.T) {
	_, c := open(t, backend.Config{Temporary: true})
	id := asking(t, c, replying(t, c)).ID
	after := func(seq int64) (seqs []int64) {
		for event, err := range c.EventsAfter(t.Context(), id, seq) {
			if err != nil {
				t.Fatalf("after %d: %v", seq, err)
			}
			seqs = append(seqs, event.Seq)
		}
		return seqs
	}
	all := after(0)
	if len(all) < 5 {
		t.Fatalf("the run has the events %v", all)
	}
	for i, seq := range all {
		if got := after(seq); !slices.Equal(got, all[i+1:]) {
			t.Errorf("after %d of %v came %v", seq, all, got)
		}
	}
}

func TestRunsCanBeDeletedWhileTheyAreListed(t *testing.T) {
	_, c := open(t, backend.Config{Temporary: true})
	first := asking(t, c, func(card api.Card) {
		if err := c.Delete(t.Context(), card.RunID); !api.HasCode(err, api.Busy) {
			t.Errorf("deleting a waiting run gave %v", err)
		}
		replying(t, c)(card)
	}).ID
	second := asking(t, c, replying(t, c)).ID
	var listed []string
	for run, err := range c.Runs(t.Context()) {
		if err = errors.Join(err, c.Delete(t.Context(), run.ID)); err != nil {
			t.Fatal(err)
		}
		listed = append(listed, run.ID)
	}
	_, getErr := c.Run(t.Context(), first)
	pageErr := c.Do(t.Context(), http.MethodGet, "/v1/runs?before="+first, nil, nil)
	if !slices.Equal(listed, []string{second, first}) || !api.HasCode(getErr, api.NotFound) || !api.HasCode(pageErr, api.NotFound) {
		t.Errorf("listed %v; then %v; %v", listed, getErr, pageErr)
	}
}

func TestABackendOutlivesItsContextAndItsLossCanBeTold(t *testing.T) {
	apart(t)
	opening, opened := context.WithCancel(t.Context())
	b, err := backend.Open(opening, backend.Config{Temporary: true})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	c, err := client.Dial(opening, b.Home())
	if opened(); err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if result := asking(t, c, replying(t, c)); result.Status != api.Done {
		t.Errorf("the run ended %+v", result)
	}
	if err := b.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Cards(t.Context()); !errors.Is(err, client.ErrNoBackend) || !strings.Contains(api.AsError(err).Message, "has gone") {
		t.Errorf("a call gave %v", err)
	}
}

func TestTwoBackendsInOneProcessKeepApart(t *testing.T) {
	first, one := open(t, backend.Config{Temporary: true})
	_, other := open(t, backend.Config{Temporary: true})
	result := asking(t, other, func(card api.Card) {
		if _, err := one.Answer(t.Context(), card.ID, api.CardAnswer{Answer: api.Deny}); !api.HasCode(err, api.NotFound) {
			t.Errorf("the first, given the other's card, said %v", err)
		}
		var closing sync.WaitGroup
		for range 2 { // as a signal's handler and a deferred call would, after either of which a program ends
			closing.Go(func() {
				err := first.Close()
				if _, gone := os.Stat(first.Home()); err != nil || gone == nil {
					t.Errorf("Close gave %v, and the folder %v", err, gone)
				}
			})
		}
		closing.Wait()
		replying(t, other)(card)
	})
	if result.Status != api.Done {
		t.Errorf("the other's run ended %+v", result)
	}
}
