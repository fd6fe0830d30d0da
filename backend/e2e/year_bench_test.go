//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/client"
	"errand/backend/internal/model/embed/embedtest"
)

const (
	// tenYears is the number of trail entries. There is a run to each ten of them, and a note to each hundred.
	tenYears = 1_000_000
	// promptly is the most milliseconds that a start or a request may take, as the median of timesAsked.
	promptly, timesAsked = 1000, 5
	// mostGrowth is how many more MiB a stream may take at its peak for ten times the data.
	mostGrowth = 16
)

// BenchmarkHeavyYear prints the figures of docs/holding-up.md, and fails if a target is missed.
func BenchmarkHeavyYear(b *testing.B) {
	tenth := newPast(b, tenYears/10)
	small := tenth.streams()
	must(b, os.RemoveAll(tenth.path("data")))

	p := newPast(b, tenYears)
	fmt.Println("\n| What | Median | Backend's CPU | Target |\n|---|---|---|---|")
	p.starting()
	p.reading()
	p.deleting()
	p.backend.signal(syscall.SIGTERM).exits(0)

	fmt.Println("\n| Command | Takes | Peak MiB of backend and client: at a tenth, in full | Target |\n|---|---|---|---|")
	for i, full := range p.streams() {
		peaks := fmt.Sprintf("%.0f and %.0f, %.0f and %.0f", small[i].backend, small[i].client, full.backend, full.client)
		met := max(full.backend-small[i].backend, full.client-small[i].client) <= mostGrowth
		row(b, "`"+full.command+"`", full.took.Round(time.Second).String(), peaks, fmt.Sprintf("%d MiB more", mostGrowth), met)
	}
}

// past is a user with a filled data folder. The type year in guard/trail/fill says what is in it.
type past struct {
	user
	b       *testing.B
	backend *job
}

func newPast(b *testing.B, entries int) *past {
	u, began := newUser(b).with("ERRAND_CACHE="+embedtest.Cache(b)), time.Now()
	u.startKeyring(u.startBus())
	u.fill(entries)
	syscall.Sync() // or the first write would wait for all of it
	info, err := os.Stat(u.path("data/errand.db"))
	must(b, err)
	fmt.Printf("\nFilled %d entries, %d MB, in %s.\n", entries, info.Size()/1e6, time.Since(began).Round(time.Second))
	return &past{user: u, b: b}
}

func (p *past) judge(what string, took []float64, cpu string) {
	row(p.b, what, spread(took, "ms"), cpu, "1 s", median(took) < promptly)
}

// starting leaves a backend running.
func (p *past) starting() {
	var cold, serving []float64
	others := len(p.processes())
	for range timesAsked {
		began := time.Now()
		p.run(0, "runs").says("newest 100")
		cold = append(cold, millis(time.Since(began)))
		eventually(p.b, "the command's backend has gone", func() bool { return len(p.processes()) == others })
		began = time.Now()
		p.backend = p.serve()
		serving = append(serving, millis(time.Since(began)))
		p.backend.signal(syscall.SIGTERM).exits(0)
	}
	p.judge("Start the backend", serving, "–")
	p.judge("`errand runs`, which starts its own", cold, "–")
	p.backend = p.serve()
}

// request makes one that is "METHOD PATH", perhaps with a body after it.
func (p *past) request(line string) string {
	parts := append(strings.SplitN(line, " ", 3), "")
	c, err := client.Dial(p.b.Context(), p.path("data"))
	must(p.b, err)
	defer c.Close()
	var in any
	if parts[2] != "" {
		in = json.RawMessage(parts[2])
	}
	var reply json.RawMessage
	if parts[0] == http.MethodDelete {
		err = c.Do(p.b.Context(), parts[0], parts[1], nil, nil)
	} else {
		err = c.Do(p.b.Context(), parts[0], parts[1], in, &reply)
	}
	if err != nil {
		p.b.Fatalf("%s: %v", line, err)
	}
	return string(reply)
}

