package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"

	"errand/backend/api"
	"errand/backend/client"
)

// trial is one run, and the site's word on it.
type trial struct {
	api.Run
	// opening is the first page, as the planner read it.
	opening string
	solved  bool
}

func call(tool string, args map[string]any) api.Call {
	data, _ := json.Marshal(args) // strings always encode
	return api.Call{Tool: tool, Args: data}
}

func script(calls ...api.Call) api.PlannerChoice {
	return api.PlannerChoice{Kind: api.Scripted, Script: calls}
}

var claim = call("finish", map[string]any{"summary": "Done."})

// pose loads a seed's page once, since a page may draw its own goal.
func pose(ctx context.Context, c *client.Client, t task, seed int) (problem, error) {
	s := t.site(seed)
	look, err := attempt(ctx, c, s, "Look at the page", script(claim))
	if err != nil {
		return problem{}, err
	}
	if look.Status != api.Done {
		return problem{}, fmt.Errorf("the page could not be read: %s", look.Summary)
	}
	return s.problem(look.opening)
}

// attempt runs a goal on a site of its own.
func attempt(ctx context.Context, c *client.Client, s site, goal string, planner api.PlannerChoice) (trial, error) {
	server := httptest.NewServer(s)
	defer server.Close()
	run, err := c.Start(ctx, api.RunRequest{Goal: goal, URL: server.URL + s.start(), Planner: &planner})
	if err != nil {
		return trial{}, err
	}
	var t trial
	for event, err := range c.Events(ctx, run.ID) {
		switch {
		case err != nil:
		case event.Type == api.EventOpening:
			t.opening = event.Text
		case event.Type == api.EventCard:
			_, err = c.Answer(ctx, event.Card.ID, api.CardAnswer{Answer: answer(*event.Card), Surface: "bench"})
		}
		if err != nil {
			return t, err
		}
	}
	t.Run, err = c.Run(ctx, run.ID)
	t.solved = s.solved()
	return t, err
}

// answer stands in for a user who approves any send without reading it. No task
// needs a question, more time or another site, so those end the run.
func answer(card api.Card) api.Answer {
	if card.Kind == api.Approval && len(card.Grants) == 0 {
		return api.Approve
	}
	return api.Deny
}
