package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"mime"
	"net/http"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
)

// longestBody is ntfy's limit, past which a message becomes an attachment.
const longestBody = 4096

// Message is all that a request says. As JSON, it is the body.
type Message struct {
	// Event is that of the one Item, or "digest".
	Event string `json:"event"`
	Title string `json:"title"`
	Body  string `json:"message"`
	// Priority is "high", "default" or "low".
	Priority string `json:"priority"`
	Items    []Item `json:"items"`
	// Tag is the short name of the emoji that ntfy shows.
	Tag string `json:"-"`
}

// Item is one thing that a Message tells of.
type Item struct {
	Event string `json:"event"`
	Run   string `json:"run"`
	Goal  string `json:"goal,omitempty"`
}

// Post is a Message on its way to a Target.
type Post struct {
	Target  Target
	Format  Format
	Message Message
}

// request sets every header itself, so that the transport adds none that Preview would miss.
func (p Post) request(ctx context.Context) (*http.Request, error) {
	header := http.Header{"User-Agent": {"Errand"}}
	var body bytes.Buffer
	if p.Format == Ntfy {
		body.WriteString(page.Clip(p.Message.Body, longestBody-1))
		header.Set("Content-Type", "text/plain; charset=utf-8")
		header.Set("Title", mime.BEncoding.Encode("UTF-8", p.Message.Title))
		header.Set("Priority", p.Message.Priority)
		header.Set("Tags", p.Message.Tag)
	} else {
		header.Set("Content-Type", "application/json")
		encoder := json.NewEncoder(&body)
		encoder.SetIndent("", "  ") // it is read in the preview
		if err := encoder.Encode(p.Message); err != nil {
			return nil, err
		}
	}
	if p.Target.Authorization != "" {
		header.Set("Authorization", p.Target.Authorization)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, p.Target.Address, &body)
	if err != nil {
		return nil, api.Errorf(api.BadArgs, "The webhook's address cannot be used. Type it again.")
	}
	req.Header, req.Close = header, true
	return req, nil
}

// Preview returns the request byte for byte as it is sent, but with dots for the token.
func (p Post) Preview(ctx context.Context) (string, error) {
	if scheme, _, found := strings.Cut(p.Target.Authorization, " "); found {
		p.Target.Authorization = scheme + " ••••••••"
	}
	req, err := p.request(ctx)
	if err != nil {
		return "", err
	}
	var wire strings.Builder
	err = req.Write(&wire)
	return wire.String(), err
}
