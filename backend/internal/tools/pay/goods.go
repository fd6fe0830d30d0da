package pay

import (
	"bytes"
	"context"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/net/html/charset"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/mail/visible"
	"errand/backend/internal/tools/space"
	"errand/backend/internal/tools/tool"
)

// mostTold is how many bytes of a text the planner is given. The Space has all of it.
const mostTold = 7000

// endings are for a file whose address gives it none. The system's own table differs from one computer to the next.
var endings = map[string]string{
	"application/json": ".json", "text/plain": ".txt", "text/html": ".html", "text/csv": ".csv", "text/markdown": ".md", "application/xml": ".xml", "text/xml": ".xml",
	"application/pdf": ".pdf", "application/zip": ".zip", "image/png": ".png", "image/jpeg": ".jpg", "image/webp": ".webp", "image/gif": ".gif", "audio/mpeg": ".mp3",
}

// ended matches a name with an ending, which "52.52,13.41" has not, and scripted one whose ending is the server's own affair.
var ended, scripted = lazy.Regexp(`(?i)\.(7z|[a-z][a-z0-9]*)$`), lazy.Regexp(`(?i)\.(php|aspx?|jsp|cgi)$`)

// deliver completes an Outcome with what was bought. That always goes into the Space, as it cannot be fetched again for nothing.
func (b buyer) deliver(ctx context.Context, f *flight, address string, a answer, out tool.Outcome, redirects int) (tool.Outcome, error) {
	tell := func(format string, args ...any) {
		out.Text = strings.TrimSpace(out.Text + "\n" + fmt.Sprintf(format, args...))
	}
	lost := func(why string) (tool.Outcome, error) {
		out.Trouble = "What was bought did not arrive: " + why
		tell("%s", out.Trouble)
		return out, nil
	}
	for _, name := range []string{"Location", "Content-Disposition"} {
		a.header.Set(name, string(hidden([]byte(a.header.Get(name)), f.Signed)))
	}
	switch to := a.leadsTo(address); {
	case to != "":
		next, err := within(address, to, redirects)
		if err != nil {
			tell("%s", api.AsError(err).Message)
		} else {
			out.Next = b.collecting(f, next, redirects+1)
		}
		return out, nil
	case !a.ok():
		return lost(fmt.Sprintf("the site answered with HTTP %d. Tell the user.", a.status))
	case a.cut != "":
		return lost(a.cut + ". Tell the user.")
	case len(a.body) == 0:
		return out, nil
	}
	body := hidden(a.body, f.Signed)
	kind := a.header.Get("Content-Type")
	if kind == "" {
		kind = http.DetectContentType(body)
	}
	media, _, _ := mime.ParseMediaType(kind) // with a flaw in its parameters, it still gives the type
	if kept, err := b.run.Browser.Space.Keep(nameOf(address, a.header, media), bytes.NewReader(body)); err != nil {
		tell("What was bought could not be kept in the Space: %s", api.AsError(err).Message)
	} else {
		f.File = filepath.Base(kept)
		out.Files = []string{f.File}
		tell("Kept in the Space as %s (%s).", page.Quote(f.File), humanize.Bytes(uint64(len(body))))
		if err := b.nameFile(ctx, f); err != nil {
			return out, err
		}
	}
	if text := textOf(ctx, body, kind, media); len(text) > mostTold {
		tell("It begins:\n%s", page.Foreign(page.Clip(text, mostTold)))
	} else if text != "" {
		tell("%s", page.Foreign(text))
	}
	return out, nil
}

// nameFile adds a flight's File to its payment, which the user may have released since it was settled.
func (w *Wallet) nameFile(ctx context.Context, f *flight) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	p, found, err := w.Ledger.Get(context.WithoutCancel(ctx), f.ID)
	if p.File = f.File; err != nil || !found {
		return err
	}
	return w.Ledger.Put(ctx, &p)
}

// collecting follows the redirect that a payment was answered with. The authorization does not go along.
func (b buyer) collecting(f *flight, address string, redirects int) tool.Preparer {
	return func(context.Context) (tool.Plan, error) {
		return tool.Plan{
			Action: api.Action{Effect: api.Navigate, Destination: address}, Sentence: "Fetch what was bought on " + site.Of(address),
			Perform: func(ctx context.Context) (tool.Outcome, error) {
				a, err := b.get(ctx, address, nil, maxGoods)
				if err != nil {
					return tool.Outcome{Text: "What was bought is at " + page.Quote(page.Clip(address, 2000)) + "."}, err
				}
				return b.deliver(ctx, f, address, a, tool.Outcome{}, redirects)
			},
		}, nil
	}
}

// nameOf returns the name that the seller gives a file, or else one from its address.
func nameOf(address string, header http.Header, media string) string {
	_, given, _ := mime.ParseMediaType(header.Get("Content-Disposition")) // most answers have none
	names := []string{given["filename"]}
	if u, err := url.Parse(address); err == nil {
		names = append(names, strings.Trim(path.Base(u.Path), "/"))
	}
	name := "purchase"
	for _, wanted := range names {
		if plain, err := space.Plain(wanted); err == nil && wanted != "" && len(plain) <= 100 {
			name = plain
			break
		}
	}
	if !ended().MatchString(name) || scripted().MatchString(name) {
		name += endings[media]
	}
	return name
}

// textOf returns what a body says, or "" if it is no text.
func textOf(ctx context.Context, body []byte, kind, media string) string {
	if !strings.HasPrefix(media, "text/") && !strings.HasSuffix(media, "json") && !strings.HasSuffix(media, "/xml") && !strings.HasSuffix(media, "+xml") {
		return ""
	}
	// DetermineEncoding goes by the first kilobyte, and would take UTF-8 that begins in ASCII for Windows-1252.
	if encoding, _, certain := charset.DetermineEncoding(body, kind); certain || !utf8.Valid(body) {
		body, _ = encoding.NewDecoder().Bytes(body) // what cannot be decoded is replaced
	}
	if strings.Contains(media, "html") {
		shown, _ := visible.HTML(ctx, string(body)) // a page that cannot be read is still in the Space
		return strings.Join(shown.Lines, "\n")
	}
	return strings.TrimSpace(string(body))
}
