// Package web holds the tools that read and operate pages. A tool here says
// what it would do and, when told to, does it. It knows nothing of grants or cards.
package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/browser/shares"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/space"
)

// Browser gives the arm of the browser that a run works in.
type Browser interface {
	Arm(ctx context.Context) (*arm.Arm, error)
}

// Config is what a Session works with.
type Config struct {
	Browser Browser
	// Shared, if set, limits the Session to the tabs that it lists. Browser is then never used.
	Shared func(context.Context) []shares.Share
	Space  space.Space
	// Engine returns the search engine of the settings.
	Engine func(context.Context) string
	// Selectors lets a control be named by a CSS selector, as an MCP client may.
	Selectors bool
	// CheckSelector, if set, may refuse one before the page sees it.
	CheckSelector func(selector string) error
}

// Session is one run's use of the browser. Its calls come one at a time.
type Session struct {
	Config
	// Logins is nil for a run that may use no saved login.
	Logins *Logins
	arm    *arm.Arm
	// tabs are those that the run holds. The last is the one that it works in.
	tabs []*tab
	// resting is the share that the run worked in when it last let go of its tabs.
	resting *shares.Share
	readings
	spot atomic.Pointer[spot]
}

// tab is a held tab, and what the proposer knows of it.
type tab struct {
	*arm.Tab
	// opened is set if the run opened the tab, and so may close it.
	opened bool
	// share is what lets a limited Session into the tab.
	share *shares.Share
	// kept is the download that was last put in the Space.
	kept int
	// hung is set when the page last failed to answer.
	hung bool
	// site is the one that the gate last let the run read in this tab.
	site string
	// seen is the page as the proposer was last told of it.
	seen *page.Page
	// veiled is a wall on a page that the proposer has not been told of, and peeked the latest reading of a page that the user has.
	veiled *page.Wall
	peeked *page.Page
	// fresh is a reading that the next Plan of the same call may use in place of its own.
	fresh *page.Page
	// reusable is set until an action has been prepared from seen.
	reusable bool
	// typed holds the controls that the run has put a value in, by id.
	typed map[string]bool
	// masked holds the fields that have been seen as password fields, by id.
	masked map[string]bool
	// unsent is what the run has put into fields since the page last sent anything on a press.
	// A wizard's last button sends those of its earlier steps too, and a secret's text cannot be read from another frame.
	unsent []entered
	// made is the new password that Errand has made for a form in the tab, or nil.
	made *made
	// checkSelector is the Session's.
	checkSelector func(string) error
}

// NewSession returns a Session that reaches for the browser when a tool first needs it.
func NewSession(c Config) *Session { return &Session{Config: c} }

// reach returns the arm. A run stays with the browser that it began in: after
// a restart, tab numbers mean other tabs.
func (s *Session) reach(ctx context.Context) (*arm.Arm, error) {
	if s.Shared != nil {
		share, err := s.shareOf(ctx, 0)
		return share.Arm, err
	}
	if s.arm != nil {
		return s.arm, nil
	}
	var err error
	s.arm, err = s.Browser.Arm(ctx)
	return s.arm, err
}

