package localapi

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"errand/backend/internal/system/pulse"
)

// held sends a request that stays open until leave is called.
func held(t *testing.T, h http.Handler, path string) (w *httptest.ResponseRecorder, leave func()) {
	ctx, cancel := context.WithCancel(t.Context())
	w = httptest.NewRecorder()
	go h.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil))
	synctest.Wait()
	return w, func() {
		cancel()
		synctest.Wait()
	}
}

func TestABackendIsUnusedWithNoClientAndNoRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Parts{Changes: &pulse.Pulse{}})
		var idle, unused atomic.Bool
		idle.Store(true)
		_, first := held(t, s.Socket(), "/ui/hold")
		_, second := held(t, s.Socket(), "/ui/hold")
		go func() { unused.Store(s.Presence.WaitUnused(t.Context(), idle.Load) == nil) }()
		if first(); unused.Load() {
			t.Fatal("it is unused with a client")
		}
		idle.Store(false)
		if second(); unused.Load() {
			t.Fatal("it is unused with a run")
		}
		idle.Store(true)
		s.Changes.Beat()
		synctest.Wait()
		if late, _ := held(t, s.Socket(), "/ui/hold"); !unused.Load() || late.Code != http.StatusConflict {
			t.Errorf("unused: %t; a late client got %d", unused.Load(), late.Code)
		}
	})
}

func TestASecondWindowRaisesTheFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		socket := New(Parts{Changes: &pulse.Pulse{}}).Socket()
		first, leave := held(t, socket, "/ui/window")
		second, _ := held(t, socket, "/ui/window")
		leave()
		third, _ := held(t, socket, "/ui/window")
		if first.Body.String() != "raise\n" || second.Code != http.StatusConflict || third.Code != http.StatusOK || third.Body.Len() > 0 {
			t.Errorf("the first heard %q, the second got %d, and the third %d %q", first.Body, second.Code, third.Code, third.Body)
		}
	})
}
