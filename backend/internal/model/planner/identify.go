package planner

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"errand/backend/api"
)

// Found is a server that answered.
type Found struct {
	// Kind is empty for a program that is neither llama-server nor Ollama. Such
	// a one may be a gateway to a cloud, so it is used only when the user names it.
	Kind    api.PlannerKind
	BaseURL string
	// Models leaves out those that run in a cloud, and those that cannot chat.
	Models []string
}

// Identify asks what runs at an address, and reports whether anything answered.
// It sends no key and no text of the user's.
func Identify(ctx context.Context, baseURL string) (Found, bool) {
	l := newLink("", "", Server{BaseURL: baseURL}, "")
	if l.refusal != nil {
		return Found{}, false
	}
	resp, err := l.send(ctx, "/api/tags", nil)
	if err != nil {
		return Found{}, false
	}
	found := Found{BaseURL: l.BaseURL, Models: []string{}}
	var tags struct {
		Models []tag
		// Data tells llama-server, which imitates this route, from Ollama.
		Data []any
	}
	if resp.decode(&tags) && tags.Models != nil && tags.Data == nil {
		found.Kind = api.Ollama
		for _, t := range tags.Models {
			name := cmp.Or(t.Name, t.Model)
			embeds := strings.Contains(name, "embed") || strings.Contains(t.Details.Family, "bert")
			if name != "" && !embeds && !t.remote() && CheckModel(name) == nil {
				found.Models = append(found.Models, name)
			}
		}
		return found, true
	}
	if resp, err = l.send(ctx, "/v1/models", nil); err != nil {
		return found, true
	}
	var list struct {
		Data []struct {
			ID    string `json:"id"`
			Owner string `json:"owned_by"`
		}
	}
	if resp.decode(&list) {
		for _, m := range list.Data {
			if m.Owner == "llamacpp" {
				found.Kind, found.Models = api.LlamaServer, append(found.Models, m.ID)
			}
		}
	} else if resp.status == http.StatusServiceUnavailable && resp.complaint() == "Loading model" {
		found.Kind = api.LlamaServer
	}
	return found, true
}
