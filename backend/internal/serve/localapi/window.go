package localapi

import (
	"context"
	"time"

	"errand/backend/api"
	"errand/backend/internal/model/supply"
	"errand/backend/internal/store/settings"
	"errand/backend/internal/tools/engine"
	"errand/backend/internal/work/demo"
)

// pollLimit ends a long poll before anything between here and the window would.
const pollLimit = 25 * time.Second

func (s *Server) about() About {
	about := s.About
	about.Vault, about.Demos = string(s.Vault.State()), demo.All()
	return about
}

func (s *Server) windowRoutes() {
	// A long poll, because Wails cannot stream a response on every system.
	route(s, "GET /ui/changes", "Wait until anything has changed", func(ctx context.Context, in *struct {
		After int64 `query:"after"`
	},
	) (Revision, error) {
		ctx, cancel := context.WithTimeout(ctx, pollLimit)
		defer cancel()
		_ = s.Changes.Wait(ctx, in.After) // with no change, the answer is the same revision
		return Revision{s.Changes.Count()}, nil
	})
	route(s, "GET /ui/about", "Describe the backend", func(context.Context, *nothing) (About, error) { return s.about(), nil })
	route(s, "GET /ui/doctor", "Check what errands need", func(ctx context.Context, _ *nothing) ([]api.Check, error) { return s.Doctor(ctx), nil })
	route(s, "POST /ui/vault/unlock", "Unlock the vault, or create it", func(ctx context.Context, in *withBody[Passphrase]) (About, error) {
		defer s.Changes.Beat()
		err := s.Vault.Unlock(ctx, in.Body.Passphrase)
		return s.about(), err
	})
	route(s, "GET /ui/settings", "Get the settings", func(ctx context.Context, _ *nothing) (Choices, error) {
		all, err := s.Settings.Load(ctx)
		return Choices{Planner: all.Planner, Browser: all.Browser, Search: all.Search}, err
	})
	route(s, "PUT /ui/settings", "Change the settings", func(ctx context.Context, in *withBody[Choices]) (Choices, error) {
		if in.Body.Planner.Kind == api.Scripted {
			return in.Body, api.Errorf(api.BadArgs, "A script plans one run only. Give it to `errand run --planner scripted`.")
		}
		if err := s.Models.Check(in.Body.Planner); err != nil {
			return in.Body, err
		}
		if _, err := engine.Address(in.Body.Search, "errand"); err != nil {
			return in.Body, err
		}
		return in.Body, s.Settings.Update(ctx, func(all *settings.Settings) {
			all.Planner, all.Browser, all.Search = in.Body.Planner, in.Body.Browser, in.Body.Search
		})
	})
}

func (s *Server) modelRoutes() {
	route(s, "GET /ui/model", "Describe the models", func(ctx context.Context, _ *nothing) (supply.Status, error) { return s.Models.Status(ctx) })
	command(s, "POST /ui/model/download", "Start to download an offer", func(_ context.Context, in *withBody[ModelDownload]) error {
		return s.Models.Download(in.Body.ID)
	})
	command(s, "POST /ui/model/file", "Start to use a GGUF file", func(ctx context.Context, in *withBody[ModelFile]) error {
		return s.Models.UseFile(ctx, in.Body.Path)
	})
	command(s, "POST /ui/model/cancel", "Cancel the download", func(context.Context, *nothing) error {
		s.Models.Cancel()
		return nil
	})
	route(s, "POST /ui/model/test", "Try a planner", func(ctx context.Context, in *withBody[ModelTest]) (Message, error) {
		message, err := s.Models.Test(ctx, in.Body.Planner)
		return Message{message}, err
	})
}
