package web

import (
	"context"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
)

// spot is where a Session is at work. Unlike the rest of a Session, it is read from other goroutines.
type spot struct {
	tab     *arm.Tab
	control *page.Control
}

// pointAt makes c the control in use.
func (s *Session) pointAt(t *tab, c *page.Control) { s.spot.Store(&spot{t.Tab, c}) }

// followTab moves the spot to the current tab.
func (s *Session) followTab() {
	if t := s.current(); t == nil {
		s.spot.Store(nil)
	} else if at := s.spot.Load(); at == nil || at.tab != t.Tab {
		s.pointAt(t, nil)
	}
}

// Glance pictures the tab that the Session works in. It may be called during a call.
func (s *Session) Glance(ctx context.Context) (arm.Glance, error) {
	at := s.spot.Load()
	if at == nil {
		return arm.Glance{}, api.Errorf(api.NotFound, "The run has no page open.")
	}
	return at.tab.Glance(ctx, at.control)
}

// Raise brings that tab before the user, if there is one. It may be called during a call.
func (s *Session) Raise(ctx context.Context) {
	if at := s.spot.Load(); at != nil {
		_ = at.tab.Raise(ctx) // a tab that has gone fails the run's next step
	}
}

// Forget drops the readings that were kept for reuse, since the user may have changed the pages.
func (s *Session) Forget() {
	for _, t := range s.tabs {
		t.fresh, t.reusable = nil, false
	}
}
