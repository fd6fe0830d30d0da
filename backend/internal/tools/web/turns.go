package web

import (
	"context"

	"errand/backend/internal/browser/link"
)

// What the tools that take turns with the user need of a Session.

// Place is a tab that a Session holds.
type Place struct {
	Link *link.Link
	ID   int
	URL  string
	// SharedOn is the site of its share, and Unshared is closed when that ends. Neither is set in a throw-away browser.
	SharedOn string
	Unshared <-chan struct{}
}

// Here turns to a tab, or with no id to the current one. A Session that has
// none, and may use any, takes the one that was used last, or else an empty one.
func (s *Session) Here(ctx context.Context, id int) (Place, error) {
	a, err := s.reach(ctx)
	if err != nil {
		return Place{}, err
	}
	if s.Shared == nil && id == 0 && s.current() == nil {
		if tabs, _ := a.Tabs(ctx); len(tabs) > 0 { // a browser that fails to list them fails to open one too
			id = tabs[0].ID
		} else if held, err := a.Open(ctx, true); err == nil {
			s.adopt(held, true)
		}
	}
	t, err := s.tab(ctx, inTab{id})
	if err != nil {
		return Place{}, err
	}
	state, err := t.State(ctx)
	if err != nil {
		return Place{}, err
	}
	here := Place{Link: t.Link(), ID: t.ID, URL: state.URL}
	if t.share != nil {
		here.SharedOn, here.Unshared = t.share.Site, t.share.Ended
	}
	return here, t.stillShared(state.URL)
}

// Reachable fails unless there is a tab for the user to act in: a shared one, with this id if one is given, or a throw-away browser's.
func (s *Session) Reachable(ctx context.Context, id int) (err error) {
	if s.Shared != nil {
		_, err = s.shareOf(ctx, id)
	} else {
		_, err = s.reach(ctx)
	}
	return err
}
