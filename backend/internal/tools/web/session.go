// Package web holds the tools that read and operate pages. A tool here says
// what it would do and, when told to, does it. It knows nothing of grants or cards.
package web

import (
	"context"
	"errors"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/site"
)

// Browser gives the arm of the browser that a run works in.
type Browser interface {
	Arm(ctx context.Context) (*arm.Arm, error)
}

// Session is one run's use of the browser. Its calls come one at a time.
type Session struct {
	browser Browser
	arm     *arm.Arm
	// tabs are those that the run holds. The last is the one that it works in.
	tabs []*tab
	// readings are the latest pages shown to the proposer, for Evidence.
	readings []*page.Page
}

// tab is a held tab, and what the proposer knows of it.
type tab struct {
	*arm.Tab
	// opened is set if the run opened the tab, and so may close it.
	opened bool
	// site is the one that the gate last let the run read in this tab.
	site string
	// seen is the page as the proposer was last told of it.
	seen *page.Page
	// fresh is a reading that the next Plan of the same call may use in place of its own.
	fresh *page.Page
	// typed holds the controls that the run has put a value in, by id.
	typed map[string]bool
}

// NewSession returns a Session that reaches for the browser when a tool first needs it.
func NewSession(b Browser) *Session { return &Session{browser: b} }

// reach returns the arm. A run stays with the browser that it began in: after
// a restart, tab numbers mean other tabs.
func (s *Session) reach(ctx context.Context) (*arm.Arm, error) {
	if s.arm != nil {
		return s.arm, nil
	}
	var err error
	s.arm, err = s.browser.Arm(ctx)
	return s.arm, err
}

// Begin takes the tab that the run starts in, once no other run holds it, and returns its address.
func (s *Session) Begin(ctx context.Context, tabID int) (string, error) {
	a, err := s.reach(ctx)
	if err != nil {
		return "", err
	}
	held, err := a.HoldWhenFree(ctx, tabID)
	if err != nil {
		return "", err
	}
	state, err := s.adopt(held, false).State(ctx)
	return state.URL, err
}

func (s *Session) adopt(held *arm.Tab, opened bool) *tab {
	t := &tab{Tab: held, opened: opened, typed: map[string]bool{}}
	s.tabs = append(s.tabs, t)
	return t
}

func (s *Session) current() *tab {
	if len(s.tabs) == 0 {
		return nil
	}
	return s.tabs[len(s.tabs)-1]
}

// inTab is the argument that every browser tool takes.
type inTab struct {
	TabID int `json:"tabId"`
}

// tab returns the tab that a call names, or else the current one. The run goes on in it.
func (s *Session) tab(ctx context.Context, in inTab) (*tab, error) {
	if in.TabID == 0 {
		if t := s.current(); t != nil {
			return t, nil
		}
		return nil, errNoPage()
	}
	if i := slices.IndexFunc(s.tabs, func(t *tab) bool { return t.ID == in.TabID }); i >= 0 {
		t := s.tabs[i]
		s.tabs = append(slices.Delete(s.tabs, i, i+1), t)
		return t, nil
	}
	a, err := s.reach(ctx)
	if err != nil {
		return nil, err
	}
	held, err := a.Hold(ctx, in.TabID)
	if errors.Is(err, arm.ErrTabGone) {
		return nil, api.Errorf(api.NotFound, "There is no tab %d. Use list_tabs to see the open ones.", in.TabID)
	} else if err != nil {
		return nil, err
	}
	return s.adopt(held, false), nil
}

func errNoPage() error {
	return api.Errorf(api.NotFound, "No page is open. Open one with open_url.")
}

// drop lets go of a tab.
func (s *Session) drop(ctx context.Context, t *tab) {
	t.Release(ctx)
	s.tabs = slices.DeleteFunc(s.tabs, func(o *tab) bool { return o == t })
}

// End lets go of every tab. Those that the run opened are closed, but for the one with its result.
func (s *Session) End(ctx context.Context) {
	ctx = context.WithoutCancel(ctx)
	for _, t := range s.tabs {
		if t.opened && t != s.current() {
			_ = t.Close(ctx) // the user may have closed it first
		}
		t.Release(ctx)
	}
	s.tabs = nil
}

// Page returns the current page as the proposer last saw it, or nil.
func (s *Session) Page() *page.Page {
	if t := s.current(); t != nil {
		return t.seen
	}
	return nil
}

// show records that the proposer is told of p.
func (s *Session) show(t *tab, p *page.Page) {
	const mostReadings = 12
	t.seen, t.site = p, p.Top.Site
	s.readings = append(s.readings[max(0, len(s.readings)-mostReadings+1):], p)
}

// Evidence returns where the run read a quote, if it did.
func (s *Session) Evidence(quote string) (*api.Evidence, bool) {
	for _, p := range slices.Backward(s.readings) {
		if p.Says(quote) {
			return &api.Evidence{Quote: quote, URL: p.URL}, true
		}
	}
	return nil, false
}

// look reads the tab. What it returns may reach the proposer only if it is of t.site.
func (t *tab) look(ctx context.Context) (*page.Page, error) {
	if p := t.fresh; p != nil {
		t.fresh = nil
		return p, nil
	}
	p, err := t.Read(ctx)
	if err == nil && site.Of(p.URL) == "" {
		return nil, errNoPage()
	}
	return p, err
}
