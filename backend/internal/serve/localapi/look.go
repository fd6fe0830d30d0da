package localapi

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"errand/backend/internal/store/settings"
)

// Look is what the window has to know before it draws anything.
type Look struct {
	ThemeChoice
	FirstRunStep
}

// ThemeChoice says which colours the window uses.
type ThemeChoice struct {
	Theme string `json:"theme" enum:"system,light,dark"`
}

// FirstRunStep is where the first run goes on. It is "done" once that was finished or skipped.
type FirstRunStep struct {
	FirstRun string `json:"firstRun" enum:"intro,model,browser,cards,extras,errand,done"`
}

func (s *Server) lookRoutes() {
	route(s, "GET /ui/look", "Get the theme and the step of the first run", func(ctx context.Context, _ *nothing) (Look, error) { return s.look(ctx) })
	command(s, "PUT /ui/theme", "Choose the theme", func(ctx context.Context, in *withBody[ThemeChoice]) error {
		return s.Settings.Update(ctx, func(all *settings.Settings) { all.Theme = in.Body.Theme })
	})
	command(s, "PUT /ui/first-run", "Keep the step of the first run", func(ctx context.Context, in *withBody[FirstRunStep]) error {
		return s.Settings.Update(ctx, func(all *settings.Settings) { all.FirstRun = in.Body.FirstRun })
	})
	s.routes.HandleFunc("GET /ui/look.js", s.lookScript)
}

func (s *Server) look(ctx context.Context) (Look, error) {
	all, err := s.Settings.Load(ctx)
	start := "intro"
	if s.About.Temporary {
		start = "done" // `errand try` is there to reach a demo at once, and would forget any setup
	}
	return Look{ThemeChoice{cmp.Or(all.Theme, "system")}, FirstRunStep{cmp.Or(all.FirstRun, start)}}, err
}

// lookScript puts the Look on the page's root element. The page waits for a
// script before its first paint, so neither another theme nor another view flashes.
func (s *Server) lookScript(w http.ResponseWriter, r *http.Request) {
	look, err := s.look(r.Context())
	if err != nil {
		writeError(w, err)
		return
	}
	data, _ := json.Marshal(look) // strings always encode
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = fmt.Fprintf(w, "Object.assign(document.documentElement.dataset, %s);\n", data) // it fails only if the window has gone
}
