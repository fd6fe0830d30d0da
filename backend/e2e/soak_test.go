//go:build linux

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"errand/backend/api"
)

// soak is a user who gives one backend run after run.
type soak struct {
	*rig
	site *site
	// made counts the runs, sent the forms that were approved, and last is the latest run that read.
	made, sent int
	last       string
}

func newSoak(t testing.TB, browser string) *soak {
	s := &soak{rig: newRig(t, browser), site: newSite(t, "signup")}
	s.site.HandleFunc("GET /news/{n}", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<!doctype html><title>News</title><h1>Issue %s</h1><a href=/help target=_blank>Help</a>", r.PathValue("n"))
		for i := range 100 {
			fmt.Fprintf(w, "<p>Story %d of issue %s tells of the weather. <a href=/news/%[2]s-%[1]d>Story %[1]d</a>", i, r.PathValue("n"))
		}
	})
	s.site.HandleFunc("GET /broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	s.site.page("/help", "<h1>Help</h1>")
	s.site.page("/asks", `<button onclick="confirm('Delete it all?') && fetch('/signup', {method: 'POST'})">Tidy</button>`)
	s.share(s.openTab(s.site.url))
	s.ends(s.begin(api.RunRequest{Goal: signUpGoal, URL: s.site.url, Keep: "join"}, signUp, finish), api.Done, s.approving)
	return s
}

func (s *soak) news() api.RunRequest {
	return api.RunRequest{Goal: lookGoal, URL: fmt.Sprint(s.site.url, "/news/", s.made)}
}

func (s *soak) form() string {
	return s.begin(api.RunRequest{Goal: signUpGoal, URL: s.site.url}, signUp, finish)
}

func (s *soak) approving(api.Card) api.Answer {
	s.sent++
	return api.Approve
}

func (s *soak) stop(id string) {
	_, err := s.app.Stop(s.t.Context(), id)
	must(s.t, err)
}

// hangUp follows events as far as the first, and leaves.
func (s *soak) hangUp(id string) string {
	for _, err := range s.app.Events(s.t.Context(), id) {
		must(s.t, err)
		break
	}
	return id
}

func (s *soak) read() {
	s.last = s.ends(s.hangUp(s.begin(s.news(), click("Story 7"), finish)), api.Done, nil).ID
}

func (s *soak) send() { s.ends(s.hangUp(s.form()), api.Done, s.approving) }

func (s *soak) replay() {
	if run := s.ends(s.begin(api.RunRequest{Routine: &api.RoutineCall{Name: "join"}}), api.Done, s.approving); run.Metrics.ModelCalls != 0 {
		s.t.Fatalf("the routine needed the model: %s", told(run))
	}
}

// visit is an MCP client's session, which ends as leave sees fit.
func (s *soak) visit(status api.Status, leave func(*mcpClient)) {
	c := s.connect()
	c.call(open(s.site.url)).works("Full name")
	leave(c)
	_ = c.session.Close()
	for run, err := range s.app.Runs(s.t.Context()) {
		must(s.t, err)
		s.awaitRun(run.ID, status)
		break
	}
}

