// Package webfetch gives the planner web_fetch, which reads a public page with no browser, and so with none of the
// user's cookies. Each request for a page is an Action that the gate judges like the opening of one. It touches no tab.
// Grants, Never rules and the rule on private text so hold with no case of their own.
package webfetch

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/roundtrip"
	"errand/backend/internal/tools/tool"
)

const (
	timeLimit = 30 * time.Second
	maxBytes  = 20 << 20
	// mostKept is how many pages a run keeps, for their other parts and their links.
	mostKept = 4
)

var definition = api.Tool{
	Name: "web_fetch", ReadOnly: true,
	Description: "Read a public page, PDF or JSON without opening a tab, signed out. A link in <> can be the next url.",
	Schema: json.RawMessage(`{"type":"object","properties":{"url":{"type":"string"},"find":{"type":"string"},"part":{"type":"integer"}},` +
		`"required":["url"],"additionalProperties":false}`),
}

type args struct {
	URL  string `json:"url"`
	Find string `json:"find"`
	Part int    `json:"part"`
}

// Kit gives runs the tool. dial must reach public addresses only.
func Kit(dial roundtrip.Dial) kit.Kit {
	return kit.Kit{
		Least:  kit.Standard,
		Listed: func(context.Context) []api.Tool { return []api.Tool{definition} },
		Tools: func(_ context.Context, run kit.Run) []tool.Tool {
			return []tool.Tool{tool.New(definition, "fetch the page", (&fetcher{dial: dial, run: run}).prepare)}
		},
	}
}

// fetcher is one run's use of the tool.
type fetcher struct {
	dial roundtrip.Dial
	run  kit.Run
	// kept are the latest pages, the newest first.
	kept []*document
}

// trip is a call on its way through redirects.
type trip struct {
	args
	// asked is the address that it began at. composed is set if the planner wrote that, so that it may carry something.
	asked     string
	composed  bool
	redirects int
}

func (f *fetcher) prepare(_ context.Context, a args) (tool.Plan, error) {
	address, err := f.meant(a.URL)
	if err != nil {
		return tool.Plan{}, err
	}
	values := f.run.Browser.Addressed(address)
	address, _, _ = strings.Cut(address, "#") // which is never sent
	if err := roundtrip.Public(address); err != nil {
		return tool.Plan{}, advised(err)
	}
	// Parts must fit together, so they come from one answer.
	at := slices.IndexFunc(f.kept, func(d *document) bool { return d.address == address || d.asked == address })
	if at >= 0 && (a.Part > 1 || strings.TrimSpace(a.Find) != "") {
		d := f.kept[at]
		return tool.Plan{
			Action:   api.Action{Effect: api.Read, Site: site.Of(d.address), At: site.Origin(d.address)},
			Sentence: "Read more of a page on " + site.Of(d.address),
			Perform:  func(ctx context.Context) (tool.Outcome, error) { return f.show(ctx, d, a, "Read more of") },
		}, nil
	}
	if values != nil {
		values = f.run.Browser.Addressed(address)
	}
	given := slices.Contains(site.Addresses(f.run.Record().Goal), address) && !f.run.Record().Relayed
	return f.fetching(trip{args: a, asked: address, composed: values != nil && !given}, address, values), nil
}

// meant returns the whole address. A path belongs to the latest page that links to it, or else to the latest of all.
func (f *fetcher) meant(typed string) (string, error) {
	for _, d := range f.kept {
		if address, err := site.Resolve(typed, d.address); err == nil && slices.Contains(d.links, address) {
			return address, nil
		}
	}
	base := ""
	if len(f.kept) > 0 {
		base = f.kept[0].address
	} else if p := f.run.Browser.Page(); p != nil {
		base = p.URL
	}
	return site.Resolve(typed, base)
}

// fetching returns the Plan of one request. Its Action has no At: whatever page is open, the gate then holds
// an address that the planner composed against all that the run has read elsewhere.
func (f *fetcher) fetching(t trip, address string, values []api.Value) tool.Plan {
	sentence := "Fetch a page on " + site.Of(address)
	if t.redirects > 0 {
		sentence = "Follow a redirect to " + site.Of(address)
	}
	return tool.Plan{
		Action: api.Action{Effect: api.Navigate, Destination: address, Values: values}, Sentence: sentence,
		Perform: func(ctx context.Context) (tool.Outcome, error) {
			a, err := roundtrip.Do(ctx, f.dial, roundtrip.Request{
				Method: http.MethodGet, Address: address, Timeout: timeLimit, Most: maxBytes,
				Header: http.Header{"Accept": {"text/html, text/markdown, application/json, text/plain, application/pdf, */*;q=0.5"}},
			})
			if err != nil {
				return tool.Outcome{Untouched: !a.Reached}, advised(err)
			} else if a.LeadsTo != "" {
				return f.follow(t, address, a.LeadsTo)
			}
			d, err := f.read(ctx, address, a)
			if err != nil {
				return tool.Outcome{}, err
			} else if d.refresh != "" {
				return f.follow(t, address, d.refresh)
			}
			d.asked = t.asked
			f.kept = slices.Insert(f.kept[:min(len(f.kept), mostKept-1)], 0, d)
			return f.show(ctx, d, t.args, "Fetched")
		},
	}
}

// follow makes a redirect the call's next Action.
func (f *fetcher) follow(t trip, from, to string) (tool.Outcome, error) {
	if t.redirects++; t.redirects > roundtrip.MostRedirects {
		return tool.Outcome{}, api.Errorf(api.NotFound, "That address redirects in a loop. It may need cookies: use open_url.")
	} else if err := roundtrip.Public(to); err != nil {
		return tool.Outcome{}, api.Errorf(api.NoGrant, "The page redirects to an address that is not fetched. %s", api.AsError(err).Message)
	}
	// Many a site redirects to whatever its query names, and would so hand on what the planner wrote.
	var values []api.Value
	if t.composed && site.Host(to) != site.Host(from) {
		values = []api.Value{{Label: "Address", Text: to}}
	}
	return tool.Outcome{Next: func(context.Context) (tool.Plan, error) { return f.fetching(t, to, values), nil }}, nil
}

var linkMark = lazy.Regexp(` <(/|https?:|mailto:|tel:)\S*>`)

func (f *fetcher) show(ctx context.Context, d *document, a args, did string) (tool.Outcome, error) {
	title := cmp.Or(d.title, site.Host(d.address))
	text, err := d.Show(ctx, "Fetched page", title, a.Find, a.Part)
	if err != nil {
		return tool.Outcome{}, err
	}
	// The heading and the notes are Errand's words, and the line after them echoes those to find.
	lines, own := strings.Split(text, "\n"), 1+len(d.Notes)
	if strings.TrimSpace(a.Find) != "" {
		own++
	}
	f.run.Browser.Fetched(title, d.address, d.title+"\n"+linkMark().ReplaceAllString(strings.Join(lines[min(own, len(lines)):], "\n"), ""))
	f.run.Browser.Offered(d.address)
	for _, link := range d.links {
		if strings.Contains(text, strings.TrimPrefix(link, d.origin)) {
			f.run.Browser.Offered(link)
		}
	}
	return tool.Outcome{Title: did + " " + tool.Quoted(page.Line(title)) + " on " + site.Of(d.address), Text: text}, nil
}

// advised adds the way to a host that is not public.
func advised(err error) error {
	if api.HasCode(err, api.NoGrant) {
		return api.Errorf(api.NoGrant, "%s If the goal needs it, use open_url.", api.AsError(err).Message)
	}
	return err
}
