package loan_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/link/linktest"
	"errand/backend/internal/browser/loan"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/browser/proxy"
)

// patience bounds every wait. It is reached only by a test that fails.
const patience = 90 * time.Second

var (
	exchange    linktest.Exchange
	switchboard link.Switchboard
	// callers has, by its token, a channel for the calls of each browser that plays the user's.
	callers sync.Map
	// shared are the user's browsers, started when a test first needs one.
	shared = map[launch.Kind]*browser{}
)

func TestMain(m *testing.M) {
	if err := os.Setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1"); err != nil {
		log.Fatal(err)
	}
	exchange.Main(answer, func() {
		m.Run()
		for _, b := range shared {
			b.Stop()
		}
	})
}

func answer(token string, call io.ReadWriteCloser) {
	known, _ := callers.Load(token)
	if calls, ok := known.(chan io.ReadWriteCloser); ok {
		calls <- call
	} else {
		switchboard.Put(token, call)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	if !eventually(holds) {
		t.Fatalf("gave up waiting until %s", what)
	}
}

// program returns one that starts a browser which takes the test sites' certificate, and tries WebRTC on loopback.
func program(t *testing.T, kind launch.Kind) string {
	found, err := launch.Find(kind, "")
	must(t, err)
	if kind == launch.Firefox {
		return found
	}
	script := filepath.Join(exchange.Dir, "chromium-"+rand.Text())
	const flags = `--ignore-certificate-errors --allow-loopback-in-peer-connection --use-fake-ui-for-media-stream --use-fake-device-for-media-stream --password-store=basic "--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP outside.test* 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"`
	// Errand switches preloading off. With it on, as in an everyday browser, the proxy alone is put to the test.
	const preload = `file="${1#*=}/Default/Preferences"; sed 's/"network_prediction_options":2/"network_prediction_options":0/' "$file" > "$file.new" && mv "$file.new" "$file"`
	must(t, os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\n%s\nexec %q %s \"$@\"\n", preload, found, flags), 0o700))
	return script
}

// browser plays the user's own. Like an everyday one, it outlives its link.
type browser struct {
	*launch.Browser
	profile.Linked
	kind  launch.Kind
	dir   string
	calls chan io.ReadWriteCloser
}

