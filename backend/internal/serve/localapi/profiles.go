package localapi

import (
	"context"

	"errand/backend/internal/work/profiles"
)

// ProfilesParts are what the routes of this file reach.
type ProfilesParts struct{ Profiles *profiles.Rack }

func (s *Server) profilesRoutes() {
	route(s, "GET /ui/tools", "List the planner's tools, with their switches and costs", func(ctx context.Context, _ *nothing) (profiles.Status, error) {
		return s.Profiles.Status(ctx, false)
	})
	route(s, "PUT /ui/tools", "Choose a profile, or switch tools", func(ctx context.Context, in *withBody[profiles.Change]) (profiles.Status, error) {
		if err := s.Profiles.Change(ctx, in.Body); err != nil {
			return profiles.Status{}, err
		}
		return s.Profiles.Status(ctx, false)
	})
	route(s, "POST /ui/tools/count", "Have the model count the tools' tokens, and start it if need be", func(ctx context.Context, _ *nothing) (profiles.Status, error) {
		return s.Profiles.Status(ctx, true)
	})
}
