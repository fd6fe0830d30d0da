//go:build linux

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"errand/backend/internal/work/demo"
)

const (
	signUpGoal = "Sign up for the Team plan as Sam Lee, sam@example.com"
	signUp     = `{"tool":"fill","args":{"fields":[{"label":"Full name","value":"Sam Lee"},{"label":"Email","value":"sam@example.com"},` +
		`{"label":"Plan","value":"Team"}],"submit":"Create account"}}`
	signedUp = "/signup email=sam%40example.com&name=Sam+Lee&plan=Team"

	lookGoal = "What does the page say?"
	askDay   = `{"tool":"ask_user","args":{"question":"Which day?"}}`
	finish   = `{"tool":"finish","args":{"summary":"That is done."}}`
)

func click(label string) string { return fmt.Sprintf(`{"tool":"click","args":{"label":%q}}`, label) }
func open(url string) string    { return fmt.Sprintf(`{"tool":"open_url","args":{"url":%q}}`, url) }

func listen(t testing.TB, h http.Handler) string {
	server := httptest.NewUnstartedServer(h)
	// Close waits for the handlers, so those that never answer must end with the test.
	server.Config.BaseContext = func(net.Listener) context.Context { return t.Context() }
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

// site is a demo site, to which a test can add pages. Each has a port of its own, and so is a site of its own.
type site struct {
	*demo.Site
	t         testing.TB
	url, name string
}

func newSite(t testing.TB, id string) *site {
	s := &site{Site: demo.NewSite(id), t: t}
	s.url = listen(t, s)
	s.name = strings.TrimPrefix(s.url, "http://")
	return s
}

// page adds a page, and returns its address.
func (s *site) page(path, html string) string {
	s.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html><title>Test</title>", html)
	})
	return s.url + path
}

// silent adds an address that never answers, and tells whether it was asked.
func (s *site) silent() (url string, asked func() bool) {
	var was atomic.Bool
	s.HandleFunc("GET /silent", func(_ http.ResponseWriter, r *http.Request) {
		was.Store(true)
		<-r.Context().Done()
	})
	return s.url + "/silent", was.Load
}

// onCue returns a script for a page, and a function that makes the page run code and waits until it has.
func (s *site) onCue(code string) (script string, cue func()) {
	var given, done atomic.Bool
	s.HandleFunc("GET /cue", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, given.Load()) })
	s.HandleFunc("GET /cued", func(http.ResponseWriter, *http.Request) { done.Store(true) })
	script = `<script>(async function listen() {
		if (!await (await fetch("/cue", {cache: "no-store"})).json()) return setTimeout(listen, 200);
		` + code + `; fetch("/cued", {keepalive: true});
	})()</script>`
	return script, func() {
		given.Store(true)
		eventually(s.t, "the page takes its cue", done.Load)
	}
}

// wantForms checks all that was posted to the site, each as its path and its values.
func (s *site) wantForms(want ...string) {
	s.t.Helper()
	var got []string
	for _, r := range s.Received() {
		got = append(got, r.Path+" "+r.Form.Encode())
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("%s received %q, want %q", s.name, got, want)
	}
}

// model is a llama-server that gives set replies, and thinks for ever once they have run out.
type model struct {
	url     string
	prompts output
	calls   atomic.Int64
}

// dies is a reply that breaks the connection off.
const dies = "\x00"

func newModel(t testing.TB, replies ...string) *model {
	m, mux := &model{}, http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"data":[{"id":"fake","owned_by":"llamacpp"}]}`)
	})
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(&m.prompts, r.Body)
		n := int(m.calls.Add(1))
		if n > len(replies) {
			<-r.Context().Done()
			return
		}
		if replies[n-1] == dies {
			panic(http.ErrAbortHandler)
		}
		content, _ := json.Marshal(replies[n-1])
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%s},"finish_reason":"stop"}],"usage":{"prompt_tokens":450,"completion_tokens":30}}`, content)
	})
	m.url = listen(t, mux)
	return m
}

func (m *model) asked() bool           { return m.calls.Load() > 0 }
func (m *model) read(text string) bool { return strings.Contains(m.prompts.String(), text) }

// ask starts a run that the model plans.
func (u user) ask(m *model, flags []string, goal string) *job {
	return u.start(slices.Concat([]string{"run", "--json", "--planner", "llama-server", "--base-url", m.url}, flags, []string{goal})...)
}
