package everyday_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
	"errand/backend/internal/serve/localapi"
)

// patience bounds every wait. It is reached only by a test that fails.
const patience = 2 * time.Minute

// TestMain lets the test binary be the relay that a browser starts.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "relay" {
		if client.Relay(context.Background(), os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// newUser gives the test a home folder of its own, with no keychain, and returns it.
func newUser(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR", "ERRAND_HOME", "ERRAND_CACHE"} {
		t.Setenv(name, "")
		must(t, os.Unsetenv(name))
	}
	t.Setenv("HOME", home)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(home, "no-bus"))
	return home
}

// app is a running backend, and a client of it.
type app struct {
	*client.Client
	t       *testing.T
	backend *backend.Backend
}

// startApp opens a backend, by default on a data folder whose name needs quoting.
func startApp(t *testing.T, config backend.Config) *app {
	t.Helper()
	if config.Home == "" {
		config.Home = filepath.Join(os.Getenv("HOME"), "Sam's $data")
	}
	config.Headless = true
	b, err := backend.Open(t.Context(), config)
	must(t, err)
	a := &app{t: t, backend: b}
	a.Client, err = client.Dial(t.Context(), b.Home())
	must(t, err)
	t.Cleanup(a.quit)
	return a
}

func (a *app) quit() {
	_ = a.Close()
	must(a.t, a.backend.Close())
}

func (a *app) post(path string, in, out any) error {
	return a.Do(a.t.Context(), http.MethodPost, path, in, out)
}

func get[T any](a *app, path string) (out T) {
	a.t.Helper()
	must(a.t, a.Do(a.t.Context(), http.MethodGet, path, nil, &out))
	return out
}

func (a *app) own() localapi.OwnBrowsers { return get[localapi.OwnBrowsers](a, "/ui/own") }

// register registers a brand, and returns the path that the user is told to load.
func (a *app) register(brand string) string {
	a.t.Helper()
	var own localapi.OwnBrowsers
	must(a.t, a.post("/ui/own/register", localapi.Registration{Browsers: []string{brand}}, &own))
	for _, in := range own.Installs {
		if in.ID == brand {
			return in.Path
		}
	}
	a.t.Fatalf("%s is not listed in %+v", brand, own)
	return ""
}

// linked waits until exactly n profiles are linked, and returns them.
func (a *app) linked(n int) (profiles []localapi.Profile) {
	a.t.Helper()
	await(a.t, fmt.Sprint(n, " profiles are linked"), func() bool {
		profiles = a.own().Profiles
		return len(profiles) == n
	})
	return profiles
}

// tab waits for the tab that has loaded an address.
func (a *app) tab(address string) (found localapi.Tab) {
	a.t.Helper()
	await(a.t, "a tab shows "+address, func() bool {
		tabs := get[localapi.Browser](a, "/ui/browser").Tabs
		i := slices.IndexFunc(tabs, func(t localapi.Tab) bool { return t.URL == address && t.Title == "Lamp" })
		if i >= 0 {
			found = tabs[i]
		}
		return i >= 0
	})
	return found
}

// press has a run press the lamp's button, approves its cards, and returns the ended run with them.
func (a *app) press(tab localapi.Tab) (run api.Run, cards []api.Card) {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(a.t.Context(), patience)
	defer cancel()
	script := []api.Call{
		{Tool: "click", Args: json.RawMessage(`{"label":"Send the signal"}`)},
		{Tool: "finish", Args: json.RawMessage(`{"summary":"Pressed."}`)},
	}
	run, err := a.Start(ctx, api.RunRequest{
		Goal: "Press the button", Profile: tab.Profile, TabID: tab.ID, Planner: &api.PlannerChoice{Kind: api.Scripted, Script: script},
	})
	must(a.t, err)
	for event, err := range a.Events(ctx, run.ID) {
		must(a.t, err)
		if event.Card != nil && event.Card.Answer == "" {
			cards = append(cards, *event.Card)
			_, err = a.Answer(ctx, event.Card.ID, api.CardAnswer{Answer: api.Approve})
			must(a.t, err)
		}
	}
	run = get[api.Run](a, "/v1/runs/"+run.ID)
	if run.Status != api.Done {
		a.t.Fatalf("the run did not finish: %+v", run)
	}
	return run, cards
}

// lampSite serves, at every path, a page that tells whether its button's last click was trusted.
func lampSite(t *testing.T, more string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><title>Lamp</title><p id=lamp>Dark</p>
<button onclick="lamp.textContent = (event.isTrusted ? 'Trusted ' : 'Synthetic ') + Date.now()">Send the signal</button>`+more)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/"
}