// timed makes each request, whose reply must hold want, and returns their times and the backend's for one of them.
func (p *past) timed(want string, requests ...string) (took []float64, cpu string) {
	before := cpuSeconds(p.b, p.backend.cmd.Process.Pid)
	for _, request := range requests {
		began := time.Now()
		reply := p.request(request)
		if took = append(took, millis(time.Since(began))); !strings.Contains(reply, want) || want == "[]" && reply != want {
			p.b.Errorf("%s gave %.300s, want %s", request, reply, want)
		}
	}
	return took, fmt.Sprintf("%.0f ms", 1000*(cpuSeconds(p.b, p.backend.cmd.Process.Pid)-before)/float64(len(requests)))
}

func (p *past) latestRuns() (runs []api.Run) {
	must(p.b, json.Unmarshal([]byte(p.get("/v1/runs?limit=200")), &runs))
	return runs
}

// reading makes the requests of the tray and of each view that read what piles up.
func (p *past) reading() {
	run := p.latestRuns()[0].ID
	const chat, activity, none, noLines = "GET /ui/conversations?limit=40", "GET /ui/activity?limit=200", "[]", `"lines":[]`
	manyWords := url.QueryEscape("the and for ing ice der ter on to of in is at my zq")
	for _, c := range []struct{ what, request, want string }{
		{"Tray", "GET /ui/overview", `"cards":[]`},
		{"Waiting cards", "GET /v1/cards", none},
		{"Runs, the newest 1,000", "GET /v1/runs?limit=1000", run},
		{"Chat: the list", chat, `"runs":`},
		{"Chat: its oldest page", chat + "&before=40", "Zürich"},
		{"Chat: a conversation of 500 runs", "GET /ui/conversations/long", `"conversation":"long"`},
		{"Chat: a run's steps", "GET /v1/runs/" + run + "/events", `"result"`},
		{"Chat: a run's offers to remember", "GET /ui/runs/" + run + "/offers", ""},
		{"Chat: search for common words", chat + "&q=CAFE+grosse", `"runs":`},
		{"Chat: search for the oldest run", chat + "&q=arzipa+zurich", "marzipan"},
		{"Chat: search for two letters, in vain", chat + "&q=zq", none},
		{"Chat: search for 15 words, in vain", chat + "&q=" + manyWords, none},
		{"Today: runs", "GET /ui/today", `"ended":`},
		{"Today: 50 schedules", "GET /ui/schedules", `"last":`},
		{"Today: unseen changes", "GET /ui/today/unseen", `"changes":0`},
		{"Today: a schedule's history", "GET /ui/schedules/schedule7/history", `"schedule":"schedule7"`},
		{"Activity: the newest", activity + "&since=1", run},
		{"Activity: the oldest", activity + "&before=100", "Zürich"},
		{"Activity: one entry", "GET /ui/trail?limit=1&before=500000", `"seq":499999`},
		{"Activity: a run", activity + "&run=" + run, run},
		{"Activity: a kind", activity + "&kind=card", run},
		{"Activity: a site with half of all", activity + "&site=common.example", run},
		{"Activity: a site with one run", activity + "&site=rare.example", "Zürich"},
		{"Activity: a site and a kind, in vain", activity + "&site=common.example&kind=setting", noLines},
		{"Activity: all three", activity + "&site=common.example&kind=step&run=" + run, run},
		{"Activity: the picker of sites", "GET /ui/activity/sites", "rare.example"},
		{"Activity: the picker of kinds", "GET /ui/activity/kinds", "answer"},
		{"Activity: the picker of runs", "GET /ui/activity/runs", run},
		{"Activity: the runs of a site with one", "GET /ui/activity/runs?site=rare.example", "Zürich"},
		{"Activity: search for the oldest goal", "GET /ui/activity/runs?find=" + url.QueryEscape("ZÜRI"), "Zürich"},
		{"Activity: search a site's goals, in vain", "GET /ui/activity/runs?site=common.example&find=nowhere", none},
		{"Memory: its state", "GET /ui/memory", `"indexed":10000,"model":true`},
		{"Memory: the list", "GET /ui/notes?limit=50", `"pinned":true`},
		{"Memory: all notes", "GET /ui/notes", `"unused"`},
		{"Memory: search", `POST /ui/memory/search {"text":"the cheapest train to Malmö on Fri","limit":50}`, "Malmö"},
		{"Memory: recall for a goal", `POST /ui/memory/recall {"text":"book my dentist","site":"common.example","limit":5}`, "dentist"},
		{"Memory: count the runs of a note, 100", "GET /ui/notes/used/erasure", `"runs":100`},
		{"Memory: count the runs of a note, 54,000", "GET /ui/notes/pinned/erasure", `"runs":54000`},
		{"Routines: 100", "GET /ui/routines", "Order 99"},
		{"Routines: one's 100 files", "GET /ui/sheets?routine=Order+0", `"done":100`},
		{"Routines: a file's rows", "GET /ui/sheets/sheet3/rows", `"line":101`},
	} {
		took, cpu := p.timed(c.want, slices.Repeat([]string{c.request}, timesAsked)...)
		p.judge(c.what, took, cpu)
	}
}