// Begin takes the tab that the run starts in, once no other run holds it, and returns its address.
func (s *Session) Begin(ctx context.Context, tabID int) (string, error) {
	if s.Shared != nil || len(s.tabs) > 0 { // a Session under way does not queue behind others
		t, err := s.tab(ctx, inTab{tabID})
		if err != nil {
			return "", err
		}
		state, err := t.State(ctx)
		return state.URL, err
	}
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

func newTab(held *arm.Tab, opened bool) *tab {
	return &tab{Tab: held, opened: opened, typed: map[string]bool{}, masked: map[string]bool{}}
}

func (s *Session) adopt(held *arm.Tab, opened bool) *tab {
	t := newTab(held, opened)
	t.checkSelector = s.CheckSelector
	s.tabs = append(s.tabs, t)
	s.followTab()
	return t
}

// aside opens a tab for one step, which the run does not go on in. done closes it.
func (s *Session) aside(ctx context.Context) (t *tab, done func(), err error) {
	a, err := s.reach(ctx)
	if err != nil {
		return nil, nil, err
	}
	held, err := a.OpenAnother(ctx)
	if err != nil {
		return nil, nil, err
	}
	return newTab(held, true), func() {
		_ = held.Close(context.WithoutCancel(ctx)) // the user may have closed it first
		held.Release(ctx)
	}, nil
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
	if s.Shared != nil {
		return s.sharedTab(ctx, in.TabID)
	}
	if in.TabID == 0 {
		if t := s.current(); t != nil {
			return t, nil
		}
		return nil, errNoPage()
	}
	if t := s.turnTo(in.TabID); t != nil {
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

// TabID turns to a tab, or with no id to the current one, and returns its id.
func (s *Session) TabID(ctx context.Context, id int) (int, error) {
	t, err := s.tab(ctx, inTab{id})
	if err != nil {
		return 0, err
	}
	return t.ID, nil
}

// turnTo makes a tab that the run holds the current one, and returns nil for any other.
func (s *Session) turnTo(id int) *tab {
	i := slices.IndexFunc(s.tabs, func(t *tab) bool { return t.ID == id })
	if i < 0 {
		return nil
	}
	t := s.tabs[i]
	s.tabs = append(slices.Delete(s.tabs, i, i+1), t)
	s.followTab()
	return t
}

// Recover forgets the tab, or the browser, that err says has gone, so that a
// Session which outlives its failures can go on.
func (s *Session) Recover(ctx context.Context, err error) {
	if api.HasCode(err, api.NoBrowser) {
		s.End(ctx)
		s.arm = nil
	} else if t := s.current(); t != nil && errors.Is(err, arm.ErrTabGone) {
		s.drop(ctx, t)
	}
}

func errNoPage() error {
	return api.Errorf(api.NotFound, "No page is open. Open one with open_url.")
}

// drop lets go of a tab.
func (s *Session) drop(ctx context.Context, t *tab) {
	t.Release(ctx)
	s.tabs = slices.DeleteFunc(s.tabs, func(o *tab) bool { return o == t })
	s.followTab()
}

// End lets go of every tab. Those that the run opened are closed, but for the one with its result.
func (s *Session) End(ctx context.Context) {
	ctx = context.WithoutCancel(ctx)
	for _, t := range s.tabs {
		if t.stillShared("") == nil {
			t.Dismiss(ctx)
		}
		switch {
		case !t.opened:
		case t == s.current():
			t.Leave(ctx)
			continue
		default:
			_ = t.Close(ctx) // the user may have closed it first
		}
		t.Release(ctx)
	}
	s.tabs = nil
	s.followTab()
}

// Page returns the current page as the proposer last saw it, or nil.
func (s *Session) Page() *page.Page {
	if t := s.current(); t != nil {
		return t.seen
	}
	return nil
}

// look reads the tab. What it returns may reach the proposer only if it is of t.site.
func (t *tab) look(ctx context.Context) (*page.Page, error) {
	if p := t.fresh; p != nil {
		t.fresh = nil
		return p, t.stillShared(p.URL)
	}
	p, err := t.Read(ctx)
	t.hung = t.hung && err != nil
	if api.HasCode(err, api.DialogOpen) {
		if state, _ := t.State(ctx); site.Of(state.URL) != t.site {
			err = api.Errorf(api.DialogOpen, foreignDialog)
		}
	}
	switch {
	case err != nil:
		return nil, cmp.Or(t.stillShared(""), err)
	case site.Of(p.URL) == "":
		return nil, errNoPage()
	}
	for _, c := range p.Controls {
		if c.Type == "password" {
			t.masked[c.ID] = true
		}
	}
	return p, t.stillShared(p.URL)
}
