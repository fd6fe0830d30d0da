package web

import (
	"context"
	"fmt"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/engine"
	"errand/backend/internal/tools/tool"
)

type searchArgs struct {
	inTab
	Query string `json:"query"`
}

func (s *Session) searchTool() tool.Tool {
	def := readOnly(define("search", "Search the web. Gives each result's title, address and snippet.", `"query":{"type":"string","maxLength":500}`, "query"))
	return tool.New(def, "search the web", func(ctx context.Context, args searchArgs) (tool.Plan, error) {
		query := strings.Join(strings.Fields(args.Query), " ")
		if query == "" {
			return tool.Plan{}, api.Errorf(api.BadArgs, "The query is empty. Say what to search for.")
		}
		address, err := engine.Address(s.Engine(ctx), query)
		return tool.Plan{
			Action:   api.Action{Effect: api.Navigate, Destination: address, Values: []api.Value{{Label: "Search for", Text: query, Field: api.SearchField}}},
			Sentence: "Search the web on " + site.Of(address),
			Perform:  func(ctx context.Context) (tool.Outcome, error) { return s.search(ctx, query, address) },
		}, err
	})
}

// search reads the engine's page in a tab of its own, which it closes again.
func (s *Session) search(ctx context.Context, query, address string) (tool.Outcome, error) {
	t, done, err := s.aside(ctx)
	if err != nil {
		return tool.Outcome{}, err
	}
	defer done()
	state, err := t.Go(ctx, address)
	if err != nil {
		return tool.Outcome{}, err
	}
	p, err := t.lookWhenDrawn(ctx, state)
	if err != nil {
		return tool.Outcome{}, err
	}
	var lines []string
	if p.Top.Site == site.Of(address) { // some engines take a query for a command to go elsewhere
		s.glimpse(p)
		for i, r := range engine.Results(p) {
			s.offer(r.URL)
			lines = append(lines, fmt.Sprintf("%d. %s\n   %s\n   %s", i+1, page.Quote(r.Title), r.URL, page.Quote(r.Snippet)))
		}
	}
	if len(lines) == 0 {
		return tool.Outcome{}, api.Errorf(api.NotFound, "%s gave no results; it may want a person to prove that they are one. Try other words, or have the user choose another engine in Settings.", site.Of(address))
	}
	return tool.Outcome{Title: "Searched the web for " + tool.Quoted(query), Text: strings.Join(lines, "\n")}, nil
}
