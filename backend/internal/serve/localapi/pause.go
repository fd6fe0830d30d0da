package localapi

import (
	"context"

	"errand/backend/internal/browser/arm"
)

// Pause says whether all runs stand still.
type Pause struct {
	Paused bool `json:"paused"`
}

func (s *Server) pauseRoutes() {
	route(s, "GET /ui/pause", "Say whether all runs are paused", func(context.Context, *nothing) (Pause, error) {
		return Pause{s.Runner.Paused()}, nil
	})
	route(s, "PUT /ui/pause", "Pause all runs, or let them go on", func(ctx context.Context, in *withBody[Pause]) (Pause, error) {
		return in.Body, s.Runner.PauseAll(ctx, in.Body.Paused)
	})
	command(s, "POST /ui/runs/{id}/pause", "Take over a run's tab", func(ctx context.Context, in *byID) error {
		return s.Runner.TakeOver(ctx, in.ID)
	})
	command(s, "POST /ui/runs/{id}/go-on", "Let a paused run go on", func(ctx context.Context, in *byID) error {
		return s.Runner.GoOn(ctx, in.ID)
	})
	route(s, "GET /ui/runs/{id}/picture", "Picture the tab that a run works in", func(ctx context.Context, in *byID) (arm.Glance, error) {
		return s.Runner.Glance(ctx, in.ID)
	})
}
