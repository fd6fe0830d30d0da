package localapi

import (
	"context"
	"io"
	"net/http"

	"errand/backend/api"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/system/site"
)

func (s *Server) browserRoutes() {
	route(s, "GET /ui/browser", "Describe the browser and its tabs", s.browser)
	route(s, "POST /ui/browser/open", "Open the browser for the user", s.openBrowser)
	s.shareRoutes()
}

func (s *Server) browser(ctx context.Context, _ *nothing) (Browser, error) {
	b := Browser{Installed: []string{}, Tabs: []Tab{}}
	for _, kind := range launch.Kinds() {
		if _, err := launch.Find(kind, ""); err == nil {
			b.Installed = append(b.Installed, string(kind))
		}
	}
	if running := s.Browser.Running(); running != nil {
		a := running.Arm
		if tabs, err := a.Tabs(ctx); err == nil {
			b.Kind, b.Running = a.Kind(), true
			for _, t := range tabs {
				b.Tabs = append(b.Tabs, Tab{ID: t.ID, Title: t.Title, URL: t.URL, Site: site.Of(t.URL)})
			}
			return b, nil
		}
	}
	kind, _, err := s.Browser.Choose(ctx)
	if b.Kind = string(kind); err != nil {
		b.Problem = api.AsError(err).Message
	}
	return b, nil
}

// openBrowser is the user's own act, like typing in the address bar. No run is involved.
func (s *Server) openBrowser(ctx context.Context, in *withBody[OpenRequest]) (Opened, error) {
	var (
		address string
		err     error
	)
	if in.Body.Demo != "" {
		address, err = s.Demos.Address(ctx, in.Body.Demo)
	} else if in.Body.URL != "" {
		if address, err = site.Resolve(in.Body.URL, ""); err == nil && site.Of(address) == "" {
			err = api.Errorf(api.BadArgs, "Errand opens only http and https addresses.")
		}
	}
	if err != nil {
		return Opened{}, err
	}
	a, err := s.Browser.Arm(ctx)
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
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		writeError(w, err)
		return
	}
	if _, err := io.WriteString(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: errand-arm\r\n\r\n"); err != nil {
		_ = conn.Close()
		return
	}
	s.Switchboard.Put(r.URL.Query().Get("token"), struct {
		io.Reader
		io.WriteCloser
	}{buffered, conn})
}
