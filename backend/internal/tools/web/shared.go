package web

import (
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/shares"
	"errand/backend/internal/system/site"
)

// A Session that is limited to shared tabs.

const askToShare = "Ask the user to share one, from Chat in Errand or from the extension's button."

// shareOf returns the share of a tab. With no id, it is the current tab's, or else the newest.
func (s *Session) shareOf(ctx context.Context, id int) (shares.Share, error) {
	if t := s.current(); t != nil && t.stillShared("") == nil && (id == 0 || id == t.ID) {
		return *t.share, nil
	}
	all := s.Shared(ctx)
	if i := slices.IndexFunc(all, func(share shares.Share) bool { return id == 0 || share.TabID == id }); i >= 0 {
		return all[i], nil
	}
	if id != 0 {
		return shares.Share{}, api.Errorf(api.NotShared, "Tab %d is not shared, or is no longer. Use list_tabs to see those that are.", id)
	}
	return shares.Share{}, api.Errorf(api.NotShared, "No tab is shared. "+askToShare)
}

func (s *Session) sharedTab(ctx context.Context, id int) (*tab, error) {
	// A call meant for a tab that has just been cut off must not land in another.
	current := s.current()
	if last := s.resting; last != nil {
		if s.resting = nil; id == 0 {
			id = last.TabID
		}
	}
	for _, t := range slices.Clone(s.tabs) {
		if err := t.stillShared(""); err != nil {
			s.drop(ctx, t)
			again := func(share shares.Share) bool { return share.TabID == t.ID }
			if t == current && id == 0 && !slices.ContainsFunc(s.Shared(ctx), again) {
				return nil, err
			}
		}
	}
	share, err := s.shareOf(ctx, id)
	if err != nil {
		return nil, err
	}
	if t := s.turnTo(share.TabID); t != nil {
		return t, nil
	}
	held, err := share.Arm.Hold(ctx, share.TabID)
	if err != nil {
		return nil, err
	}
	t := s.adopt(held, false)
	t.share = &share
	return t, nil
}

// stillShared fails if the tab's share has ended, or if address, when known, is off its site.
func (t *tab) stillShared(address string) error {
	if t.share == nil {
		return nil
	}
	select {
	case <-t.share.Ended:
	default:
		if address == "" || site.Of(address) == t.share.Site {
			return nil
		}
	}
	return api.Errorf(api.NotShared, "The tab is no longer shared: the user stopped sharing it, or it closed or left %s. "+askToShare, t.share.Site)
}

// Cut returns a channel that is closed when the current tab's share ends. It is nil where there is none.
func (s *Session) Cut() <-chan struct{} {
	if t := s.current(); t != nil && t.share != nil {
		return t.share.Ended
	}
	return nil
}

// WatchShare returns a check, which fails if the share of the tab that is then
// the current one has ended in the meantime.
func (s *Session) WatchShare() func(context.Context) error {
	lost := s.current()
	if lost != nil && lost.stillShared("") == nil {
		lost = nil
	}
	return func(ctx context.Context) error {
		t := s.current()
		if t == nil || t == lost || t.share == nil {
			return nil
		}
		s.Shared(ctx) // asks where the tab is, as the news of a move may be on its way still
		return t.stillShared("")
	}
}

func (s *Session) sharedTabs(ctx context.Context) ([]arm.TabInfo, error) {
	var shared []arm.TabInfo
	for _, share := range s.Shared(ctx) {
		tabs, err := share.Arm.Tabs(ctx)
		if err != nil {
			return nil, err
		}
		shared = append(shared, slices.DeleteFunc(tabs, func(t arm.TabInfo) bool { return t.ID != share.TabID || site.Of(t.URL) != share.Site })...)
	}
	return shared, nil
}

// Rest lets go of the shared tabs, so that the user's own runs can have them.
// The next call takes its tab again, as long as that is still shared.
func (s *Session) Rest(ctx context.Context) {
	if t := s.current(); t != nil && t.AtDialog() { // the client has yet to answer it
		return
	} else if t != nil {
		s.resting = t.share
	}
	s.End(ctx)
}

// SharedIn names the browser profile of the current tab if that is a shared one, and is else empty.
func (s *Session) SharedIn() string {
	if t := s.current(); t != nil && t.share != nil {
		return t.share.Profile
	}
	return ""
}
