package webfetch

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/mail/visible"
	"errand/backend/internal/tools/reader"
	"errand/backend/internal/tools/roundtrip"
)

const (
	mostSheets, maxSheet = 8, 1 << 20
	sheetLimit           = 5 * time.Second
	mostLinks            = 5000
)

// document is a page as it was fetched.
type document struct {
	reader.Content
	// address is where it was found, and asked where the call began.
	address, asked, origin, title string
	links                         []string
	// refresh is set, and nothing else, for a page that only leads on.
	refresh string
}

var inText = lazy.Regexp(`https?://[^\s"'<>\\()\[\]]*[^\s"'<>\\()\[\].,;:!?]`)

// read returns what an answer holds. Its errors repeat none of the site's words.
func (f *fetcher) read(ctx context.Context, address string, a roundtrip.Answer) (d *document, err error) {
	switch {
	case !a.OK():
		return nil, refusal(a.Status)
	case a.Cut:
		return nil, api.Errorf(api.TooLarge, "The page is larger than the %d MB that can be fetched.", maxBytes>>20)
	case a.Packed():
		return nil, api.Errorf(api.BadArgs, "The site compressed the page in a way that was not asked for. Use open_url.")
	}
	d = &document{address: address, origin: site.Origin(address)}
	if kind := reader.KindOf("", a.Body); kind == reader.PDF || kind == reader.Word || kind == reader.Table {
		d.Content, err = reader.Read(ctx, "", a.Body)
	} else if text, is := a.Text(); !is {
		return nil, api.Errorf(api.BadArgs, "That is no page, text or document, but a picture or another kind of file. Use open_url.")
	} else if media := a.Media(); media == "text/html" || media == "application/xhtml+xml" {
		return d, f.readHTML(ctx, d, text)
	} else {
		d.Text = roundtrip.Legible(text)
	}
	for _, link := range inText().FindAllString(d.Text, mostLinks) {
		if link, err := site.Resolve(link, ""); err == nil {
			d.links = append(d.links, link)
		}
	}
	d.Notes = append([]string{at(address)}, d.Notes...)
	return d, err
}

func at(address string) string { return "From " + page.Quote(page.Clip(address, 300)) + ", in no tab." }

func (f *fetcher) readHTML(ctx context.Context, d *document, source string) error {
	p, err := visible.PageAt(ctx, d.address, source, func(addresses []string) map[string]string { return f.sheets(ctx, d.origin, addresses) })
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return api.Errorf(api.TooLarge, "The page is too large or too intricate to tell what it shows. Use open_url.")
	case p.Refresh == "" && len(p.Lines) == 0:
		return api.Errorf(api.NotFound, "The page shows no text without its scripts. Use open_url.")
	}
	d.title, d.refresh, d.links = p.Title, p.Refresh, p.Links[:min(len(p.Links), mostLinks)]
	d.Text, d.Notes = strings.Join(p.Lines, "\n"), []string{at(d.address)}
	if p.Hid {
		d.Notes = append(d.Notes, "Hidden text is left out.")
	}
	return nil
}

// sheets fetches the style sheets that a page's own origin serves, as they may hide its text. The gate has judged no other host.
func (f *fetcher) sheets(ctx context.Context, origin string, addresses []string) map[string]string {
	var (
		texts = map[string]string{}
		mu    sync.Mutex
		all   sync.WaitGroup
	)
	addresses = slices.DeleteFunc(slices.Clone(addresses), func(address string) bool { return !strings.HasPrefix(address, origin+"/") })
	for _, address := range addresses[:min(len(addresses), mostSheets)] {
		all.Go(func() {
			a, err := roundtrip.Do(ctx, f.dial, roundtrip.Request{
				Method: http.MethodGet, Address: address, Header: http.Header{"Accept": {"text/css"}}, Timeout: sheetLimit, Most: maxSheet,
			})
			if text, is := a.Text(); err == nil && a.OK() && is && a.Media() == "text/css" {
				mu.Lock()
				defer mu.Unlock()
				texts[address] = text
			}
		})
	}
	all.Wait()
	return texts
}

func refusal(status int) error {
	advice := "Try again later, or use open_url."
	switch status {
	case http.StatusNotFound, http.StatusGone, http.StatusBadRequest:
		advice = "Check the address."
	case http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden, http.StatusNotAcceptable:
		advice = "It may want a browser or a sign-in: use open_url."
	}
	return api.Errorf(api.NotFound, "The site answered with HTTP %d (%s). %s", status, cmp.Or(http.StatusText(status), "unknown"), advice)
}
