package web

import (
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/site"
)

const (
	mostReadings = 12
	mostLinks    = 20000
	mostVisited  = 20
)

// readings is what a Session has shown to the proposer.
type readings struct {
	// pages are the latest.
	pages []*page.Page
	// hosts are all whose text was shown, and any other source of private text.
	hosts []string
	// links are the addresses that pages have offered, and those of the pages themselves.
	links map[string]bool
	// visited are the latest pages that the run read, each once.
	visited []api.Page
	// bill is the address of the latest page that asked for payment.
	bill string
	// fetched are the latest texts that came by no browser.
	fetched []fetched
}

// show records that the proposer is told of p.
func (s *Session) show(t *tab, p *page.Page) {
	t.seen, t.site, t.reusable, t.veiled = p, p.Top.Site, true, nil
	s.note(p)
}

// note takes a page's text for private. A frame counts once it shows more than its controls' labels.
func (r *readings) note(p *page.Page) {
	r.glimpse(p)
	r.visit(p.Title, p.URL)
	for _, f := range p.Frames {
		if f == p.Top || p.HasText(f) {
			r.Hold(site.Host(f.URL))
		}
	}
}

func (r *readings) visit(title, address string) {
	r.visited = slices.DeleteFunc(r.visited[max(0, len(r.visited)-mostVisited+1):], func(v api.Page) bool { return v.URL == address })
	r.visited = append(r.visited, api.Page{Title: page.Clip(title, 200), URL: address})
}

// glimpse keeps a page for evidence and for its links, without taking its text for private.
func (r *readings) glimpse(p *page.Page) {
	if slices.Contains(r.pages, p) {
		return
	}
	r.pages = append(r.pages[max(0, len(r.pages)-mostReadings+1):], p)
	r.offer(p.URL)
	for _, c := range p.Controls {
		if c.Leads() {
			r.offer(c.Href)
		}
	}
}

func (r *readings) offer(address string) {
	if r.links == nil || len(r.links) > mostLinks {
		r.links = map[string]bool{}
	}
	r.links[address] = true
}

// Hold takes note that the proposer holds private text from a host, or from another source.
func (r *readings) Hold(source string) {
	if source != "" && !slices.Contains(r.hosts, source) {
		r.hosts = append(slices.Clip(r.hosts), source)
	}
}

// Inherit takes on what an earlier run held: the text of its hosts, and the address that it began at.
func (r *readings) Inherit(hosts []string, start string) {
	for _, host := range hosts {
		r.Hold(host)
	}
	r.offer(start)
}

// TakeVisited returns the pages that were read since it was last called.
func (r *readings) TakeVisited() []api.Page {
	visited := r.visited
	r.visited = nil
	return visited
}

// Hosts lists those whose text the proposer has been shown.
func (r *readings) Hosts() []string { return r.hosts }

// Source returns the host of the latest page that holds a text, or "".
func (r *readings) Source(text string) string {
	for _, p := range slices.Backward(r.pages) {
		if p.Shows(text) {
			return site.Host(p.URL)
		}
	}
	return site.Host(r.fetchedAt(text))
}

// Evidence returns where the run read a quote, if it did.
func (r *readings) Evidence(quote string) (*api.Evidence, bool) {
	for _, p := range slices.Backward(r.pages) {
		if p.Says(quote) {
			return &api.Evidence{Quote: quote, URL: p.URL}, true
		}
	}
	if address := r.fetchedAt(quote); address != "" {
		return &api.Evidence{Quote: quote, URL: address}, true
	}
	return nil, false
}

// Addressed returns an address as a Value if the planner composed it, so that
// it could carry something: no page offered it, and it is more than a site's name.
func (r *readings) Addressed(address string) []api.Value {
	if r.links[address] || (address == site.Origin(address)+"/" && site.Host(address) == site.Of(address) && !r.choosesPort(address)) {
		return nil
	}
	return []api.Value{{Label: "Address", Text: address}}
}

// choosesPort reports whether a site's front page is at a port that is no part of the site's name, and that no page has offered.
// One on this computer tells nobody anything.
func (r *readings) choosesPort(front string) bool {
	if strings.HasSuffix(front, site.Of(front)+"/") || site.IsLocal(site.Of(front)) {
		return false
	}
	for link := range r.links {
		if strings.HasPrefix(link, front) {
			return false
		}
	}
	return true
}
