package localapi

import (
	"context"

	"errand/backend/internal/serve/snippets"
)

func (s *Server) shareRoutes() {
	command(s, "POST /ui/shares/start", "Share a tab with MCP clients", func(ctx context.Context, req *withBody[TabRef]) error {
		in, err := s.linked(req.Body.Profile)
		if err != nil {
			return err
		}
		return s.Shares.Start(ctx, in, req.Body.TabID)
	})
	command(s, "POST /ui/shares/stop", "Stop sharing a tab", func(ctx context.Context, req *withBody[TabRef]) error {
		if in, err := s.linked(req.Body.Profile); err == nil { // a browser that has gone shares nothing
			s.Shares.Stop(ctx, in, req.Body.TabID)
		}
		return nil
	})
	route(s, "GET /ui/snippets", "Say how each MCP client is told of Errand", func(context.Context, *nothing) ([]snippets.Snippet, error) {
		return snippets.For(s.Everyday.Program, s.About.Home), nil
	})
}
