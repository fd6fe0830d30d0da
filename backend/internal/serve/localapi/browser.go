package localapi

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/system/site"
)

// listLimit bounds the wait for a browser's tabs.
const listLimit = 5 * time.Second

func (s *Server) browserRoutes() {
	route(s, "GET /ui/browser", "Describe the browser and its tabs", s.browser)
	route(s, "POST /ui/browser/open", "Open the browser for the user", s.openBrowser)
	s.shareRoutes()
	s.ownBrowserRoutes()
}

func (s *Server) browser(ctx context.Context, _ *nothing) (Browser, error) {
	b := Browser{Installed: []string{}, Profiles: []Profile{}}
	for _, kind := range launch.Kinds() {
		if _, err := launch.Find(kind, ""); err == nil {
			b.Installed = append(b.Installed, string(kind))
		}
	}
	var linked []profile.Linked
	if running := s.Browser.Running(); running != nil {
		b.Kind, b.Running, linked = running.Arm.Kind(), true, append(linked, *running)
	} else {
		kind, _, err := s.Browser.Choose(ctx)
		if b.Kind = string(kind); err != nil {
			b.Problem = api.AsError(err).Message
		}
	}
	for _, p := range s.Everyday.Profiles() {
		b.Profiles, linked = append(b.Profiles, profileView(p)), append(linked, p.Linked)
	}
	b.Tabs = s.tabs(ctx, linked)
	return b, nil
}

// tabs asks all browsers at once. One that hangs has no tabs, and keeps no other's from showing.
func (s *Server) tabs(ctx context.Context, linked []profile.Linked) []Tab {
	ctx, cancel := context.WithTimeout(ctx, listLimit)
	defer cancel()
	each := make([][]arm.TabInfo, len(linked))
	var asking sync.WaitGroup
	for i, in := range linked {
		asking.Go(func() { each[i], _ = in.Arm.Tabs(ctx) })
	}
	asking.Wait()
	all := []Tab{}
	for i, in := range linked {
		for _, t := range each[i] {
			tab := Tab{ID: t.ID, Title: t.Title, URL: t.URL, Site: site.Of(t.URL), Shared: s.Shares.Has(in, t.ID), usedAt: t.UsedAt}
			if !profile.Launched(in.ID) {
				tab.Profile = in.ID
			}
			all = append(all, tab)
		}
	}
	slices.SortStableFunc(all, func(x, y Tab) int { return cmp.Compare(y.usedAt, x.usedAt) })
	return all
}

// openBrowser is the user's own act, like typing in the address bar. No run is involved.
func (s *Server) openBrowser(ctx context.Context, req *withBody[OpenRequest]) (Opened, error) {
	var (
		address string
		err     error
	)
	if req.Body.Demo != "" {
		address, err = s.Demos.Address(ctx, req.Body.Demo)
	} else if req.Body.URL != "" {
		if address, err = site.Resolve(req.Body.URL, ""); err == nil && site.Of(address) == "" {
			err = api.Errorf(api.BadArgs, "Errand opens only http and https addresses.")
		}
	}
	if err != nil {
		return Opened{}, err
	}
	in, err := s.RunsIn(req.Body.Profile)
	if err != nil {
		return Opened{}, err
	}
	a, err := in.Arm(ctx)
	if err != nil {
		return Opened{}, err
	}
	tab, err := a.Open(ctx, true)
	if err != nil {
		return Opened{}, err
	}
	defer s.Changes.Beat()
	defer tab.Release(ctx)
	if address != "" {
		_, err = tab.Go(ctx, address)
	}
	return Opened{TabID: tab.ID}, err
}

// acceptArm turns a relay's request into a plain stream of the arm's messages.
func (s *Server) acceptArm(w http.ResponseWriter, r *http.Request) {
	token := r.URL.Query().Get("token")
	if token == "" && s.Everyday.Barred {
		writeError(w, api.Errorf(api.NoBrowser, "This Errand works in a throw-away browser alone."))
		return
	}
	call := upgrade(w, "errand-arm")
	if call == nil {
		return
	}
	if token == "" {
		s.Everyday.Admit(call)
	} else {
		s.Switchboard.Put(token, call)
	}
}
