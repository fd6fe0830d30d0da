package backend_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
)

// apart keeps a test from this computer's keychain, model servers and cache.
func apart(t *testing.T) {
	keyring.MockInitWithError(errors.New("no keychain"))
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+t.TempDir()+"/none")
	t.Setenv("ERRAND_MODEL_SERVERS", "")
	t.Setenv("ERRAND_CACHE", t.TempDir())
}

func open(t *testing.T, config backend.Config) (*backend.Backend, *client.Client) {
	t.Helper()
	apart(t)
	b, err := backend.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := b.Close(); err != nil {
			t.Error(err)
		}
	})
	c, err := client.Dial(t.Context(), b.Home())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return b, c
}

// asking starts a run that asks a question and then finishes. It calls waiting
// with the card, and returns the run's last event.
func asking(t *testing.T, c *client.Client, waiting func(api.Card)) (last api.Event) {
	t.Helper()
	run, err := c.Start(t.Context(), api.RunRequest{Goal: "Which colour?", Planner: &api.PlannerChoice{Kind: api.Scripted, Script: []api.Call{
		{Tool: "ask_user", Args: json.RawMessage(`{"question":"Which?"}`)}, {Tool: "finish", Args: json.RawMessage(`{"summary":"Blue."}`)},
	}}})
	if err != nil {
		t.Fatal(err)
	}
	for last, err = range c.Events(t.Context(), run.ID) {
		if err != nil {
			t.Fatal(err)
		}
		if last.Type == api.EventCard {
			waiting(*last.Card)
		}
	}
	return last
}

func TestARunThroughTheLibraryInAFolderOfAnyName(t *testing.T) {
	for _, name := range []string{"home", "a b #é 100%", strings.Repeat("too long for a socket ", 6) + "!"} {
		b, c := open(t, backend.Config{Home: filepath.Join(t.TempDir(), name)})
		result := asking(t, c, func(card api.Card) {
			if _, err := c.Answer(t.Context(), card.ID, api.CardAnswer{Answer: api.Reply, Text: "Blue"}); err != nil {
				t.Fatal(err)
			}
		})
		if run, err := c.Run(t.Context(), result.ID); run.Status != api.Done || len(run.Steps) != 2 {
			t.Errorf("in %q: %+v, %v", name, run, err)
		}
		paths, _ := fs.Glob(os.DirFS(b.Home()), "*")
		for _, path := range append(paths, ".") {
			if info, err := os.Stat(filepath.Join(b.Home(), path)); err != nil || (runtime.GOOS != "windows" && info.Mode()&0o077 != 0) {
				t.Errorf("%s is not the user's alone: %v, %v", path, info, err)
			}
		}
	}
}

func TestClosingTellsClientsAndLeavesNothingTemporary(t *testing.T) {
	b, c := open(t, backend.Config{Temporary: true})
	result := asking(t, c, func(api.Card) {
		if err := b.Close(); err != nil {
			t.Error(err)
		}
	})
	_, statErr := os.Stat(b.Home())
	_, dialErr := client.Dial(t.Context(), b.Home())
	if result.Status != api.Interrupted || !errors.Is(statErr, fs.ErrNotExist) || !errors.Is(dialErr, client.ErrNoBackend) {
		t.Errorf("got %+v; %v; %v", result, statErr, dialErr)
	}
}

func TestOneBackendOwnsAFolder(t *testing.T) {
	home := t.TempDir()
	first, c := open(t, backend.Config{Home: home})
	if _, err := backend.Open(t.Context(), backend.Config{Home: home, Wait: time.Millisecond}); !api.HasCode(err, api.Busy) {
		t.Fatalf("a second got %v", err)
	}
	if tools, err := c.Tools(t.Context()); len(tools) == 0 {
		t.Fatalf("the first no longer answers: %v", err)
	}
	go first.Close()
	open(t, backend.Config{Home: home, Wait: time.Minute})
}

func TestConfigsThatAreRefused(t *testing.T) {
	apart(t)
	for _, config := range []backend.Config{{Approve: "all"}, {Approve: "some", ThrowAway: true}, {Browser: "lynx"}, {CardTimeout: -1}} {
		config.Temporary = true
		if _, err := backend.Open(t.Context(), config); !api.HasCode(err, api.BadArgs) {
			t.Errorf("%+v gave %v", config, err)
		}
	}
}

func TestEveryRefusalHasACodeAndASentence(t *testing.T) {
	_, c := open(t, backend.Config{Temporary: true})
	for _, call := range []struct {
		route, body string
		want        api.Code
	}{
		{"POST /v1/runs", `{"goal":`, api.BadArgs},
		{"POST /v1/runs", `{"goal":7}`, api.BadArgs},
		{"POST /v1/runs", `{"goal":"x","planner":{"kind":"oracle"}}`, api.BadArgs},
		{"POST /v1/runs", `{"goal":"` + strings.Repeat("x", api.MaxGoal+1) + `"}`, api.TooLarge},
		{"GET /v1/runs?limit=0", "", api.BadArgs},
		{"GET /v1/runs/none", "", api.NotFound},
		{"DELETE /v1/runs/none", "", api.NotFound},
		{"POST /v1/runs/none/stop", "", api.NotFound},
		{"POST /v1/runs//stop", "", api.BadArgs},
		{"GET /v1/events?run=none", "", api.NotFound},
		{"POST /v1/cards/none/answer", `{"answer":"approve"}`, api.NotFound},
		{"POST /v1/cards/none/answer", `{"answer":"expired"}`, api.BadArgs},
		{"PUT /ui/settings", `{"planner":{"baseUrl":"https://models.example"}}`, api.BadArgs},
		{"POST /ui/browser/open", `{"url":"file:///etc/hosts"}`, api.BadArgs},
		{"GET /v2/runs", "", api.NotFound},
	} {
		method, path, _ := strings.Cut(call.route, " ")
		_, err := c.Stream(t.Context(), method, path, strings.NewReader(call.body))
		if !api.HasCode(err, call.want) || !strings.HasSuffix(err.Error(), ".") {
			t.Errorf("%s %.50s gave %v, want %s", call.route, call.body, err, call.want)
		}
	}
}

func TestTheFrontEndIsServedOnThisComputerAlone(t *testing.T) {
	b, _ := open(t, backend.Config{Temporary: true})
	for _, address := range []string{"0.0.0.0:0", ":0", "[::]:0", "shop.example:80", "127.0.0.1"} {
		if _, err := b.ServeUI(t.Context(), address, http.NotFoundHandler()); !api.HasCode(err, api.BadArgs) {
			t.Errorf("%s gave %v", address, err)
		}
	}
}
