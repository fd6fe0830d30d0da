// Package shares keeps the tabs that the user has shared with MCP clients. It
// says which they are and when each ends; the tools enforce it. No share
// outlives its browser's link, so none is stored.
package shares

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/system/site"
)

// askLimit bounds a question to a browser. It needs no page, so it is answered at once or never.
const askLimit = 5 * time.Second

// Share is one tab, shared for as long as it stays on Site.
type Share struct {
	Arm *arm.Arm
	// Profile is the name of the tab's browser profile.
	Profile string
	TabID   int
	Site    string
	// Ended is closed when the user stops sharing, the tab closes or leaves Site, or its browser goes.
	Ended <-chan struct{}
}

type entry struct {
	Share
	link  *link.Link
	ended chan struct{}
}

// Shares holds the shares of every profile.
type Shares struct {
	changed func()
	// telling keeps what the arms are told in the order in which it was decided. Take it before mu.
	telling sync.Mutex

	mu sync.Mutex
	// entries are oldest first.
	entries []*entry
}

// New returns Shares that call changed when one starts or ends.
func New(changed func()) *Shares { return &Shares{changed: changed} }

// place is where a tab is. A closed one has no URL.
type place struct {
	TabID int    `json:"tabId"`
	URL   string `json:"url,omitempty"`
}

// Start shares a tab on the site that it shows. A tab that is shared already stays so.
func (s *Shares) Start(ctx context.Context, in profile.Linked, tabID int) error {
	ctx, cancel := context.WithTimeout(ctx, askLimit)
	defer cancel()
	tabs, err := in.Arm.Tabs(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(tabs, func(t arm.TabInfo) bool { return t.ID == tabID })
	if i < 0 {
		return api.Errorf(api.NotFound, "That tab is closed, or shows no web page. Choose another.")
	}
	ended := make(chan struct{})
	e := &entry{Share{in.Arm, in.Name, tabID, site.Of(tabs[i].URL), ended}, in.Link, ended}
	link.On(in.Link, "tab.moved", func(p place) { s.moved(in.Link, p) })

	s.telling.Lock()
	defer s.telling.Unlock()
	if s.find(in.Link, tabID) != nil {
		return nil
	}
	// The arm may have yet to hear that an earlier share has ended, and capture must begin afresh.
	_ = in.Link.Call(ctx, "tab.unshare", place{TabID: tabID}, nil) // confirm finds a browser that does not answer
	s.mu.Lock()
	s.entries = append(s.entries, e)
	s.mu.Unlock()
	go s.follow(e) //nolint:gosec // a share outlives the request that made it
	if !s.confirm(ctx, e) {
		s.end(e)
		return api.Errorf(api.Stale, "The tab left %s just then, or its browser did not answer. Share it again.", e.Site)
	}
	s.changed()
	return nil
}

// confirm has the arm follow the tab, and reports whether the share still holds.
func (s *Shares) confirm(ctx context.Context, e *entry) bool {
	now := place{TabID: e.TabID}
	if s.find(e.link, e.TabID) != e {
		return false
	}
	// The arm fails only for a tab that has closed, which is a move to nowhere.
	err := e.link.Call(ctx, "tab.share", now, &now.URL)
	if _, closed := errors.AsType[*link.Failure](err); err != nil && !closed {
		return false
	}
	s.moved(e.link, now)
	return s.find(e.link, e.TabID) == e
}

// follow ends a share with its link, and tells the arm when it has ended otherwise.
func (s *Shares) follow(e *entry) {
	select {
	case <-e.link.Done():
		s.end(e)
	case <-e.ended:
		s.forget(context.Background(), e.link, e.TabID)
	}
}

func (s *Shares) forget(ctx context.Context, l *link.Link, tabID int) {
	ctx, cancel := context.WithTimeout(ctx, askLimit)
	defer cancel()
	s.telling.Lock()
	defer s.telling.Unlock()
	if s.find(l, tabID) == nil { // or it has been shared anew
		_ = l.Call(ctx, "tab.unshare", place{TabID: tabID}, nil) // an arm that has gone follows nothing
	}
}

func (s *Shares) moved(l *link.Link, to place) {
	if e := s.find(l, to.TabID); e != nil && site.Of(to.URL) != e.Site {
		s.end(e)
	}
}

// Stop ends a tab's share, if it has one.
func (s *Shares) Stop(ctx context.Context, in profile.Linked, tabID int) {
	if e := s.find(in.Link, tabID); e != nil {
		s.end(e)
		s.forget(ctx, in.Link, tabID)
	}
}

// Has reports whether a tab is shared, as far as its arm has told.
func (s *Shares) Has(in profile.Linked, tabID int) bool { return s.find(in.Link, tabID) != nil }

// Renamed gives the shares of a profile its new name.
func (s *Shares) Renamed(in profile.Linked) {
	s.telling.Lock()
	defer s.telling.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		if e.link == in.Link {
			e.Profile = in.Name
		}
	}
}

// List returns the shares, newest first. It asks each browser where its tab is,
// so no tab in the list had left its site when the call began. The share of a
// browser that does not answer is left out.
func (s *Shares) List(ctx context.Context) []Share {
	s.telling.Lock()
	defer s.telling.Unlock()
	s.mu.Lock()
	entries := slices.Clone(s.entries)
	s.mu.Unlock()
	var list []Share
	for _, e := range slices.Backward(entries) {
		asking, cancel := context.WithTimeout(ctx, askLimit)
		if s.confirm(asking, e) {
			list = append(list, e.Share)
		}
		cancel()
	}
	return list
}

func (s *Shares) find(l *link.Link, tabID int) *entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		if e.link == l && e.TabID == tabID {
			return e
		}
	}
	return nil
}

func (s *Shares) end(e *entry) {
	s.mu.Lock()
	i := slices.Index(s.entries, e)
	if i >= 0 {
		s.entries = slices.Delete(s.entries, i, i+1)
		close(e.ended)
	}
	s.mu.Unlock()
	if i >= 0 {
		s.changed()
	}
}

// SiteOf returns the site on which a tab is shared, as far as its arm has told, or "".
func (s *Shares) SiteOf(l *link.Link, tabID int) string {
	if e := s.find(l, tabID); e != nil {
		return e.Site
	}
	return ""
}
