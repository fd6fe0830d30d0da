package localapi

import (
	"context"

	"errand/backend/api"
)

func (s *Server) shareRoutes() {
	command(s, "POST /ui/shares/start", "Share a tab with MCP clients", func(ctx context.Context, in *withBody[TabRef]) error {
		running := s.Browser.Running()
		if running == nil {
			return api.Errorf(api.NoBrowser, "That browser has closed. Open it, and share the tab again.")
		}
		return s.Shares.Start(ctx, *running, in.Body.TabID)
	})
	command(s, "POST /ui/shares/stop", "Stop sharing a tab", func(ctx context.Context, in *withBody[TabRef]) error {
		if running := s.Browser.Running(); running != nil {
			s.Shares.Stop(ctx, *running, in.Body.TabID)
		}
		return nil
	})
}
