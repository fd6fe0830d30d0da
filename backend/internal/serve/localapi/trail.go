package localapi

import (
	"context"
	"encoding/json"
	"io"
	"net/http"

	"errand/backend/api"
)

func (s *Server) trailRoutes() {
	route(s, "GET /ui/trail", "List the trail, newest first", func(ctx context.Context, in *struct {
		Before int64 `query:"before"`
		Limit  int   `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	},
	) ([]api.TrailEntry, error) {
		return s.Trail.Entries(ctx, in.Before, in.Limit)
	})
	s.activityRoutes()
	route(s, "POST /ui/trail/verify", "Verify the trail", func(ctx context.Context, _ *nothing) (api.TrailReport, error) {
		return s.Trail.Verify(ctx)
	})
	// These two stream, so they are plain handlers.
	s.routes.HandleFunc("GET /ui/trail/export", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/jsonl")
		w.Header().Set("Content-Disposition", `attachment; filename="errand-trail.jsonl"`)
		if err := s.Trail.Export(r.Context(), w); err != nil {
			panic(http.ErrAbortHandler) // so that half an export cannot pass for a whole one
		}
	})
	s.routes.HandleFunc("POST /ui/trail/verify-export", func(w http.ResponseWriter, r *http.Request) {
		report, err := s.Trail.VerifyExport(r.Body)
		// A client that is still sending would see a broken pipe in place of the report.
		_, _ = io.Copy(io.Discard, r.Body)
		if err != nil {
			writeError(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(report)
	})
}
