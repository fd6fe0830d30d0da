package everyday_test

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
	"errand/backend/internal/browser/everyday"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/link/linktest"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/serve/localapi"
	"errand/backend/internal/system/files"
	"errand/backend/internal/system/site"
)

func newRoster(t *testing.T) *everyday.Roster {
	r := everyday.New(everyday.Setup{}, func() {}, func(profile.Linked) {})
	t.Cleanup(r.Close)
	return r
}

// callIn links an arm that has kept an id and a name, and returns its profile.
func callIn(t *testing.T, r *everyday.Roster, who link.Identity) everyday.Profile {
	t.Helper()
	before := len(r.Profiles())
	r.Admit(linktest.New(t, link.Protocol, "firefox", map[string]linktest.Method{"link.welcome": func(params json.RawMessage) (any, error) {
		var w link.Welcome
		err := json.Unmarshal(params, &w)
		if w.Renew {
			who.ID += "'"
		}
		if w.Name != "" {
			who.Name = w.Name
		}
		return who, err
	}}).Backend)
	await(t, "the arm is linked", func() bool { return len(r.Profiles()) > before })
	return r.Profiles()[before]
}

func TestNoTwoProfilesShareAnIDOrAName(t *testing.T) {
	r := newRoster(t)
	for _, c := range []struct{ kept, want link.Identity }{
		{link.Identity{ID: "a", Name: "Work"}, link.Identity{ID: "a", Name: "Work"}},
		{link.Identity{ID: "a", Name: "Work"}, link.Identity{ID: "a'", Name: "Work 2"}}, // a copy of its folder
		{link.Identity{ID: "b", Name: "WORK"}, link.Identity{ID: "b", Name: "WORK 3"}},
		{link.Identity{ID: "c", Name: "Errand"}, link.Identity{ID: "c", Name: "Errand 2"}},
		{link.Identity{ID: "d", Name: "\u202e\n"}, link.Identity{ID: "d", Name: "Firefox"}},
	} {
		if p := callIn(t, r, c.kept); p.ID != c.want.ID || p.Name != c.want.Name {
			t.Errorf("%+v became %s, %q", c.kept, p.ID, p.Name)
		}
	}
	for _, name := range []string{" ", "work 2", "throw-away", "b", strings.Repeat("x", 41)} {
		if _, err := r.Rename(t.Context(), "a", name); !api.HasCode(err, api.BadArgs) {
			t.Errorf("renaming to %q: %v", name, err)
		}
	}
	if _, err := r.Find("Home"); err == nil || !strings.Contains(err.Error(), "Work, Work 2") {
		t.Errorf("an unknown profile: %v", err)
	}
}

func TestAMismatchShowsWhileItsBrowserIsThere(t *testing.T) {
	r := newRoster(t)
	arm := linktest.New(t, link.Protocol+1, "firefox", nil)
	r.Admit(arm.Backend)
	await(t, "it is refused", func() bool { return len(r.Problems()) > 0 })
	if why := r.Problems()[0]; !strings.Contains(why, "Firefox") || !strings.Contains(why, "Update Errand") || len(r.Profiles()) > 0 {
		t.Errorf("the problem is %q, and the profiles are %+v", why, r.Profiles())
	}
	arm.Close()
	await(t, "the problem has gone", func() bool { return len(r.Problems()) == 0 })
}

func TestABackendWhoseCardsARuleAnswersNeverReachesAnEverydayBrowser(t *testing.T) {
	newUser(t)
	a := startApp(t, backend.Config{ThrowAway: true, Approve: "all"})
	for path, body := range map[string]any{"/ui/own/register": localapi.Registration{}, "/ui/own/attach": localapi.Attachment{Port: ownPort(t)}} {
		if err := a.post(path, body, nil); !api.HasCode(err, api.BadArgs) {
			t.Errorf("%s: %v", path, err)
		}
	}

	t.Setenv("ERRAND_HOME", a.backend.Home())
	fromArm, arm := io.Pipe()
	heard, toArm := io.Pipe()
	ended := make(chan error)
	go func() { ended <- client.Relay(context.WithoutCancel(t.Context()), fromArm, toArm) }()
	const hello, waiting = `{"hello":{}}`, `{"waiting":true}`
	_, err := arm.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(hello))), hello...))
	must(t, err)
	first := make([]byte, 4+len(waiting))
	if _, err := io.ReadFull(heard, first); err != nil || string(first[4:]) != waiting {
		t.Errorf("the arm heard %q, %v", first, err)
	}
	must(t, arm.Close())
	must(t, <-ended) // a waiting relay goes with its browser
}

// ownPort returns a port on which the test itself listens.
func ownPort(t *testing.T) int {
	port, err := strconv.Atoi(site.Port(lampSite(t, "")))
	must(t, err)
	return port
}

func TestASandboxedBrowserIsNamedAndAnUnknownOneRefused(t *testing.T) {
	home := newUser(t)
	t.Setenv("PATH", filepath.Join(home, "bin"))
	must(t, files.Replace(filepath.Join(home, "bin", "firefox"), []byte("#!/bin/sh\nexec /snap/bin/firefox"), 0o700))
	setup := everyday.Setup{Program: "/old/errand", Home: filepath.Join(home, "data")}
	if in := setup.List()[0]; in.ID != "firefox" || !strings.Contains(in.Problem, "Snap") {
		t.Errorf("Firefox is listed as %+v", in)
	}
	if err := setup.Register("netscape"); !api.HasCode(err, api.BadArgs) {
		t.Errorf("an unknown browser: %v", err)
	}
}

func TestAnUpdateOrAMoveReachesWhatWasRegistered(t *testing.T) {
	home := newUser(t)
	setup := everyday.Setup{Program: "/old/errand", Home: filepath.Join(home, "data")}
	must(t, setup.Register("edge"))
	script := filepath.Join(setup.Home, "extension", "chromium", "background.js")
	must(t, os.Remove(script))
	setup.Program = "/new/errand"
	setup.Refresh()
	config, err := os.UserConfigDir()
	must(t, err)
	pointers, err := filepath.Glob(filepath.Join(config, "*", "NativeMessagingHosts", "*.everyday.sh"))
	if err != nil || len(pointers) != 1 {
		t.Fatalf("the pointers are %q, %v", pointers, err)
	}
	if text, _ := os.ReadFile(pointers[0]); !strings.Contains(string(text), "/new/errand") || !exists(script) {
		t.Errorf("the pointer says %q, and the extension is whole: %v", text, exists(script))
	}
}
