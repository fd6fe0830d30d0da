package planner

import (
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"errand/backend/api"
)

func forbidden(t *testing.T) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s %s was sent", r.Method, r.URL) }
}

func TestForeignAddressAndRedirectAreRefused(t *testing.T) {
	eachKind(t, func(t *testing.T, open func(Server) Planner) {
		_, err := open(Server{BaseURL: "http://models.invalid", Model: "tiny"}).Next(t.Context(), request())
		wantError(t, err, api.NoModel, "models.invalid is not this computer")
		redirect := http.RedirectHandler("http://models.invalid/chat", http.StatusTemporaryRedirect)
		_, err = open(chatServer(t, redirect.ServeHTTP)).Next(t.Context(), request())
		wantError(t, err, api.NoModel, "redirects to models.invalid")
	})
}

// Go reads the proxy variables once, so the calls are made in a new process.
func TestProxyFromEnvironmentReceivesNothing(t *testing.T) {
	if address := os.Getenv("TEST_BEHIND_PROXY"); address != "" {
		eachKind(t, func(t *testing.T, open func(Server) Planner) {
			if _, err := open(Server{BaseURL: address, Model: "tiny"}).Next(t.Context(), request()); err != nil {
				t.Error(err)
			}
		})
		return
	}
	proxy := serve(t, map[string]http.HandlerFunc{"/": forbidden(t)})
	// Go spares 127.0.0.1 and localhost by itself, but not this name.
	address := strings.Replace(chatServer(t, says(finish, "stop")).BaseURL, "127.0.0.1", "model.localhost", 1)
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "TEST_BEHIND_PROXY="+address, "HTTP_PROXY="+proxy.URL, "http_proxy="+proxy.URL, "NO_PROXY=", "no_proxy=")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

func TestCloudNamesAreRefusedWithNoContact(t *testing.T) {
	server := serve(t, map[string]http.HandlerFunc{"/": forbidden(t)})
	eachKind(t, func(t *testing.T, open func(Server) Planner) {
		open(Server{BaseURL: server.URL, Model: "tiny"}) // making a planner contacts nothing
		for _, model := range []string{"gpt-oss:120b-cloud", "glm:cloud", " GLM:Cloud ", "glm-cloud:latest"} {
			_, err := open(Server{BaseURL: server.URL, Model: model}).Next(t.Context(), request())
			wantError(t, err, api.NoModel, "cloud model")
		}
	})
	if err := CheckModel("cloudy:7b"); err != nil {
		t.Error(err)
	}
}

func TestAliasOfCloudModelGetsNoPrompt(t *testing.T) {
	const alias = `{"models":[{"name":"mine:latest","remote_host":"https://models.invalid"}]}`
	for name, c := range map[string]struct {
		open       func(Server) Planner
		tags, show string
	}{
		"in the list":             {NewOllama, alias, `{}`},
		"shown with a host":       {NewOllama, `{"models":[]}`, `{"remote_host":"https://models.invalid"}`},
		"shown with a model":      {NewOllama, `{"models":[{"name":"mine:latest"}]}`, `{"remote_model":"big"}`},
		"asked as a llama-server": {NewLlamaServer, alias, `{}`},
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, map[string]http.HandlerFunc{"/api/tags": answer(200, c.tags), "/api/show": answer(200, c.show), "/": forbidden(t)})
			_, err := c.open(Server{BaseURL: server.URL, Model: "Mine"}).Next(t.Context(), request())
			wantError(t, err, api.NoModel, "cloud model")
		})
	}
}

func TestOllamaThatCannotVouchForModelGetsNoPrompt(t *testing.T) {
	broken := answer(500, `{"error":"disk"}`)
	server := serve(t, map[string]http.HandlerFunc{"/api/tags": broken, "/api/show": broken, "/": forbidden(t)})
	_, err := NewOllama(Server{BaseURL: server.URL, Model: "mine"}).Next(t.Context(), request())
	wantError(t, err, api.NoModel, "disk")
}

func TestIdentify(t *testing.T) {
	for name, c := range map[string]struct {
		all    http.HandlerFunc
		kind   api.PlannerKind
		models []string
	}{
		"Ollama":       {answer(200, `{"models":[{"name":"a:1b"},{"name":"b:cloud"},{"name":"c","remote_model":"d"},{"name":"nomic-embed-text"}]}`), api.Ollama, []string{"a:1b"}},
		"empty Ollama": {answer(200, `{"models":[]}`), api.Ollama, nil},
		"llama-server": {answer(200, `{"models":[{"name":"a.gguf"}],"data":[{"id":"a.gguf","owned_by":"llamacpp"}]}`), api.LlamaServer, []string{"a.gguf"}},
		"loading":      {answer(503, `{"error":{"message":"Loading model"}}`), api.LlamaServer, nil},
		"gateway":      {answer(200, `{"data":[{"id":"big","owned_by":"someone"}]}`), "", nil},
		"web site":     {answer(200, "<html>"), "", nil},
	} {
		found, ok := Identify(t.Context(), serve(t, map[string]http.HandlerFunc{"/": c.all}).URL)
		if !ok || found.Kind != c.kind || !slices.Equal(found.Models, c.models) {
			t.Errorf("%s was identified as %+v", name, found)
		}
	}
}
