//go:build linux

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/client"
)

// sized returns a benchmark's size, which the variable ERRAND_HOLD_<name> can set.
func sized(b *testing.B, name string, usual int) int {
	text := os.Getenv("ERRAND_HOLD_" + name)
	if text == "" {
		return usual
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		b.Fatalf("ERRAND_HOLD_%s is %q. Give a whole number from 1.", name, text)
	}
	return n
}

// rig is one lasting backend with its browser and its model server, as the benchmarks of holding up use it.
type rig struct {
	sharer
	backend *job
	mind    *mind
}

func newRig(t testing.TB, browser string) *rig {
	u, m := newUser(t), &mind{}
	self, err := os.Executable()
	must(t, err)
	must(t, os.Mkdir(u.path("bin"), 0o700))
	script := fmt.Sprintf("#!/bin/sh\n%s=%s exec %q \"$@\"\n", mindVariable, listen(t, m), self)
	must(t, os.WriteFile(u.path("bin/llama-server"), []byte(script), 0o700))
	must(t, os.WriteFile(u.path("model.gguf"), []byte("GGUF stand-in"), 0o600))
	u = u.with("PATH=" + u.path("bin") + ":" + os.Getenv("PATH"))

	backend := startJob(t, u.command(withVitals(t), "serve", "--headless", "--browser", browser)).awaitText("Errand is serving")
	app, err := client.Dial(t.Context(), u.path("data"))
	must(t, err)
	t.Cleanup(func() { _ = app.Close() })
	must(t, app.Do(t.Context(), http.MethodPut, "/ui/settings", map[string]any{"planner": api.PlannerChoice{Model: u.path("model.gguf")}}, nil))
	return &rig{sharer{u, app}, backend, m}
}

// withVitals builds the program with testdata/vitals laid over it, unless ERRAND_BIN names that build.
func withVitals(t testing.TB) string {
	root, err := filepath.Abs("../..")
	must(t, err)
	overlay, built := filepath.Join(t.TempDir(), "overlay.json"), root+"/build/bin/errand-vitals"
	if program == built {
		return built
	}
	must(t, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace":{%q:%q}}`, root+"/app/vitals.go", root+"/backend/e2e/testdata/vitals/vitals.go"), 0o600))
	if out, err := exec.Command("go", "build", "-overlay", overlay, "-tags", "desktop,production,webkit2_41", "-o", built, "errand/app").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return built
}

// begin starts a run for which the model gives these replies.
func (r *rig) begin(req api.RunRequest, replies ...string) string {
	r.t.Helper()
	r.mind.will(replies...)
	run, err := r.app.Start(r.t.Context(), req)
	must(r.t, err)
	return run.ID
}

// attend follows a run to its end, and gives each card that waits to decide. An empty answer leaves the card waiting.
func (r *rig) attend(id string, decide func(api.Card) api.Answer) api.Run {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	for e, err := range r.app.Events(ctx, id) {
		if err != nil {
			run, _ := r.app.Run(r.t.Context(), id)
			r.t.Fatalf("the run does not end (%v): %s\nThe cards are %+v", err, told(run), r.waitingCards())
		}
		if e.Type != api.EventCard || !slices.ContainsFunc(r.waitingCards(), func(c api.Card) bool { return c.ID == e.Card.ID }) {
			continue
		}
		if decide == nil {
			r.t.Fatalf("no card was due: %+v", e.Card)
		}
		if answer := decide(*e.Card); answer != "" {
			if _, err := r.app.Answer(ctx, e.Card.ID, api.CardAnswer{Answer: answer}); !api.HasCode(err, api.Stale) {
				must(r.t, err)
			}
		}
	}
	run, err := r.app.Run(ctx, id)
	must(r.t, err)
	return run
}

// ends is attend, for a run that must end with a status.
func (r *rig) ends(id string, status api.Status, decide func(api.Card) api.Answer) api.Run {
	r.t.Helper()
	run := r.attend(id, decide)
	if run.Status != status {
		r.t.Fatalf("the run is %s, want %s: %s", run.Status, status, told(run))
	}
	return run
}

// told gives a run in a few lines.
func told(run api.Run) string {
	text := fmt.Sprintf("%q is %s: %s\nIts sends are %+v", run.Goal, run.Status, run.Summary, run.Sends)
	for _, step := range run.Steps {
		text += fmt.Sprintf("\n%s: %.160q", step.Title, step.Text)
	}
	return text
}

func always(answer api.Answer) func(api.Card) api.Answer {
	return func(api.Card) api.Answer { return answer }
}

// mind is the fake model. It gives set replies, and thinks for ever once they have run out.
type mind struct {
	mu sync.Mutex
	// It has given so many of its replies. If it is dogged, a step that failed takes it back to the page that it last opened.
	replies []string
	given   int
	dogged  bool
	// pause is how long it thinks before each, and stuck is set once it has had none to give.
	pause time.Duration
	stuck bool
	// thinks is set during that pause.
	thinks atomic.Bool
}

func (m *mind) will(replies ...string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.replies, m.given, m.stuck = replies, 0, false
}

func (m *mind) isStuck() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.stuck
}

func (m *mind) next(read string) (reply string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.dogged && slices.ContainsFunc([]api.Code{api.Stale, api.NotFound, api.NotSet, api.Timeout}, func(c api.Code) bool { return strings.Contains(read, string(c)+": ") }) {
		for m.given = max(0, m.given-1); m.given > 0 && !strings.Contains(m.replies[m.given], "open_url"); {
			m.given--
		}
	}
	if m.stuck = m.given == len(m.replies); !m.stuck {
		reply, m.given = m.replies[m.given], m.given+1
	}
	return reply
}

func (m *mind) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var chat struct{ Messages []struct{ Content string } }
	body, _ := io.ReadAll(r.Body)
	_ = json.Unmarshal(body, &chat) // only a chat has one
	switch r.URL.Path {
	case "/health":
		time.Sleep(m.pause)
	case "/v1/chat/completions":
		reply := m.next(chat.Messages[len(chat.Messages)-1].Content)
		m.thinks.Store(true)
		time.Sleep(m.pause)
		if m.thinks.Store(false); reply == "" {
			<-r.Context().Done()
			return
		}
		content, _ := json.Marshal(reply)
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%s},"finish_reason":"stop"}],"usage":{"prompt_tokens":450,"completion_tokens":30}}`, content)
	default:
		http.NotFound(w, r)
	}
}

const mindVariable = "E2E_MIND"

// serveMindIfAsked makes this process the llama-server that Errand starts and keeps, if it was started as that. It passes all on to a mind.
func serveMindIfAsked() {
	to, err := url.Parse(os.Getenv(mindVariable))
	if err != nil || to.Host == "" {
		return
	}
	if port := slices.Index(os.Args, "--port"); port > 0 {
		server := http.Server{Addr: "127.0.0.1:" + os.Args[port+1], Handler: httputil.NewSingleHostReverseProxy(to), ReadHeaderTimeout: patience}
		fmt.Fprintln(os.Stderr, server.ListenAndServe())
	}
	os.Exit(0)
}
