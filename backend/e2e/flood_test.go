//go:build linux

package e2e

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/client"
)

const (
	hello = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"rude","version":"1"}}}` + "\n"

	// What a backend may take on top of what it had, and how long it may keep others waiting, whatever a client does.
	mostFloodMiB   = 256
	slowestListing = time.Second
	slowestRun     = 10 * time.Second
	slowestRefusal = 2 * time.Second
)

func callLine(id int, tool, args string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`+"\n", id, tool, args)
}

// rawClient is an MCP client that keeps no manners.
type rawClient struct {
	io.WriteCloser
	replies *bufio.Reader
}

func (r *rig) connectRaw() (rawClient, error) {
	stream, err := r.app.MCP(r.t.Context(), client.MCPOptions{Sets: []string{"browse"}})
	if err != nil {
		return rawClient{}, err
	}
	time.AfterFunc(patience, func() { _ = stream.Close() })
	c := rawClient{stream, bufio.NewReader(stream)}
	c.say(hello)
	_, err = c.replies.ReadString('\n')
	return c, err
}

func (c rawClient) say(text string) bool {
	_, err := io.WriteString(c, text)
	return err == nil
}

func (c rawClient) hear() string {
	line, _ := c.replies.ReadString('\n')
	return line
}

// flood is a backend with a user who goes on working, while its MCP clients misbehave.
type flood struct {
	*rig
	site  *site
	calls int
	// slow stretches the bounds of time. It is how many seconds a run takes with no client, rounded up.
	slow time.Duration
}

func (f *flood) raw() rawClient {
	c, err := f.connectRaw()
	must(f.t, err)
	return c
}

func (f *flood) wantQuick(what string, since time.Time) int64 {
	if took := time.Since(since); took > f.slow*slowestRefusal {
		f.t.Errorf("%s took %s", what, took)
	}
	return time.Since(since).Milliseconds()
}

// pour sends a client's lines until the backend takes no more, or for some seconds. It returns how many went.
func pour(c rawClient, line func(n int) string) int64 {
	var sent atomic.Int64
	go func() {
		for c.say(line(int(sent.Load()) + 1)) {
			sent.Add(1)
		}
	}()
	time.Sleep(3 * time.Second)
	_ = c.Close()
	return sent.Load()
}

