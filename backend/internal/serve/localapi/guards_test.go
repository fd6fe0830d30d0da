package localapi

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"errand/backend/internal/system/pulse"
)

func TestAPortIsGuardedOnEveryRoute(t *testing.T) {
	const host, token = "127.0.0.1:7000", "right"
	page := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "page") })
	ui := New(Parts{Changes: &pulse.Pulse{}}).UI(page, host, token)
	get := func(path, headers string) *httptest.ResponseRecorder {
		r, w := httptest.NewRequest(http.MethodGet, "http://"+host+path, nil), httptest.NewRecorder()
		for header := range strings.SplitSeq(headers, " | ") {
			if name, value, _ := strings.Cut(header, ": "); name == "Host" {
				r.Host = value
			} else {
				r.Header.Set(name, value)
			}
		}
		ui.ServeHTTP(w, r)
		return w
	}
	const bearer, cookie = "Authorization: Bearer right", "Cookie: errand-7000=right"
	for headers, want := range map[string]int{
		bearer: 200, cookie: 200, cookie + " | Origin: http://" + host + " | Sec-Fetch-Site: same-origin": 200,
		"": 401, "Authorization: Bearer ": 401, "Authorization: Bearer righ": 401, "Cookie: errand-7000=": 401, "Cookie: errand-7001=right": 401,
		cookie + " | Sec-Fetch-Site: same-site":     401,
		bearer + " | Host: evil.example:7000":       403,
		bearer + " | Origin: https://evil.example":  403,
		bearer + " | Origin: null":                  403,
		cookie + " | Origin: http://127.0.0.1:7001": 403,
	} {
		for _, path := range []string{"/", "/assets/x.js", "/v1/tools", "/v1/tools?token=right", "/ui/changes?after=1"} {
			if got := get(path, headers).Code; got != want {
				t.Errorf("%s with %q: got %d, want %d", path, headers, got, want)
			}
		}
	}
	for _, path := range []string{"/ui/arm", "/ui/hold", "/ui/window"} {
		if got := get(path, bearer).Code; got != http.StatusNotFound {
			t.Errorf("%s is for the socket alone, and gave %d", path, got)
		}
	}
	door := get("/?token=right", "").Header()
	if set := door.Get("Set-Cookie"); door.Get("Location") != "/" || !strings.Contains(set, "HttpOnly") || !strings.Contains(set, "SameSite=Strict") {
		t.Errorf("the printed address gave %v", door)
	}
}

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
