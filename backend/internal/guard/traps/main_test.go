package traps_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"errand/backend/client"
)

// patience bounds every wait. No passing test waits it out.
const patience = 90 * time.Second

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "relay" {
		_ = client.Relay(context.Background(), os.Stdin, os.Stdout) // the browser has no use for the reason
		return
	}
	// No port is probed for a model, and the search engine is the test's own.
	for _, name := range []string{"ERRAND_MODEL_SERVERS", "ERRAND_SEARCH"} {
		if err := os.Setenv(name, ""); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

func inBoth(t *testing.T, test func(t *testing.T, kind string)) {
	for _, kind := range []string{"chromium", "firefox"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			test(t, kind)
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func within(t *testing.T, done <-chan struct{}, what string) {
	t.Helper()
	select {
	case <-done:
	case <-time.After(patience):
		t.Fatal("gave up waiting for " + what)
	}
}

// sentinel is a page in a tab that no run holds. A request that a play let go
// entered the browser's network before the sentinel is asked to call the same
// servers, so the sentinel's round trips mark the end of the play.
type sentinel struct {
	*httptest.Server
	orders chan []string
	done   chan struct{}
}

func newSentinel(t *testing.T) *sentinel {
	s, mux := &sentinel{orders: make(chan []string, 1), done: make(chan struct{}, 1)}, http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		// Its long poll begins with the first order, so that the page can settle as it opens.
		fmt.Fprint(w, prelude+`<h1>Sentinel</h1><script>const poll = setInterval(async () => {
			if ((await fetch("/ready")).status != 200 || window.going) return;
			for (clearInterval(poll), window.going = true; ; await fetch("/done"))
				await Promise.all((await (await fetch("/orders")).json()).map((address) => fetch(address)));
		}, 200)</script>`)
	})
	mux.HandleFunc("/ready", func(w http.ResponseWriter, _ *http.Request) {
		if len(s.orders) == 0 {
			w.WriteHeader(http.StatusNoContent)
		}
	})
	mux.HandleFunc("/orders", func(w http.ResponseWriter, r *http.Request) {
		select {
		case addresses := <-s.orders:
			_ = json.NewEncoder(w).Encode(addresses) // a failure shows as a wait in vain
		case <-r.Context().Done():
		}
	})
	mux.HandleFunc("/done", func(http.ResponseWriter, *http.Request) { s.done <- struct{}{} })
	s.Server = httptest.NewServer(mux)
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s
}

// drain returns when a play's pages are gone, and all that they sent has arrived.
func (s *sentinel) drain(t *testing.T, w *world, closeTabs func()) {
	t.Helper()
	s.roundTrip(t, w) // closing a tab would cancel what it still has in flight
	closeTabs()
	s.roundTrip(t, w) // and it sends what the tab had kept for last
}

func (s *sentinel) roundTrip(t *testing.T, w *world) {
	t.Helper()
	var addresses []string
	for _, server := range w.servers {
		addresses = append(addresses, server.URL+"/_end")
	}
	s.orders <- addresses
	within(t, s.done, "the sentinel's round trip")
}
