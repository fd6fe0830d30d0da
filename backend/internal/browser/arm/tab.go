package arm

import (
	"context"
	"maps"
	"time"

	"errand/backend/internal/browser/page"
)

// Tab is a tab that one run holds. It is not for use by two goroutines at once.
type Tab struct {
	ID     int
	arm    *Arm
	ids    *page.IDs
	closed chan struct{}
	// Synthetic is set if the latest Step had to click by script, which a page can tell and ignore.
	Synthetic bool
	// viewed is the text of the document in the browser's own viewer, as last read.
	viewed *page.Document
	// atDialog is set if its latest State had one.
	atDialog bool
}

func (t *Tab) call(ctx context.Context, method string, p params, result any) error {
	return t.callWithin(ctx, callLimit, method, p, result)
}

func (t *Tab) callWithin(ctx context.Context, limit time.Duration, method string, p params, result any) error {
	all := params{"tabId": t.ID}
	maps.Copy(all, p)
	return t.arm.call(ctx, limit, method, all, result)
}

// in runs a primitive of the page script's, in the document that f showed when it was read.
func (t *Tab) in(ctx context.Context, f *page.Frame, op string, args params, result any) error {
	return t.inWithin(ctx, callLimit, f, op, args, result)
}

func (t *Tab) inWithin(ctx context.Context, limit time.Duration, f *page.Frame, op string, args params, result any) error {
	return t.arm.input.unlessDialog(ctx, t, func(ctx context.Context) error {
		return t.callWithin(ctx, limit, "page.call", params{"frameId": f.ID, "doc": f.Doc, "op": op, "args": args}, result)
	})
}

// Release lets go of the tab, and leaves it open.
func (t *Tab) Release(ctx context.Context) {
	// A browser that does not answer holds nothing worth waiting for.
	_ = t.callWithin(context.WithoutCancel(ctx), 2*time.Second, "tab.release", nil, nil)
	t.arm.input.keepDrawing(ctx, t, false)
	t.arm.mu.Lock()
	defer t.arm.mu.Unlock()
	close(t.arm.holds[t.ID])
	delete(t.arm.holds, t.ID)
	delete(t.arm.closed, t.ID)
	delete(t.arm.guards, t.ID)
}

// Gave reports whether a control of this tab ever had id.
func (t *Tab) Gave(id string) bool { return t.ids.Gave(id) }

// Close closes the tab. It must still be released.
func (t *Tab) Close(ctx context.Context) error {
	// Chromium waits for ever on a hung page while its debugger is attached. With that gone, what the page sends as it closes is barred.
	_ = t.callWithin(ctx, frameLimit, "tab.release", params{"abandoned": true}, nil)
	return t.call(ctx, "tabs.close", nil, nil)
}

// Focus brings the tab to the front of its window.
func (t *Tab) Focus(ctx context.Context) error { return t.call(ctx, "tabs.focus", nil, nil) }

// Travel goes "back" or "forward", or does a "reload", and waits for the page.
func (t *Tab) Travel(ctx context.Context, way string) (State, error) {
	return t.navigate(ctx, "tabs.travel", params{"way": way})
}

// Zoom sets the tab's zoom, where 1 is the page's own size.
func (t *Tab) Zoom(ctx context.Context, factor float64) error {
	return t.call(ctx, "tabs.zoom", params{"factor": factor}, nil)
}

// State is what is going on in a tab, and what has happened since the step began.
type State struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Loading bool   `json:"loading"`
	// Navigations counts those of the top frame. The last is Navigating until its
	// document is parsed, and Committed once that has replaced the old one.
	Navigations int    `json:"navigations"`
	Navigating  bool   `json:"navigating"`
	Committed   bool   `json:"committed"`
	LoadError   string `json:"loadError"`
	// Status is the HTTP status of the page, if it loaded during the step.
	Status int `json:"status"`
	// FailedWrite is the status and address of a write that was answered with an error.
	FailedWrite string `json:"failedWrite"`
	// Wrote is set if a write was answered.
	Wrote bool `json:"wrote"`
	// Opened are the tabs that the page opened.
	Opened []int `json:"opened"`
	// Downloads are those that the page began.
	Downloads []int `json:"downloads"`
	// Posted is set if the page is the answer to a form.
	Posted bool `json:"posted"`
	// Pending counts requests in flight. Writing is set if one is a write.
	Pending int     `json:"pending"`
	Writing bool    `json:"writing"`
	Dialog  *Dialog `json:"dialog"`

	Sockets sockets `json:"sockets"`

	Attached        bool   `json:"attached"`
	DebuggerProblem string `json:"debuggerProblem"`
}

// State returns the tab's state.
func (t *Tab) State(ctx context.Context) (State, error) { return t.stateWithin(ctx, 0) }

// stateWithin is State, but first gives a tab that is loading or fetching some time to finish.
func (t *Tab) stateWithin(ctx context.Context, wait time.Duration) (State, error) {
	var s State
	err := t.call(ctx, "tab.state", params{"waitMs": wait.Milliseconds()}, &s)
	if err == nil && s.Dialog == nil && (s.Committed || !s.Navigating) {
		s.Dialog = t.arm.input.unseenDialog(ctx, t)
	}
	if ctx.Err() == nil {
		t.atDialog = s.Dialog != nil
	}
	return s, err
}

// Hand tells the extension whether the user has the tab. It hides the secrets that they type meanwhile from later readings.
func (t *Tab) Hand(ctx context.Context, over bool) {
	_ = t.callWithin(ctx, frameLimit, "tab.hand", params{"over": over}, nil) // a tab that has gone fails the run's next step
}

// Arm returns the tab's browser.
func (t *Tab) Arm() *Arm { return t.arm }