func (f *flood) neverReads() string {
	n := pour(f.raw(), func(id int) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/list"}`+"\n", id) })
	return fmt.Sprintf("%d requests went out", n)
}

func (f *flood) notifies() string {
	n := pour(f.raw(), func(int) string {
		return `{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":1,"progress":1}}` + "\n"
	})
	return fmt.Sprintf("%d notifications went out", n)
}

func (f *flood) drips() string {
	c := f.raw()
	defer c.Close()
	for _, char := range callLine(1, "list_tabs", "{}") {
		c.say(string(char))
		time.Sleep(25 * time.Millisecond)
	}
	if reply := c.hear(); !strings.Contains(reply, f.site.name) {
		f.t.Errorf("a call that came byte by byte gave %q", reply)
	}
	return "it was answered"
}

func (f *flood) callsAtOnce() string {
	c, began := f.raw(), time.Now()
	defer c.Close()
	go func() {
		for id := range f.calls {
			c.say(callLine(id+1, "snapshot", "{}"))
		}
	}()
	refused, first := 0, int64(0)
	for range f.calls {
		if reply := c.hear(); strings.Contains(reply, "busy: 32 calls") {
			if refused++; refused == 1 {
				first = f.wantQuick("the first refusal", began)
			}
		} else if !strings.Contains(reply, "Full name") {
			f.t.Fatalf("a call gave %q", reply)
		}
	}
	if c.say(callLine(f.calls+1, "snapshot", "{}")); refused == 0 || !strings.Contains(c.hear(), "Full name") {
		f.t.Errorf("%d calls were refused, and the session must work afterwards", refused)
	}
	return fmt.Sprintf("%d of %d were refused, the first after %d ms", refused, f.calls, first)
}

func (f *flood) hugeLines() string {
	c, huge := f.raw(), `{"find":"`+strings.Repeat("a", 15<<20)+`"}`
	defer c.Close()
	for id := range 4 {
		if c.say(callLine(id+1, "snapshot", huge)); !strings.Contains(c.hear(), "too-large: ") {
			f.t.Error("a call of 15 MiB was not refused")
		}
	}
	began := time.Now()
	go func() {
		for more := `{"method":"`; c.say(more); {
			more = huge[1<<20 : 2<<20]
		}
	}()
	if reply := c.hear(); !strings.Contains(reply, "too-large: ") || c.hear() != "" {
		f.t.Errorf("a line with no end gave %q, and must end the session", reply)
	}
	return fmt.Sprintf("a line with no end was refused after %d ms", f.wantQuick("the refusal", began))
}

func (f *flood) connections() string {
	taken, slowest := 0, int64(0)
	for range f.calls / 5 {
		began := time.Now()
		if c, err := f.connectRaw(); err == nil {
			defer c.Close()
			c.say(callLine(1, "list_tabs", "{}"))
			taken++
		} else if slowest = max(slowest, f.wantQuick("a refusal", began)); !api.HasCode(err, api.Busy) {
			f.t.Fatal(err)
		}
	}
	if f.run(1, "mcp").says("40 MCP clients"); taken > 40 {
		f.t.Errorf("%d clients were taken", taken)
	}
	return fmt.Sprintf("%d of %d were taken, and a refusal took at most %d ms", taken, f.calls/5, slowest)
}

// meanwhile has the user list runs and send forms for as long as a client misbehaves, and returns the longest that each took.
func (f *flood) meanwhile(misbehave func()) (listing, run time.Duration) {
	var (
		over  atomic.Bool
		users sync.WaitGroup
	)
	keep := func(slowest *time.Duration, do func()) {
		users.Go(func() {
			for first := true; first || !over.Load(); first = false {
				began := time.Now()
				do()
				*slowest = max(*slowest, time.Since(began))
				time.Sleep(50 * time.Millisecond)
			}
		})
	}
	keep(&listing, func() { f.get("/v1/runs?limit=20") })
	keep(&run, func() {
		s := newSite(f.t, "signup")
		f.ends(f.begin(api.RunRequest{Goal: signUpGoal, URL: s.url}, signUp, finish), api.Done, always(api.Approve))
		s.wantForms(signedUp)
	})
	defer users.Wait()
	defer over.Store(true)
	misbehave()
	over.Store(true)
	users.Wait()
	return listing, run
}

// BenchmarkHoldClients fails if a slow or flooding MCP client takes the backend's memory, is not refused quickly, or holds up the user.
func BenchmarkHoldClients(b *testing.B) {
	f := &flood{rig: newRig(b, "chromium"), site: newSite(b, "signup"), calls: max(500, sized(b, "CALLS", 5000))}
	f.share(f.openTab(f.site.url))
	f.meanwhile(func() {})
	before := f.vitals()
	listing, run := f.meanwhile(func() { time.Sleep(2 * time.Second) })
	f.slow = run/time.Second + 1
	fmt.Printf("no client: RSS %.0f MiB; slowest listing %d ms, slowest run %d ms\n", before.rss, listing.Milliseconds(), run.Milliseconds())
	for _, c := range []struct {
		name      string
		misbehave func() string
	}{
		{"never reads", f.neverReads},
		{"drips bytes", f.drips},
		{"floods notifications", f.notifies},
		{"floods calls", f.callsAtOnce},
		{"floods connections", f.connections},
		{"sends huge lines", f.hugeLines},
	} {
		var came string
		listing, run := f.meanwhile(func() { came = c.misbehave() })
		peak := procMiB(f.pid(), "status", "VmHWM:")
		fmt.Printf("%s: %s; peak RSS so far %.0f MiB; slowest listing %d ms, slowest run %d ms\n", c.name, came, peak, listing.Milliseconds(), run.Milliseconds())
		if peak > before.rss+mostFloodMiB || listing > f.slow*slowestListing || run > f.slow*slowestRun {
			b.Errorf("a client that %s is past the bounds of %d MiB more, %s and %s", c.name, mostFloodMiB, f.slow*slowestListing, f.slow*slowestRun)
		}
		eventually(b, "the clients' runs have ended", func() bool {
			return !slices.ContainsFunc(f.runs(), func(r api.Run) bool { return !r.Status.Ended() })
		})
	}
	after := f.vitals()
	if after.heap > before.heap+4 || after.goroutines > before.goroutines+20 || after.handles > before.handles+20 {
		b.Errorf("the backend went from %s\nto %s\n%s", before, after, f.goroutines())
	}
	f.wantSoundTrail()

	// Nor does a client that has stopped reading keep Errand from quitting.
	deaf := f.raw()
	defer deaf.Close()
	for id := range 300 {
		deaf.say(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/list"}`+"\n", id+1))
	}
	f.backend.signal(syscall.SIGTERM).exits(0)
	b.ReportMetric(0, "ns/op")
}
