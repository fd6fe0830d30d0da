package planner

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/model/loopback"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/wait"
)

const (
	// ContextTokens is the context that Errand asks a server for, where it can.
	ContextTokens = 16384
	// maxReplyTokens leaves room for a long form, and ends a model's loop.
	maxReplyTokens = 1024
	// defaultPatience lets a slow CPU read a full context.
	defaultPatience = 20 * time.Minute
	maxBodyBytes    = 4 << 20
	retryPause      = 250 * time.Millisecond
)

// Server says where a model is served.
type Server struct {
	// BaseURL may be written as people type it.
	BaseURL string
	// Model may be empty for a llama-server, which then uses the one it loaded.
	Model string
	// Key is sent as a bearer token, if it is set.
	Key string
	// Label replaces kind, model and address in sentences for the user.
	Label string
	// Patience bounds one call, loading the model included. Zero is 20 minutes.
	Patience time.Duration
}

// BaseURL returns the base of the routes of a server of this kind, from its
// address as people type it. It refuses one on another computer with api.BadArgs.
func BaseURL(kind api.PlannerKind, typed string) (string, error) {
	if kind == api.Ollama {
		return loopback.BaseURL(typed, "11434")
	}
	return loopback.BaseURL(typed, "8080")
}

// link is the way to one server. Its errors are sentences that name the server.
type link struct {
	Server
	client *http.Client
	// refusal is set when nothing may be sent to this server.
	refusal error
	// start says how to start the server.
	start string
	// role is what its model is to the user. Empty means the planner.
	role string
}

func (l link) called() string { return cmp.Or(l.role, "planner") + ", " + l.Label }

func newLink(kind api.PlannerKind, program string, s Server, start string) link {
	base, err := BaseURL(kind, s.BaseURL)
	s.BaseURL, s.Model = base, strings.TrimSpace(s.Model)
	s.Patience = cmp.Or(s.Patience, defaultPatience)
	if s.Model != "" {
		program = s.Model + " in " + program
	}
	s.Label = cmp.Or(s.Label, program+" at "+base)
	l := link{Server: s, client: loopback.Client(), start: start}
	if err = cmp.Or(err, CheckModel(s.Model)); err != nil {
		l.refusal = noModel("%s", api.AsError(err).Message)
	}
	return l
}

func noModel(format string, args ...any) error { return api.Errorf(api.NoModel, format, args...) }

// bounded runs one whole call within the link's patience.
func (l link) bounded(ctx context.Context, call func(context.Context) (Reply, error)) (Reply, error) {
	if err := cmp.Or(ctx.Err(), l.refusal); err != nil {
		return Reply{}, err
	}
	limited, cancel := context.WithTimeout(ctx, l.Patience)
	defer cancel()
	reply, err := call(limited)
	switch {
	case err != nil && ctx.Err() != nil:
		return Reply{}, ctx.Err()
	case err != nil && limited.Err() != nil:
		return Reply{}, noModel("The %s, gave no answer within %s. Restart its server, or choose a smaller model in Settings.", l.called(), inWords(l.Patience))
	}
	return reply, err
}

func inWords(d time.Duration) string {
	if d < 2*time.Minute {
		return d.String()
	}
	return fmt.Sprintf("%.0f minutes", d.Minutes())
}

const largeBound = `"max(Length|Items)"\s*:\s*\d{4,}`

var largeBounds = lazy.Regexp(`,\s*` + largeBound + `|(` + largeBound + `\s*,?\s*)+`)

// forGrammar returns a schema without its bounds of 1,000 and more. A server's
// grammar spells out each repetition, and past 2,000 of them llama-server drops
// the whole grammar. The token limit bounds a reply anyway.
func forGrammar(schema json.RawMessage) json.RawMessage { return largeBounds().ReplaceAll(schema, nil) }

// send posts payload as JSON, or gets the path when payload is nil.
func (l link) send(ctx context.Context, path string, payload any) (response, error) {
	method, body := http.MethodGet, new(bytes.Buffer)
	if payload != nil {
		method = http.MethodPost
		encoder := json.NewEncoder(body)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(payload); err != nil {
			return response{}, fmt.Errorf("encode the prompt: %w", err)
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, l.BaseURL+path, body)
	if err != nil {
		return response{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	if l.Key != "" {
		req.Header.Set("Authorization", "Bearer "+l.Key)
	}
	resp, err := l.client.Do(req)
	if err != nil {
		return response{}, l.broken(err)
	}
	defer func() { _ = resp.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxBodyBytes+1))
	if err != nil {
		return response{}, l.broken(err)
	}
	if len(data) > maxBodyBytes {
		return response{}, noModel("The %s, sent more than 4 MiB, which no model's reply is. Check its address in Settings.", l.called())
	}
	return response{status: resp.StatusCode, body: data}, nil
}

// chat posts a prompt, and waits while the server is loading its model or busy.
func (l link) chat(ctx context.Context, path string, payload any, progress func(string)) (response, error) {
	for {
		resp, err := l.send(ctx, path, payload)
		if err != nil || !resp.notYet() {
			return resp, err
		}
		if progress != nil {
			progress("Waiting for the model to load")
			progress = nil
		}
		if err := wait.For(ctx, retryPause); err != nil {
			return response{}, err
		}
	}
}
