package localapi

import (
	"context"

	"errand/backend/internal/guard/trail"
)

// mostGoals bounds the runs on offer at once. A search finds the others.
const mostGoals = 50

// Activity is a page of the trail for the window's list.
type Activity struct {
	trail.Lines
	// Erased are the runs that were erased since the entry that the request named.
	Erased []string `json:"erased,omitempty"`
}

type ofRun struct {
	Run string `query:"run" maxLength:"100"`
}

func (s *Server) activityRoutes() {
	route(s, "GET /ui/activity", "List the trail's entries in short, newest first", func(ctx context.Context, in *struct {
		Run    string `query:"run" maxLength:"100"`
		Site   string `query:"site" maxLength:"300"`
		Kind   string `query:"kind" maxLength:"100"`
		Before int64  `query:"before" minimum:"0"`
		Limit  int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
		Since  int64  `query:"since" minimum:"0" doc:"The head of an earlier reply, to learn what was erased since"`
	},
	) (page Activity, err error) {
		page.Lines, err = s.Trail.Lines(ctx, trail.Filter{Run: in.Run, Site: in.Site, Kind: in.Kind}, in.Before, in.Limit)
		if err == nil && in.Since > 0 {
			page.Erased, err = s.Trail.ErasedSince(ctx, in.Since)
		}
		return page, err
	})
	route(s, "GET /ui/activity/runs", "Find runs in the trail by their goals", func(ctx context.Context, in *struct {
		Site string `query:"site" maxLength:"300"`
		Find string `query:"find" maxLength:"200"`
	},
	) ([]trail.Line, error) {
		return s.Trail.Goals(ctx, in.Site, in.Find, mostGoals)
	})
	route(s, "GET /ui/activity/sites", "List the sites in the trail", func(ctx context.Context, in *ofRun) ([]string, error) {
		return s.Trail.Sites(ctx, in.Run)
	})
	route(s, "GET /ui/activity/kinds", "List the kinds of entry in the trail", func(ctx context.Context, in *ofRun) ([]string, error) {
		return s.Trail.Kinds(ctx, in.Run)
	})
}
