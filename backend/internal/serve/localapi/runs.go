package localapi

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"errand/backend/api"
)

func (s *Server) runRoutes() {
	route(s, "POST /v1/runs", "Start a run", func(ctx context.Context, in *withBody[api.RunRequest]) (api.Run, error) {
		return s.Runner.Start(ctx, in.Body)
	})
	route(s, "GET /v1/runs", "List runs, newest first", func(ctx context.Context, in *struct {
		Before string `query:"before" doc:"The id of the last run of the page before"`
		Limit  int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	},
	) ([]api.Run, error) {
		runs, err := s.History.Runs(ctx, in.Before, in.Limit)
		if err == nil && len(runs) == 0 && in.Before != "" { // else a deleted run would pass for the end of the list
			_, err = s.History.Run(ctx, in.Before)
		}
		return runs, err
	})
	route(s, "GET /v1/runs/{id}", "Get a run with its steps", func(ctx context.Context, in *byID) (api.Run, error) {
		return s.History.Run(ctx, in.ID)
	})
	route(s, "GET /v1/runs/{id}/events", "List a run's events so far", func(ctx context.Context, in *byID) ([]api.Event, error) {
		events, err := s.History.Events(ctx, in.ID, 0, -1)
		if err == nil && len(events) == 0 { // every run has some
			_, err = s.History.Run(ctx, in.ID)
		}
		return events, err
	})
	route(s, "POST /v1/runs/{id}/stop", "Stop a run", func(ctx context.Context, in *byID) (api.Run, error) {
		return s.Runner.Stop(ctx, in.ID)
	})
	route(s, "POST /v1/runs/{id}/resume", "Go on with an interrupted run", func(ctx context.Context, in *struct {
		ID   string `path:"id"`
		Body *api.ResumeRequest
	},
	) (api.Run, error) {
		return s.Runner.Resume(ctx, in.ID, *cmp.Or(in.Body, &api.ResumeRequest{}))
	})
	command(s, "DELETE /v1/runs/{id}", "Delete an ended run, and erase it from the trail", func(ctx context.Context, in *byID) error {
		return s.Runner.Delete(ctx, in.ID)
	})
	route(s, "GET /v1/tools", "List the browser tools", func(context.Context, *nothing) ([]api.Tool, error) { return s.Tools, nil })
	register(s, operation("GET /v1/events", "Follow events as JSON Lines; those of one run end with its result"), s.followEvents)
}

type followInput struct {
	Run   string `query:"run" doc:"The id of the one run to follow"`
	After int64  `query:"after" doc:"The seq of the last event that the client has"`
}

func (s *Server) followEvents(ctx context.Context, in *followInput) (*huma.StreamResponse, error) {
	if in.Run != "" {
		if _, err := s.History.Run(ctx, in.Run); err != nil {
			return nil, problemOf(err)
		}
	}
	return &huma.StreamResponse{Body: func(c huma.Context) {
		c.SetHeader("Content-Type", "application/jsonl")
		w, _ := c.BodyWriter().(http.ResponseWriter)
		out, stream := json.NewEncoder(w), http.NewResponseController(w)
		_ = stream.Flush()
		// A failure shows to the client as a stream that ends before the result.
		_ = s.History.Follow(c.Context(), in.Run, in.After, func(e api.Event) error {
			if err := out.Encode(e); err != nil {
				return err
			}
			return stream.Flush()
		})
	}}, nil
}
