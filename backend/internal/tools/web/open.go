package web

import (
	"context"

	"errand/backend/api"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

type openArgs struct {
	inTab
	URL    string `json:"url"`
	NewTab bool   `json:"newTab"`
}

func (s *Session) openURLTool() tool.Tool {
	def := define("open_url", "Open an address and read the page.", `"url":{"type":"string"},"newTab":{"type":"boolean"}`, "url")
	return tool.New(def, "open the page", s.prepareOpen)
}

func (s *Session) prepareOpen(ctx context.Context, args openArgs) (tool.Plan, error) {
	t, base := s.current(), ""
	if args.NewTab && s.Shared != nil {
		return tool.Plan{}, api.Errorf(api.NotShared, "Only the tabs that the user shares can be used. Leave out newTab.")
	}
	if args.TabID != 0 || s.Shared != nil {
		var err error
		if t, err = s.tab(ctx, args.inTab); err != nil {
			return tool.Plan{}, err
		}
	}
	if t != nil && t.seen != nil {
		base = t.seen.URL
	}
	address, err := site.Resolve(args.URL, base)
	if err != nil {
		return tool.Plan{}, err
	}
	op := api.OpOpen
	if args.NewTab {
		t, op = nil, api.OpNewTab
	}
	return tool.Plan{
		Action:   api.Action{Effect: api.Navigate, Destination: address, Values: s.Addressed(address)},
		Sentence: "Open a page on " + site.Of(address),
		Moves:    []api.Move{{Op: op, Value: address}},
		Perform:  func(ctx context.Context) (tool.Outcome, error) { return s.open(ctx, t, address) },
	}, nil
}

// open loads an address in t, or in a new tab if t is nil.
func (s *Session) open(ctx context.Context, t *tab, address string) (tool.Outcome, error) {
	// A page that has hung may never let go of its tab, so another takes its place.
	if t != nil && t.hung && t.share == nil {
		if t.opened {
			_ = t.Close(ctx) // it is left alone if it will not close
		}
		s.drop(ctx, t)
		t = nil
	}
	if t == nil {
		a, err := s.reach(ctx)
		if err != nil {
			return tool.Outcome{Untouched: true}, err
		}
		held, err := a.Open(ctx, false)
		if err != nil {
			return tool.Outcome{Untouched: true}, err
		}
		t = s.adopt(held, true)
	}
	t.site, t.seen, t.veiled, t.typed = site.Of(address), nil, nil, map[string]bool{}
	state, err := t.Go(ctx, address)
	if err != nil && s.noteBill(state.Status, address) { // for an answer with no body, a browser shows an error of its own
		return tool.Outcome{Title: "Met a bill on " + t.site, Text: billed, Trouble: billed}, nil
	} else if err != nil {
		return tool.Outcome{}, err
	}
	return s.report(ctx, t, state, tool.Outcome{Title: "Opened a page on " + t.site})
}
