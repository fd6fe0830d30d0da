package arm

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/site"
)

// The arm's part in the request guard: it carries requests to the context's Guard, and rulings back.

// stuckAfter is how long a call into the page may take before a held request is thought to be what it waits for.
const stuckAfter = 300 * time.Millisecond

func (a *Arm) guardOf(tabID int) traffic.Guard {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.guards[tabID]
}

func (a *Arm) hearRequests() {
	type event struct {
		traffic.Request
		ID    int64 `json:"id"`
		TabID int   `json:"tabId"`
		At    int64 `json:"at"`
	}
	link.On(a.link, "request", func(e event) {
		rule := func(r traffic.Ruling) <-chan bool {
			left := make(chan bool, 1)
			go func() {
				sent := true // for all that is known, if the link ends just then
				_ = a.call(context.Background(), callLimit, "request.rule", params{"id": e.ID, "ruling": r}, &sent)
				left <- sent
			}()
			return left
		}
		if g := a.guardOf(e.TabID); g != nil {
			g.Screen(e.Request, rule)
		} else {
			rule(traffic.Block)
		}
	})
	link.On(a.link, "tab.touched", func(e event) {
		if g := a.guardOf(e.TabID); g != nil {
			g.Touched(time.UnixMilli(e.At))
		}
	})
	link.On(a.link, "tab.unguarded", func(e event) {
		if g := a.guardOf(e.TabID); g != nil {
			g.Lost()
		}
	})
}

// guarding puts the tab under the context's Guard, and returns what the extension must know of that, or nil if there is none.
func (t *Tab) guarding(ctx context.Context) params {
	g := traffic.GuardOf(ctx)
	if g == nil {
		return nil
	}
	t.arm.mu.Lock()
	defer t.arm.mu.Unlock()
	t.arm.guards[t.ID] = g
	return params{"everything": g.Wary()}
}

// Guard puts the tab under the context's Guard ahead of its first step, so that the page's own polling is known by then.
func (t *Tab) Guard(ctx context.Context) error {
	if t.arm.guardOf(t.ID) == traffic.GuardOf(ctx) {
		return nil
	}
	if guarding := t.guarding(ctx); guarding != nil {
		return t.call(ctx, "tab.guard", guarding, nil)
	}
	return nil
}

// begin starts a step. f is the frame that gets input, or nil.
func (t *Tab) begin(ctx context.Context, f *page.Frame) error {
	guarding := t.guarding(ctx)
	if guarding != nil {
		traffic.GuardOf(ctx).Begin()
	}
	var openers []string
	for ; f != nil && guarding != nil; f = f.Parent {
		// The browser's rules take no IPv6 address.
		if u, err := url.Parse(site.Origin(f.URL)); err == nil && u.Host != "" && !strings.Contains(u.Hostname(), ":") {
			openers = append(openers, u.Hostname())
			guarding["openers"] = openers
		}
	}
	return t.call(ctx, "tab.begin", params{"guarding": guarding}, nil)
}

// serving runs a call into the page. A synchronous request stops the page until
// it is ruled on, so cards are raised meanwhile; the call then counts as interrupted.
func serving(ctx context.Context, call func() error) error {
	done := make(chan error, 1)
	go func() { done <- call() }()
	for served := false; ; {
		select {
		case err := <-done:
			if served && (err == nil || errors.Is(err, ErrHung)) {
				return errInterrupted
			}
			return err
		case <-time.After(stuckAfter):
			served = traffic.Serve(ctx) || served
		}
	}
}

// sockets says where WebSockets have been opened to. Times are Unix milliseconds.
type sockets struct {
	// Since is when the extension began to keep track.
	Since     float64            `json:"since"`
	Opened    map[string]float64 `json:"opened"`
	OfWorkers []string           `json:"ofWorkers"`
}

// Unguarded reports whether a frame, whose document loaded at loadedAt, could
// write to its site unseen: by a WebSocket, or because requests cannot be held.
func (t *Tab) Unguarded(ctx context.Context, f *page.Frame, loadedAt float64) (bool, error) {
	var s State
	if err := t.call(ctx, "tab.state", nil, &s); err != nil {
		return true, err
	}
	// A clock may be set back, and a page's is rounded.
	const slack = 1000
	origins := s.Sockets.OfWorkers
	for origin, at := range s.Sockets.Opened {
		if at+slack >= loadedAt {
			origins = append(origins, origin)
		}
	}
	toSite := func(origin string) bool { return site.Of(origin) == f.Site }
	return (t.arm.Kind() == "chromium" && !s.Attached) || loadedAt < s.Sockets.Since || slices.ContainsFunc(origins, toSite), nil
}
