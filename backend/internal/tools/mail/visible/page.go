package visible

import (
	"cmp"
	"context"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/html"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

const (
	// MaxPage is how many bytes of a site's page are taken. Most of a large one is scripts.
	MaxPage = 8 << 20
	// longestLink is the most bytes of an address that is worth its tokens.
	longestLink = 300
)

// Page is what a page of a site shows, with scripts off.
type Page struct {
	// Text has the page's main part first. A link to the page's own origin is written as a path.
	Text
	Title string
	// Links are the whole addresses of those that show.
	Links []string
	// Refresh is the address that it moves on to at once, if any.
	Refresh string
}

// onSite is what a writer keeps beside the Text, for such a page.
type onSite struct {
	address, origin string
	base            *whatwg.Url
	links           []string
	// main is the range of the lines in the first main element.
	main    [2]int
	entered bool
	// pre is set if the latest text that showed keeps its spaces.
	pre bool
}

// refreshes matches a refresh that leaves no time to read.
var refreshes = lazy.Regexp(`(?i)^\s*[01](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)`)

// PageAt reads the HTML from an address. sheets is given the addresses of the linked style sheets, and returns the text of those that it has.
func PageAt(ctx context.Context, address, source string, sheets func(addresses []string) map[string]string) (p Page, err error) {
	web := &onSite{address: address, origin: site.Origin(address)}
	if web.base, err = whatwg.Parse(address); err != nil || len(source) > MaxPage {
		return p, ErrTooIntricate
	}
	parsing, cancel := bounded(ctx)
	defer cancel()
	root, err := parsed(parsing, source)
	if err != nil {
		return p, ErrTooIntricate
	}
	var (
		linked    []*html.Node
		addresses []string
		based     bool
	)
	for n := range root.Descendants() {
		switch href, rel := attribute(n, "href"), strings.Fields(strings.ToLower(attribute(n, "rel"))); {
		case parsing.Err() != nil:
			return Page{}, ErrTooIntricate
		case n.Type != html.ElementNode || n.Namespace != "":
		case n.Data == "title" && n.FirstChild != nil:
			p.Title = cmp.Or(p.Title, page.Line(n.FirstChild.Data))
		case n.Data == "base" && href != "" && len(href) <= site.MaxURL && !based:
			if base, err := web.base.Parse(href); err == nil {
				web.base, based = base, true
			}
		case n.Data == "meta" && strings.EqualFold(attribute(n, "http-equiv"), "refresh"):
			if m := refreshes().FindStringSubmatch(attribute(n, "content")); m != nil {
				p.Refresh = cmp.Or(p.Refresh, web.whole(m[1]))
			}
		case n.Data == "link" && slices.Contains(rel, "stylesheet") && !slices.Contains(rel, "alternate"):
			if _, off := attributeOf(n, "disabled"); !off && web.whole(href) != "" {
				linked, addresses = append(linked, n), append(addresses, web.whole(href))
			}
		}
	}
	if p.Refresh != "" {
		return p, nil
	}
	texts := sheets(addresses)
	for i, n := range linked { // in its place, a sheet has the same rank and the same media
		n.Data = "style"
		n.AppendChild(&html.Node{Type: html.TextNode, Data: texts[addresses[i]]})
		delete(texts, addresses[i])
	}
	ctx, cancel = bounded(ctx) // the wait for the sheets does not count
	defer cancel()
	p.Text, err = (&writer{web: web}).document(ctx, root)
	if from, to := web.main[0], web.main[1]; from < to && to <= len(p.Lines) {
		p.Lines = slices.Concat(p.Lines[from:to], p.Lines[:from], p.Lines[to:])
	}
	p.Lines = slices.DeleteFunc(p.Lines, func(line string) bool { return strings.Trim(line, "#") == "" })
	p.Links = web.links
	return p, err
}

// enter begins an element of such a page, and returns what ends it.
func (w *writer) enter(n *html.Node) (leave func()) {
	switch {
	case len(n.Data) == 2 && n.Data[0] == 'h' && n.Data[1] >= '1' && n.Data[1] <= '6':
		w.line.WriteString("# ")
	case !w.web.entered && (n.Data == "main" || attribute(n, "role") == "main"):
		w.endLine()
		w.web.entered, w.web.main[0] = true, len(w.Lines)
		return func() { w.web.main[1] = len(w.Lines) }
	}
	return func() {}
}

// whole returns the web address that the page means, or "" if that is none or its own.
func (s *onSite) whole(href string) string {
	if len(href) > site.MaxURL {
		return ""
	}
	u, err := s.base.Parse(href)
	if err != nil || !strings.HasPrefix(u.Scheme(), "http") || u.Href(true) == s.address {
		return ""
	}
	return Target(u.Href(true))
}

func (s *onSite) target(href string) string {
	if strings.TrimSpace(href) == "" || len(href) > longestLink {
		return ""
	}
	if target := Target(href); target != "" && !strings.HasPrefix(target, "http") {
		return target
	}
	return s.whole(href)
}

// offer keeps a link's target, and returns it as it is written.
func (s *onSite) offer(target string) string {
	if strings.HasPrefix(target, "http") {
		s.links = append(s.links, target)
	}
	if path, own := strings.CutPrefix(target, s.origin+"/"); own && !strings.HasPrefix(path, "/") {
		return "/" + path
	}
	return target
}
