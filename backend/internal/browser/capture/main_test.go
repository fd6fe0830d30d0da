package capture_test

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/capture"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/link/linktest"
	"errand/backend/internal/browser/profile"
)

// patience bounds every wait. It is reached only by a test that fails.
const patience = 60 * time.Second

var (
	exchange    linktest.Exchange
	switchboard link.Switchboard
	// browsers are started when a test first needs one.
	browsers = map[launch.Kind]*browser{}
)

func TestMain(m *testing.M) {
	exchange.Main(switchboard.Put, func() {
		m.Run()
		for _, b := range browsers {
			b.profile.Close()
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

type browser struct {
	profile.Linked
	profile *profile.Profile
	hub     capture.Hub
}

// inBoth runs a test in each browser, with every tab captured. Under -short only the main path runs, in Chromium.
func inBoth(t *testing.T, mainPath bool, test func(*testing.T, *browser)) {
	for _, kind := range launch.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			if testing.Short() && (!mainPath || kind == launch.Firefox) {
				t.Skip("it needs a browser")
			}
			if browsers[kind] == nil {
				browsers[kind] = start(t, kind, "")
			}
			browsers[kind].hub.Set(t.Context(), capture.AllTabs, capture.Everything())
			test(t, browsers[kind])
		})
	}
}

func start(t *testing.T, kind launch.Kind, program string) *browser {
	self, err := os.Executable()
	must(t, err)
	b := &browser{}
	b.hub.Set(t.Context(), capture.AllTabs, capture.Everything())
	b.profile = profile.New(profile.Config{
		Preferred: func(context.Context) launch.Kind { return kind }, Program: program, Headless: true,
		Relay: self, RelayEnv: exchange.RelayEnv, Switchboard: &switchboard, Changed: func() {}, OnLink: b.hub.Attach,
	})
	_, err = b.profile.Arm(t.Context())
	must(t, err)
	b.Linked = *b.profile.Running()
	return b
}

// tab is an open tab, and its reader.
type tab struct {
	capture.Tab
	t    *testing.T
	b    *browser
	id   int
	held *arm.Tab
}

// visit opens an address in a new tab, which is held, and closed when the test ends.
func (b *browser) visit(t *testing.T, address string) *tab {
	t.Helper()
	held, err := b.Arm.OpenAnother(t.Context())
	must(t, err)
	x := b.adopt(t, held.ID)
	x.held = held
	_, err = held.Go(t.Context(), address)
	must(t, err)
	return x
}

func (b *browser) adopt(t *testing.T, id int) *tab {
	x := &tab{Tab: b.hub.Tab(b.Arm, id), t: t, b: b, id: id}
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		x.release()
		must(t, b.Link.Call(ctx, "tabs.close", map[string]any{"tabId": id}, nil))
	})
	return x
}

func (x *tab) release() {
	if x.held != nil {
		x.held.Release(x.t.Context())
		x.held = nil
	}
}

func (x *tab) hold() *arm.Tab {
	x.t.Helper()
	if x.held == nil {
		var err error
		x.held, err = x.b.Arm.Hold(x.t.Context(), x.id)
		must(x.t, err)
	}
	return x.held
}

// eval returns the value of an expression in the page.
func (x *tab) eval(expression string) (value string) {
	x.t.Helper()
	raw, err := x.hold().Evaluate(x.t.Context(), "Promise.resolve("+expression+").then(String)")
	must(x.t, err)
	must(x.t, json.Unmarshal(raw, &value))
	return value
}

func (x *tab) read() capture.Records {
	x.t.Helper()
	r, err := x.Read(x.t.Context())
	must(x.t, err)
	return r
}

// request waits for a request to a path to be done, and to meet the conditions.
func (x *tab) request(path string, conditions ...func(capture.Request) bool) (found capture.Request) {
	x.t.Helper()
	if !eventually(func() bool {
		for _, r := range x.read().Requests {
			if strings.HasSuffix(r.URL, path) {
				found = r
			}
		}
		return found.ID != 0 && (found.Done || found.MIME == "text/event-stream") &&
			!slices.ContainsFunc(conditions, func(holds func(capture.Request) bool) bool { return !holds(found) })
	}) {
		for _, body := range []*capture.Body{&found.RequestBody, &found.ResponseBody} {
			body.Data = body.Data[:min(len(body.Data), 40)]
		}
		x.t.Fatalf("no such request to %s; the nearest is %+v", path, found)
	}
	return found
}

func replied(text string) func(capture.Request) bool {
	return func(r capture.Request) bool { return strings.Contains(string(r.ResponseBody.Data), text) }
}

func sent(text string) func(capture.Request) bool {
	return func(r capture.Request) bool { return strings.Contains(string(r.RequestBody.Data), text) }
}

// message waits for a message that holds a text.
func (x *tab) message(text string) capture.Message {
	x.t.Helper()
	var all []capture.Message
	at := -1
	if !eventually(func() bool {
		all = x.read().Messages
		at = slices.IndexFunc(all, func(m capture.Message) bool { return strings.Contains(m.Text, text) })
		return at >= 0
	}) {
		x.t.Fatalf("no message holds %q; the last are %+v", text, all[max(0, len(all)-10):])
	}
	return all[at]
}
