package suggest

import (
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

// longestQuery is what the search tool takes.
const longestQuery = 500

// firstResult finds an address in the search tool's reply, where each stands on a line of its own.
var firstResult = lazy.Regexp(`(?m)^ +(https?://\S+)$`)

// research suggests how a run that may use any site finds its first: by a search for the goal, and then by the first result.
func (s *Suggester) research() *Suggestion {
	if !s.AnySite {
		return nil
	}
	if s.last.Tool == "" {
		query := page.Clip(s.Goal.Text, longestQuery-1)
		return suggestion("search "+page.Quote(query), "search", args{"query": query})
	}
	if found := firstResult().FindStringSubmatch(s.last.Text); s.last.Tool == "search" && s.last.OK && found != nil {
		return suggestion("open_url "+page.Quote(found[1]), "open_url", args{"url": found[1]})
	}
	return nil
}
