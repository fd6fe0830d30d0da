package localapi

import (
	"context"
	"io"
	"net/http"

	"errand/backend/internal/serve/report"
	"errand/backend/internal/tools/kit"
)

func (s *Server) reportRoutes() {
	s.routes.HandleFunc("GET /ui/report", func(w http.ResponseWriter, r *http.Request) {
		source := report.Source{
			Version: s.About.Version, History: s.History, Trail: s.Trail, Vault: s.Vault, Settings: s.Settings,
			Models: s.Models, Browser: s.Browser, Everyday: s.Everyday, Notices: s.Notices, Phones: s.Phones,
			Tools: s.ownToolNames(r.Context()), Paused: s.Runner.Paused(), Accounts: s.Accounts,
		}
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, source.Text(r.Context())) // it fails only if the client has gone
	})
}

// ownToolNames lists the tools that a problem report may name. Those of the user's servers and templates would tell what they work on.
func (s *Server) ownToolNames(ctx context.Context) []string {
	return append(kit.NamesOf(s.Tools), kit.Names(ctx, kit.Own(s.Kits))...)
}
