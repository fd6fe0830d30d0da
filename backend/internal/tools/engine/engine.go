// Package engine knows search engines: the address of a query, and how to tell
// results on the page that comes back. It reaches no network.
package engine

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/site"
)

const (
	mostResults    = 10
	longestSnippet = 300
)

// Address returns the address of a query. The engine is a name, an address
// with %s in the query's place, or empty for DuckDuckGo.
func Address(engine, query string) (string, error) {
	engine = strings.TrimSpace(engine)
	pattern := cmp.Or(map[string]string{
		"":           "https://html.duckduckgo.com/html/?q=%s",
		"duckduckgo": "https://html.duckduckgo.com/html/?q=%s",
		"bing":       "https://www.bing.com/search?q=%s",
		"brave":      "https://search.brave.com/search?q=%s",
		"google":     "https://www.google.com/search?q=%s",
	}[strings.ToLower(engine)], engine)
	before, _, marked := strings.Cut(pattern, "%s")
	// The query may not choose the host.
	if _, path, _ := strings.Cut(strings.Replace(before, "//", "", 1), "/"); marked && (path != "" || strings.HasSuffix(before, "/") && !strings.HasSuffix(before, "//")) {
		if address, err := site.Resolve(strings.ReplaceAll(pattern, "%s", url.QueryEscape(query)), ""); err == nil && site.Of(address) != "" {
			return address, nil
		}
	}
	return "", api.Errorf(api.BadArgs, "%.80q is no search engine. Use duckduckgo, bing, brave, google, or an address like https://example.com/search?q=%%s.", engine)
}

// Result is one result of a search.
type Result struct{ Title, URL, Snippet string }

// Results returns the results on an engine's page: the links that lead off it,
// each with the text that follows. Where some are headings, only those count.
func Results(p *page.Page) []Result {
	if results := collect(p, true); len(results) > 0 {
		return results
	}
	return collect(p, false)
}

func collect(p *page.Page, headings bool) []Result {
	var results []Result
	seen, open := map[string]bool{}, false
	for _, piece := range p.Pieces() {
		text, address := piece.Text, ""
		if c := piece.Control; c != nil && c.Leads() {
			text, address = c.Name, unwrapped(c.Href, p.Top.Site)
		}
		leadsOff := site.Of(address) != "" && site.Of(address) != p.Top.Site
		switch {
		case piece.Aside:
			open = false
		case leadsOff && !seen[address] && (piece.Heading || !headings) && text != "":
			if len(results) == mostResults {
				return results
			}
			seen[address], open = true, true
			results = append(results, Result{Title: page.Clip(text, 150), URL: address})
		case piece.Heading:
			open = false
		// An engine shows the address too, which is one word or a trail of them.
		case open && (address == "" || address == results[len(results)-1].URL) && strings.Contains(text, " ") && !strings.Contains(text, " › "):
			if r := &results[len(results)-1]; len(r.Snippet) < longestSnippet-10 {
				r.Snippet = page.Clip(strings.TrimSpace(r.Snippet+" "+text), longestSnippet)
			}
		}
	}
	return results
}

// unwrapped returns the address that a link through the engine's own redirect finally leads to.
func unwrapped(href, engine string) string {
	u, err := url.Parse(href)
	if err != nil || site.Of(href) != engine {
		return href
	}
	for _, name := range []string{"uddg", "url", "u", "q"} {
		final := u.Query().Get(name)
		if plain, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(final, "a1")); err == nil && strings.HasPrefix(final, "a1") {
			final = string(plain) // Bing's way
		}
		if address, err := site.Resolve(final, ""); err == nil && strings.HasPrefix(final, "http") {
			return address
		}
	}
	return href
}