// deleting gives no target to what erases many runs, as each of them waits for the disk.
func (p *past) deleting() {
	var runs, edits []string
	for i, run := range p.latestRuns()[:timesAsked] {
		runs, edits = append(runs, "DELETE /v1/runs/"+run.ID), append(edits, fmt.Sprintf(`PATCH /ui/notes/unused {"text":"The spare key is under pot %d"}`, i))
	}
	for _, c := range []struct {
		what     string
		requests []string
		target   bool
	}{
		{"Delete a run", runs, true},
		{"Edit a note", edits, true},
		{"Delete a note that no run holds", []string{"DELETE /ui/notes/unused"}, true},
		{"Delete a note that 100 runs hold", []string{"DELETE /ui/notes/used"}, false},
		{"Delete a file with 100 runs", []string{"DELETE /ui/sheets/sheet3"}, false},
	} {
		if took, cpu := p.timed("", c.requests...); c.target {
			p.judge(c.what, took, cpu)
		} else {
			row(p.b, c.what, spread(took, "ms"), cpu, "", true)
		}
	}
}

// stream is what a command took that reads everything. The peaks are in MiB.
type stream struct {
	command         string
	took            time.Duration
	backend, client float64
}

// streams runs each such command against a backend of its own.
func (p *past) streams() (all []stream) {
	for _, c := range []struct{ command, into, says string }{
		{"trail verify", "", "The trail is sound"},
		{"trail export", "FILE", ""},
		{"trail verify FILE", "", "The trail is sound"},
		{"backup ZIP", "", "Saved"},
		{"report", "", "sound, "},
		{"runs --json", "RUNS", ""},
	} {
		backend, cmd, began := p.serve(), p.command(program, strings.Fields(c.command)...), time.Now()
		if c.into != "" {
			file, err := os.Create(p.path(c.into))
			must(p.b, err)
			defer file.Close()
			cmd.Stdout = file
		}
		j, s := startJob(p.b, cmd), stream{command: c.command}
		// The figure that wait gives would count this process, from which the child was forked.
		for ; !j.ended(); time.Sleep(10 * time.Millisecond) {
			s.client = max(s.client, peakOf(j))
		}
		s.took, s.backend = time.Since(began), peakOf(backend)
		if j.exits(0).says(c.says); j.printed("Unkeyed") || s.client == 0 || s.backend == 0 {
			p.b.Errorf("want a keyed trail and both peaks, got %+v: %s", s, j)
		}
		backend.signal(syscall.SIGTERM).exits(0)
		all = append(all, s)
	}
	return all
}

// peakOf returns the most MiB that a job has had in memory, or 0 once it has ended.
func peakOf(j *job) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", j.cmd.Process.Pid))
	_, after, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, _ = fmt.Sscan(after, &kib)
	return kib / 1024
}
