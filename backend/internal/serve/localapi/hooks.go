package localapi

import (
	"context"

	"errand/backend/internal/guard/hooks"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/web"
	"errand/backend/internal/work/runner"
)

// HooksParts are what the routes of this file reach.
type HooksParts struct{ Hooks *hooks.Hooks }

// No route writes the file: a hook runs as the user, with no card.
func (s *Server) hooksRoutes() {
	route(s, "GET /ui/hooks", "List the hooks, and what of their file is ignored", func(ctx context.Context, _ *nothing) (hooks.Listing, error) {
		// No rule may name the planner's own tools, but a hook may.
		tools := append(s.toolNames(ctx), "ask_user", "hand_over", "your_turn", "finish", web.FillLoginName)
		watching, err := runner.ClientTools([]string{"watch"})
		if err != nil {
			return hooks.Listing{}, err
		}
		return s.Hooks.List(ctx, append(tools, kit.NamesOf(watching)...))
	})
}
