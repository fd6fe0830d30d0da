//go:build linux

package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"errand/backend/api"
)

// havoc kills what one lasting backend has started, in the middle of its runs.
type havoc struct {
	*rig
	dice *rand.Rand
	// span is how long a run takes that is left alone.
	span           time.Duration
	kills, endings map[string]int
}

// trial is one run of the office's errand, and what its user has approved.
type trial struct {
	*office
	// refuses is set if the user denies the last send.
	refuses  bool
	mu       sync.Mutex
	approved []string
	unasked  []string
	// recent are those approved since the latest interruption. The user looks on the site for these with no word on the card.
	recent []string
}

func newTrial(t testing.TB, refuses bool) *trial {
	tr := &trial{office: newOffice(t), refuses: refuses}
	tr.arrives.Store(new(func() {
		tr.mu.Lock()
		for _, sent := range tr.sends() {
			if !slices.Contains(tr.approved, sent) {
				tr.unasked = append(tr.unasked, sent)
			}
		}
		tr.mu.Unlock()
		time.Sleep(60 * time.Millisecond) // a site takes its time, and a kill may fall into that
	}))
	return tr
}

// calls are those of a model that forgets all at each interruption, tries every send again, and gives up only when its word that it is done is refused.
func (tr *trial) calls() []string {
	return []string{
		open(tr.url), officeCalls[0], officeCalls[1], open(tr.url + "/badge"), officeCalls[2], officeCalls[3],
		open(tr.url + "/passes"), officeCalls[5], finish,
		`{"tool":"finish","args":{"summary":"I cannot show that all was sent.","done":false}}`,
	}
}

// decide approves a send unless its card says that it is a repeat.
func (tr *trial) decide(card api.Card) api.Answer {
	time.Sleep(100 * time.Millisecond) // as does a user
	i := slices.IndexFunc([]string{"Sam Lee", "Onward", "3"}, func(text string) bool {
		return slices.ContainsFunc(card.Fields, func(v api.Value) bool { return v.Text == text })
	})
	tr.mu.Lock()
	defer tr.mu.Unlock()
	switch {
	case card.Repeats != nil, i >= 0 && slices.Contains(tr.recent, officeSends[i]) && slices.Contains(tr.sends(), officeSends[i]):
		return api.Skip
	case i < 0, i == 2 && tr.refuses:
		return api.Deny
	}
	tr.approved, tr.recent = append(tr.approved, officeSends[i]), append(tr.recent, officeSends[i])
	return api.Approve
}

// causes are the words by which a run may tell of a kill.
var causes = []string{
	"I cannot show that all was sent", "one of its pages has crashed", "The browser closed", "did not start with Errand's extension",
	"stopped before it had answered (signal: killed", "could not load model.gguf (signal: killed", "The tab was closed",
}

// untrue says what is wrong with a run's ending, in the light of what the site has received.
func (tr *trial) untrue(run api.Run) string {
	got := tr.sends()
	confirmed := len(slices.DeleteFunc(slices.Clone(run.Sends), func(c api.Commit) bool { return !c.Confirmed }))
	tr.mu.Lock()
	defer tr.mu.Unlock()
	switch {
	case len(tr.unasked) > 0:
		return fmt.Sprintf("%q came without approval", tr.unasked)
	case len(slices.Compact(slices.Sorted(slices.Values(got)))) < len(got):
		return "something was sent twice"
	case len(got) > len(run.Sends):
		return "the run does not know of all that it sent"
	case len(got) < confirmed:
		return "the run calls something sent that never came"
	case confirmed < len(run.Sends) && !strings.Contains(run.Summary, "may have gone through"):
		return "the run does not tell of a send in doubt"
	case run.Status == api.Done && len(run.Sends) < len(officeSends):
		return "the run says done, and is not"
	case run.Status == api.Denied && !tr.refuses, run.Status == api.Stopped:
		return "the user did no such thing"
	case run.Status != api.Done && run.Status != api.Denied && !slices.ContainsFunc(causes, func(cause string) bool { return strings.Contains(run.Summary, cause) }):
		return "the run does not say what became of it"
	case run.Status == api.Interrupted && !run.Resumable:
		return "the run cannot be resumed"
	}
	return ""
}

// strike kills a process that plays a part, at a random moment before over is closed, and returns its command line.
func (h *havoc) strike(part string, over <-chan struct{}) (hit func() string) {
	after, pick, line := time.Duration(h.dice.Int64N(int64(h.span))), h.dice.Int(), make(chan string, 1)
	go func() {
		defer close(line)
		for ; ; after = 5 * time.Millisecond {
			select {
			case <-over:
				return
			case <-time.After(after):
			}
			if part == partModel && pick%4 > 0 && !h.mind.thinks.Load() { // a real one thinks most of the time
				continue
			}
			victims := slices.DeleteFunc(offspring(h.pid()), func(d descendant) bool { return d.part != part })
			if len(victims) > 0 && part != partPage { // nothing tells which of those has the run's tab
				victims = victims[pick%len(victims):][:1]
			}
			if victims = slices.DeleteFunc(victims, func(d descendant) bool { return syscall.Kill(d.pid, syscall.SIGKILL) != nil }); len(victims) > 0 {
				line <- victims[0].line
				return
			}
		}
	}()
	return func() string { return <-line }
}

