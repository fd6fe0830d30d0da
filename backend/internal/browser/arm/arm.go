// Package arm drives one browser through the extension: its tabs, reading a
// page, input, and waiting for the page to settle. It holds no policy, and
// only a tool's Perform may call what changes a page.
package arm

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/document"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/marionette"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/site"
)

// callLimit bounds one call to the browser. A page that takes longer has hung.
const callLimit = 12 * time.Second

// ErrTabGone is in the chain of the error for a tab that was closed.
var ErrTabGone = errors.New("the tab was closed")

// errPageLeft is in the chain of the error for a document that went away under a call.
var errPageLeft = errors.New("the page left")

// Arm is the extension in one running browser.
type Arm struct {
	*browser
	// store is the loan's container that it keeps to. If it is empty, the Arm keeps out of them all.
	store string
	done  <-chan struct{}
	// ids outlast a hold, because an id is never given twice in a tab. mu guards them.
	ids map[int]*page.IDs
	// left are the tabs that ended runs have left open, oldest first. One that is held again is none of them. mu guards them.
	left []leftover
}

// browser is what the Arms of one browser share.
type browser struct {
	link      *link.Link
	input     input
	documents document.Reader

	mu sync.Mutex
	// holds has a channel for each held tab, closed at its release.
	holds map[int]chan struct{}
	// closed has one too, closed when the tab is.
	closed map[int]chan struct{}
	// guards rule on the requests of the held tabs that a run has acted in.
	guards map[int]traffic.Guard
	// spells are the latest times at which it gave input.
	spells []*spell
}

// New returns the Arm behind a link. session gives Firefox trusted input, and may be nil.
func New(l *link.Link, session *marionette.Session) *Arm {
	a := &Arm{done: l.Done(), ids: map[int]*page.IDs{}}
	a.browser = &browser{link: l, holds: map[int]chan struct{}{}, closed: map[int]chan struct{}{}, guards: map[int]traffic.Guard{}, input: debuggerInput{}, documents: document.NewReader()}
	if l.Hello.Browser == "firefox" {
		a.input = &marionetteInput{session: session, handles: map[int]string{}}
	}
	a.hearRequests()
	a.hearClosings()
	return a
}

// Kind returns "chromium" or "firefox".
func (a *Arm) Kind() string { return a.link.Hello.Browser }

// Closed reports whether the browser has gone.
func (a *Arm) Closed() bool {
	select {
	case <-a.done:
		return true
	default:
		return false
	}
}

type params = map[string]any

// call runs a method of the extension's, and turns its failures into sentences.
func (a *Arm) call(ctx context.Context, limit time.Duration, method string, p params, result any) error {
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := a.link.Call(bounded, method, p, result)
	failure, failed := errors.AsType[*link.Failure](err)
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case errors.Is(err, link.ErrClosed):
		return api.Errorf(api.NoBrowser, "The browser closed during the run, or its extension was switched off. Run the goal again.")
	case errors.Is(err, context.DeadlineExceeded):
		return errHung()
	case failed:
		return explain(failure)
	}
	return err
}

// ErrHung is in the chain of the error for a page that does not answer.
var ErrHung = errors.New("the page has hung")

func errHung() error {
	return caused{api.Errorf(api.Timeout, "The page does not answer. Wait and try again, or open it anew. If it shows a dialog, the user has to close that."), ErrHung}
}

// caused is an *api.Error that can also be told by a sentinel.
type caused struct {
	error
	cause error
}

func (c caused) Unwrap() []error { return []error{c.error, c.cause} }

func explain(f *link.Failure) error {
	switch f.Code {
	case "tab-gone":
		return caused{api.Errorf(api.NotFound, "The tab was closed. Open the page again, and run the goal again."), ErrTabGone}
	case "other-store":
		return caused{api.Errorf(api.NotFound, "That tab is on the other side of a loan's fence. Use another tab."), ErrTabGone}
	case "page-left":
		return caused{api.Errorf(api.Stale, "The page changed just then. Take a snapshot."), errPageLeft}
	case "unreadable":
		return caused{api.Errorf(api.NotFound, "The tab shows no web page that can be read. Open one with open_url."), errPageLeft}
	case "stale":
		return api.Errorf(api.Stale, "That control is no longer on the page. Take a snapshot.")
	case "covered":
		return api.Errorf(api.Covered, "The control is covered by %s. Close that first.", cmp.Or(quoteIfAny(f.Message), "something with no text"))
	case "dialog-open":
		return errDialog(nil)
	case "too-large":
		return api.Errorf(api.TooLarge, "The page is past what Errand reads: 200,000 elements, 8 million characters, 1,000 levels, or a document of 30 MiB. Open a smaller one.")
	case "bad-selector":
		return api.Errorf(api.BadArgs, "That is no CSS selector. Correct it, or use controlId or label.")
	case "wrong-origin":
		return api.Errorf(api.SecretMisuse, "The page is not of the saved login's origin, so nothing was filled in.")
	case "wrong-field":
		return api.Errorf(api.SecretMisuse, "The field is not of the kind that takes this part of a saved login, so it was not filled in.")
	case "no-picker":
		return api.Errorf(api.NotSet, "That control asked for no file. Name the page's upload field or button.")
	case "no-history":
		return api.Errorf(api.NotFound, "The tab's history has no page that way. Use open_url.")
	case "script":
		return errScript(f.Message)
	}
	if f.Message == "An unexpected error occurred" { // all that Firefox tells an extension of a failure of its own
		return api.Errorf(api.Internal, "The browser failed without saying why, as it does when one of its pages has crashed. Try again.")
	}
	return api.Errorf(api.Internal, "The browser reported: %s.", f.Message)
}