func start(t *testing.T, kind launch.Kind, dir string) *browser {
	t.Helper()
	b, token := &browser{kind: kind, dir: dir, calls: make(chan io.ReadWriteCloser, 16)}, rand.Text()
	callers.Store(token, b.calls)
	if prefs := filepath.Join(dir, "profile", "prefs.js"); kind == launch.Firefox && !exists(prefs) {
		quiet, err := os.ReadFile("../launch/throwaway.prefs")
		must(t, errors.Join(err, os.MkdirAll(filepath.Dir(prefs), 0o700)))
		must(t, os.WriteFile(prefs, append(quiet, `user_pref("media.peerconnection.ice.loopback", true);
user_pref("media.peerconnection.ice.obfuscate_host_addresses", false);
user_pref("network.dns.localDomains", "outside.test");
user_pref("security.warn_submit_secure_to_insecure", false);
user_pref("network.prefetch-next.aggressive", true);
user_pref("browser.download.dir", "`+dir+`");`...), 0o600))
	}
	self, err := os.Executable()
	must(t, err)
	b.Browser, err = launch.Start(t.Context(), launch.Options{Kind: kind, Program: program(t, kind), Headless: true, Dir: dir, Relay: self, RelayEnv: exchange.RelayEnv(token)})
	must(t, err)
	if kind == launch.Firefox {
		b.inFirefox(t, `Cc["@mozilla.org/security/certoverride;1"].getService(Ci.nsICertOverrideService).setDisableAllSecurityChecksAndLetAttackersInterceptMyData(true)`)
		// An everyday Firefox prefetches. One that Errand launches does not.
		b.inFirefox(t, `["network.prefetch-next", "network.dns.disablePrefetch", "network.http.speculative-parallel-limit"].forEach((name) => Services.prefs.clearUserPref(name))`)
	}
	b.relink(t)
	return b
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// relink takes the extension's next call.
func (b *browser) relink(t *testing.T) {
	t.Helper()
	select {
	case call := <-b.calls:
		l, err := link.Accept(call)
		must(t, err)
		b.Linked = profile.Linked{ID: "own", Name: "own", Link: l, Arm: arm.New(l, b.Marionette)}
		_, err = l.Welcome(t.Context(), link.Welcome{Launched: true})
		must(t, err)
	case <-time.After(patience):
		t.Fatal("the extension did not call in")
	}
}

// inFirefox asks Firefox itself, and not the extension, for the value of an expression.
func (b *browser) inFirefox(t *testing.T, expression string) string {
	t.Helper()
	var reply struct{ Value string }
	must(t, b.Marionette.Call(t.Context(), "Marionette:SetContext", map[string]any{"value": "chrome"}, nil))
	must(t, b.Marionette.Call(t.Context(), "WebDriver:ExecuteScript", map[string]any{"script": "return String(" + expression + ")"}, &reply))
	must(t, b.Marionette.Call(t.Context(), "Marionette:SetContext", map[string]any{"value": "content"}, nil))
	return reply.Value
}

// inBoth runs a test with the user's browser of each kind, and not under -short.
func inBoth(t *testing.T, test func(*testing.T, *browser)) {
	if testing.Short() {
		t.Skip("it starts browsers")
	}
	for _, kind := range launch.Kinds() {
		t.Run(string(kind), func(t *testing.T) { test(t, own(t, kind)) })
	}
}

func own(t *testing.T, kind launch.Kind) *browser {
	if shared[kind] == nil {
		shared[kind] = start(t, kind, filepath.Join(exchange.Dir, string(kind)))
		_, err := shared[kind].Arm.Open(t.Context(), true) // held for good, so that the browser never loses its last tab
		must(t, err)
	}
	return shared[kind]
}

// fenced is a Place, with what it has reported.
type fenced struct {
	*loan.Place
	t   *testing.T
	dir string

	mu      sync.Mutex
	blocked []loan.Blocked
}

// oneName is a network on which, as in the user's browsers, outside.test is this computer.
var oneName = proxy.Network{Resolve: func(_ context.Context, host string) ([]netip.Addr, error) {
	if host != "outside.test" {
		return nil, errors.New("no such host")
	}
	return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
}}

func lend(t *testing.T, b *browser, terms loan.Terms, ownPorts ...string) *fenced {
	t.Helper()
	return open(t, b.kind, &b.Linked, terms, loan.Config{Network: oneName, OwnPorts: func() []string { return ownPorts }})
}

func open(t *testing.T, kind launch.Kind, from *profile.Linked, terms loan.Terms, c loan.Config) *fenced {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	f := &fenced{t: t, dir: filepath.Join(exchange.Dir, "loans-"+rand.Text())}
	c.Dir, c.Launching = f.dir, profile.Config{
		Preferred: func(context.Context) launch.Kind { return kind }, Program: program(t, kind), Headless: true,
		Relay: self, RelayEnv: exchange.RelayEnv, Switchboard: &switchboard, Changed: func() {},
	}
	places, err := loan.New(c)
	must(t, err)
	t.Cleanup(func() { must(t, places.Close()) })
	f.Place, err = places.Open(t.Context(), from, terms, func(b loan.Blocked) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.blocked = append(f.blocked, b)
	})
	must(t, err)
	return f
}

func (f *fenced) arm() *arm.Arm {
	f.t.Helper()
	a, err := f.Arm(f.t.Context())
	must(f.t, err)
	return a
}

func (f *fenced) reports() []loan.Blocked {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.blocked)
}

func (f *fenced) reported(host string, why loan.Reason) bool {
	return slices.ContainsFunc(f.reports(), func(b loan.Blocked) bool { return b.Host == host && b.Reason == why })
}

// visit opens an address in a new tab, which is closed when the test ends. The page need not load.
func visit(t *testing.T, a *arm.Arm, address string) *arm.Tab {
	t.Helper()
	tab, err := a.OpenAnother(t.Context())
	must(t, err)
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		_ = tab.Close(ctx) // a wipe may have closed it
		tab.Release(ctx)
	})
	if _, err = tab.Go(t.Context(), address); err != nil {
		t.Log(address, err)
	}
	return tab
}

// eval returns the value of an expression in a tab's page.
func eval(t *testing.T, tab *arm.Tab, expression string) (value string) {
	t.Helper()
	raw, err := tab.Evaluate(t.Context(), "String("+expression+")")
	must(t, err)
	must(t, json.Unmarshal(raw, &value))
	return value
}