// round returns twenty runs, mixed as a user's day mixes them.
func (s *soak) round() []func() {
	return []func(){
		s.read, s.send, s.replay,
		func() { s.ends(s.form(), api.Denied, always(api.Deny)) },
		func() {
			s.visit(api.Done, func(c *mcpClient) {
				call := c.begin(signUp)
				s.answer(s.cardOf(call), s.approving(api.Card{}))
				call.reply().works()
				c.leave()
			})
		},
		func() { s.ends(s.begin(api.RunRequest{Goal: lookGoal, Follows: s.last}, finish), api.Done, nil) },
		func() { s.ends(s.begin(s.news(), "Sure! Let me help.", "Sure!", "Sure!"), api.Failed, nil) },
		func() { // stopped at its card
			s.ends(s.form(), api.Stopped, func(card api.Card) api.Answer {
				s.stop(card.RunID)
				return ""
			})
		},
		func() { s.ends(s.begin(s.news(), click("Help"), finish), api.Done, nil) }, // in a second tab
		s.replay,
		func() { // it ends at a dialog
			req := api.RunRequest{Goal: "Tidy up", URL: s.site.url + "/asks"}
			s.ends(s.begin(req, click("Tidy"), `{"tool":"dialog","args":{"accept":true}}`), api.Denied, always(api.Deny))
		},
		s.read,
		func() { // stopped while the model thinks
			id := s.begin(s.news())
			eventually(s.t, "the model thinks", s.mind.isStuck)
			s.stop(id)
			s.ends(id, api.Stopped, nil)
		},
		func() { // the client dies at its card
			s.visit(api.Done, func(c *mcpClient) {
				card := s.cardOf(c.begin(signUp))
				c.server.signal(syscall.SIGKILL)
				s.awaitWithdrawn(card)
			})
		},
		func() {
			req := api.RunRequest{Goal: lookGoal, URL: s.site.url + "/broken"}
			s.ends(s.begin(req, `{"tool":"finish","args":{"summary":"The site is down.","done":false}}`), api.Failed, nil)
		},
		s.send,
		func() {
			s.ends(s.begin(s.news(), askDay, finish), api.Done, func(card api.Card) api.Answer {
				s.run(0, "cards", "answer", card.ID, "Friday")
				return ""
			})
		},
		func() { // a follower of all runs that never reads
			ctx, hangUp := context.WithCancel(s.t.Context())
			defer hangUp()
			stream, err := s.app.Stream(ctx, http.MethodGet, "/v1/events", nil)
			must(s.t, err)
			defer stream.Close()
			s.read()
		},
		s.replay, s.read,
	}
}

// until makes whole rounds of runs, until there have been n, and returns the time that a run took.
func (s *soak) until(n int) time.Duration {
	began, before := time.Now(), s.made
	for s.made < n {
		for _, run := range s.round() {
			run()
			s.made++
		}
	}
	return time.Since(began) / time.Duration(max(1, s.made-before))
}

// grown names all that is larger than it was, by more than it wavers from one moment to the next.
func (v vitals) grown(was vitals) (names []string) {
	for name, over := range map[string]bool{
		"heap": v.heap > was.heap+1, "RSS": v.rss > was.rss*1.2, "goroutines": v.goroutines > was.goroutines+4,
		"file handles": v.handles > was.handles+4, "tabs": v.tabs > was.tabs, "child processes": v.processes > was.processes+3,
	} {
		if over {
			names = append(names, name)
		}
	}
	return names
}

// BenchmarkSoak fails if a backend holds more after all its runs than after the first fifth of them.
func BenchmarkSoak(b *testing.B) {
	runs := sized(b, "RUNS", 1000)
	b.Run("chromium", func(b *testing.B) { soakFor(b, "chromium", runs) })
	b.Run("firefox", func(b *testing.B) { soakFor(b, "firefox", runs/10) })
}

func soakFor(b *testing.B, browser string, runs int) {
	s := newSoak(b, browser)
	var warm, end vitals
	for fifth := 1; fifth <= 5; fifth++ {
		if due := max(runs*fifth/5, 20*min(fifth, 2)); s.made < due {
			each := s.until(due)
			if end = s.vitals(); fifth == 1 {
				warm = end
			}
			fmt.Printf("%s after %d runs: %s; %d ms a run\n", browser, s.made, end, each.Milliseconds())
		}
	}
	// What the last run held may still be on its way out.
	for limit := time.Now().Add(15 * time.Second); len(end.grown(warm)) > 0 && time.Now().Before(limit); time.Sleep(time.Second) {
		end = s.vitals()
	}
	if grown := end.grown(warm); len(grown) > 0 {
		b.Errorf("these have grown: %s\nfrom %s\nto   %s\n%s", strings.Join(grown, ", "), warm, end, s.goroutines())
	}
	s.site.wantForms(slices.Repeat([]string{signedUp}, s.sent)...)
	if listed := len(s.runs()); listed != s.made+1 {
		b.Errorf("%d runs are listed, of %d", listed, s.made+1)
	}
	s.wantSoundTrail()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(s.made), "runs")
	b.ReportMetric(end.heap-warm.heap, "MiB-heap-growth")
	b.ReportMetric(end.rss-warm.rss, "MiB-RSS-growth")
	b.ReportMetric(end.browser-warm.browser, "MiB-browser-growth")
}