func quoteIfAny(s string) string {
	if s == "" {
		return ""
	}
	return page.Quote(s)
}

// TabInfo describes an open tab.
type TabInfo struct {
	ID     int     `json:"id"`
	URL    string  `json:"url"`
	Title  string  `json:"title"`
	Active bool    `json:"active"`
	UsedAt float64 `json:"usedAt"`
}

// allTabs lists every tab, the one used last first.
func (a *Arm) allTabs(ctx context.Context) ([]TabInfo, error) {
	var tabs []TabInfo
	if err := a.call(ctx, callLimit, "tabs.list", params{"store": a.store}, &tabs); err != nil {
		return nil, err
	}
	slices.SortStableFunc(tabs, func(x, y TabInfo) int { return cmp.Compare(y.UsedAt, x.UsedAt) })
	a.mu.Lock()
	defer a.mu.Unlock()
	for id := range a.ids {
		if a.holds[id] == nil && !slices.ContainsFunc(tabs, func(t TabInfo) bool { return t.ID == id }) {
			delete(a.ids, id)
		}
	}
	return tabs, nil
}

// Tabs lists the tabs that show a web page, the one used last first.
func (a *Arm) Tabs(ctx context.Context) ([]TabInfo, error) {
	tabs, err := a.allTabs(ctx)
	return slices.DeleteFunc(tabs, func(t TabInfo) bool { return site.Of(t.URL) == "" }), err
}

// Open holds a new, empty tab. The empty tab that a browser starts with counts as one.
func (a *Arm) Open(ctx context.Context, active bool) (*Tab, error) {
	tabs, err := a.allTabs(ctx)
	if err != nil {
		return nil, err
	}
	if len(tabs) == 1 && tabs[0].URL == "about:blank" {
		if t, err := a.Hold(ctx, tabs[0].ID); err == nil {
			return t, nil
		}
	}
	return a.open(ctx, active)
}

// OpenAnother holds a new, empty tab in the background, which can be closed without the browser going with it.
func (a *Arm) OpenAnother(ctx context.Context) (*Tab, error) { return a.open(ctx, false) }

func (a *Arm) open(ctx context.Context, active bool) (*Tab, error) {
	var opened TabInfo
	if err := a.call(ctx, callLimit, "tabs.open", params{"active": active, "store": a.store}, &opened); err != nil {
		return nil, err
	}
	return a.Hold(ctx, opened.ID)
}

// Hold takes a tab for one run, until Release. It fails with api.Busy if another has it.
func (a *Arm) Hold(ctx context.Context, id int) (*Tab, error) {
	a.mu.Lock()
	if a.holds[id] != nil {
		a.mu.Unlock()
		return nil, api.Errorf(api.Busy, "Another run is working in that tab. Wait for it, or use another tab.")
	}
	a.holds[id], a.closed[id] = make(chan struct{}), make(chan struct{})
	a.left = slices.DeleteFunc(a.left, func(l leftover) bool { return l.ID == id })
	if a.ids[id] == nil {
		a.ids[id] = &page.IDs{}
	}
	t := &Tab{ID: id, arm: a, ids: a.ids[id], closed: a.closed[id]}
	a.mu.Unlock()
	if err := t.call(ctx, "tab.hold", params{"store": a.store}, nil); err != nil {
		t.Release(ctx)
		return nil, err
	}
	a.input.keepDrawing(ctx, t, true)
	return t, nil
}

// HoldWhenFree is Hold, but waits for a tab that another run has.
func (a *Arm) HoldWhenFree(ctx context.Context, id int) (*Tab, error) {
	for {
		t, err := a.Hold(ctx, id)
		if !api.HasCode(err, api.Busy) {
			return t, err
		}
		a.mu.Lock()
		released := a.holds[id]
		a.mu.Unlock()
		if released != nil {
			select {
			case <-released:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}
}

// Link returns the link to the browser, for the packages that speak to its arm by themselves.
func (a *Arm) Link() *link.Link { return a.link }