// try makes one run, with a kill in each stretch of it for as long as parts last.
func (h *havoc) try(tr *trial, parts ...string) (run api.Run) {
	id := h.begin(api.RunRequest{Goal: officeGoal, URL: tr.url}, tr.calls()...)
	for stretch := 0; ; stretch++ {
		over, hit := make(chan struct{}), func() string { return "" }
		if stretch < len(parts) {
			hit = h.strike(parts[stretch], over)
		}
		tr.recent = nil
		began := time.Now()
		run = h.attend(id, tr.decide)
		close(over)
		victim := hit()
		if victim != "" {
			h.kills[parts[stretch]]++
		} else if run.Status == api.Done && stretch == 0 {
			h.span = time.Since(began)
		}
		if testing.Verbose() {
			fmt.Printf("killed %.70q; %s: %s\n", victim, run.Status, run.Summary)
		}
		if wrong := tr.untrue(run); wrong != "" {
			h.t.Fatalf("%s, after a kill of %.200q.\nThe site received %q.\n%s", wrong, victim, tr.sends(), told(run))
		}
		if cards := h.waitingCards(); len(cards) > 0 {
			h.t.Fatalf("a card has outlasted its run: %+v", cards)
		}
		if run.Status != api.Interrupted {
			return run
		} else if stretch > len(parts) {
			h.t.Fatalf("the run is interrupted with no kill: %s", told(run))
		}
		h.mind.will(tr.calls()...)
		_, err := h.app.Resume(h.t.Context(), id, api.ResumeRequest{})
		must(h.t, err)
	}
}

// calm makes a run with no kill, which must be done.
func (h *havoc) calm() {
	tr := newTrial(h.t, false)
	if run := h.try(tr); run.Status != api.Done {
		h.t.Fatalf("a run that was left alone is not done: %s", told(run))
	}
	tr.wantSends(h.t, officeSends...)
}

func (h *havoc) killed() (n int) {
	for _, kills := range h.kills {
		n += kills
	}
	return n
}

// BenchmarkHoldKills fails if a kill makes Errand send twice or unasked, say what is not so, hang, leave a process or need a restart.
func BenchmarkHoldKills(b *testing.B) {
	kills, seed := sized(b, "KILLS", 30), sized(b, "SEED", 1)
	b.Run("chromium", func(b *testing.B) { wreak(b, "chromium", kills, seed) })
	b.Run("firefox", func(b *testing.B) { wreak(b, "firefox", max(1, kills/6), seed) })
}

func wreak(b *testing.B, browser string, kills, seed int) {
	h := &havoc{rig: newRig(b, browser), dice: rand.New(rand.NewPCG(uint64(seed), 11)), kills: map[string]int{}, endings: map[string]int{}}
	h.mind.pause, h.mind.dogged = 40*time.Millisecond, true
	h.calm()
	h.calm() // with the browser up
	before := h.vitals()
	parts := []string{partPage, partBrowser, partModel, partRelay, partOfBrowser}
	for h.killed() < kills {
		slices.SortStableFunc(parts, func(x, y string) int { return h.kills[x] - h.kills[y] })
		run := h.try(newTrial(b, h.dice.IntN(4) == 0), parts[:min(3, kills-h.killed())]...)
		h.endings[string(run.Status)]++
	}
	h.calm()
	h.wantSoundTrail()

	var strays map[int]string
	if !soon(func() bool {
		strays = h.processes()
		delete(strays, h.pid())
		for _, d := range offspring(h.pid()) {
			delete(strays, d.pid)
		}
		maps.DeleteFunc(strays, func(_ int, line string) bool { return strings.Contains(line, "crash") }) // a browser's crash handler leaves its parent on purpose
		return len(strays) == 0
	}) {
		b.Errorf("these have outlived what started them: %v", strays)
	}
	after := h.vitals()
	if after.goroutines > before.goroutines+4 || after.handles > before.handles+4 {
		b.Errorf("the backend went from %s\nto %s\n%s", before, after, h.goroutines())
	}
	h.backend.signal(syscall.SIGTERM).exits(0)
	h.awaitNoProcess()
	fmt.Printf("%s, seed %d: killed %v; the runs ended %v\n", browser, seed, h.kills, h.endings)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(h.killed()), "kills")
}
