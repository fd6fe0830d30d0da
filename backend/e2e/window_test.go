//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"errand/backend/api"
	"errand/backend/client"
)

// typeGoal types the goal "x" and Enter until the model is asked. Keys are lost until the page has loaded.
func (u user) typeGoal(app *job, m *model) {
	u.t.Helper()
	window := u.window(app)
	app.await("the typed goal to reach the model", func() bool {
		if !m.asked() {
			u.xdotool("windowfocus", window, "key", "ctrl+a", "x", "Return")
		}
		return m.asked()
	})
}

// page waits for the window to show its page.
func (u user) page(app *job) (window string) {
	u.t.Helper()
	window, screen := u.window(app), u.pixels()
	app.await("the page", func() bool { return screen.ink() > blank })
	return window
}

// close presses the window's close button.
func (u user) close(window string) { must(u.t, u.command("wmctrl", "-i", "-c", window).Run()) }

func (u user) awaitNoWindow(app *job) {
	u.t.Helper()
	app.await("the window's process to end", func() bool {
		for pid, command := range u.processes() {
			if strings.HasPrefix(command, program+" ") && pid != app.cmd.Process.Pid && !strings.Contains(command, " run ") {
				return false
			}
		}
		return true
	})
}

// awaitDialog waits for the shade that a dialog lays over a light page.
func (u user) awaitDialog(app *job) {
	u.t.Helper()
	screen := u.pixels()
	app.await("a dialog", func() bool { return screen.shade() > 100 && screen.shade() < 215 })
}

func TestTheWindowRunsAGoalAndOutlivesItsBackendAndItsPage(t *testing.T) {
	t.Parallel()
	m := newModel(t, askDay)
	u := newUser(t).withDisplay().with("ERRAND_MODEL_SERVERS=" + m.url) // and with no session bus
	backend := u.serve()
	u.put("/ui/first-run", map[string]string{"firstRun": "done"})
	app := u.start()
	window := u.page(app)
	backend.signal(syscall.SIGKILL).exits(-1)
	killed := 0
	for pid, command := range u.processes() {
		if strings.Contains(command, "WebKitWebProcess") && syscall.Kill(pid, syscall.SIGKILL) == nil {
			killed++
		}
	}
	if killed == 0 {
		t.Fatalf("the page has no process among %v", u.processes())
	}
	u.typeGoal(app, m)
	eventually(t, "the run waits", func() bool { return len(u.cards()) > 0 })

	u.xdotool("windowunmap", "--sync", window)
	u.run(0).says("open already")
	if raised := u.window(app); raised != window {
		t.Errorf("the window was %s, and is %s", window, raised)
	}

	app.signal(syscall.SIGTERM).exits(0)
	runs := u.runs()
	if first := runs[len(runs)-1]; first.Goal != "x" || first.Status != api.Interrupted {
		t.Errorf("the run is not on record as interrupted: %+v", first)
	}
}

func TestClosingTheWindowNeverHidesErrandUnasked(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDisplay()
	bus := u.startBus()
	u.startWindowManager()
	must(t, os.Mkdir(u.path("data"), 0o700))
	must(t, os.WriteFile(u.path("data/window.json"), []byte(`{"width":90000,"height":-3}`), 0o600))
	size := func(window string) string {
		_, size, _ := strings.Cut(u.xdotool("getwindowgeometry", window), "Geometry: ")
		return strings.TrimSpace(size)
	}
	app := u.start()
	tray, window := trayOf(app, bus), u.page(app)
	if got := size(window); got != "1080x760" {
		t.Errorf("an absurd size gave %s", got)
	}

	// With no tray it says so, and a second close keeps the run going.
	run := u.play(nil, lookGoal, askDay)
	tray.await("Deny")
	u.close(window)
	u.awaitDialog(app)
	u.close(window)
	u.awaitNoWindow(app)
	u.run(0).says("open already")
	window = u.page(app)

	// With one, it goes there at once.
	u.startPanel(bus)
	u.awaitTray("showing")
	u.xdotool("windowsize", "--sync", window, "1100", "780")
	u.xdotool("windowactivate", "--sync", window, "key", "ctrl+w")
	u.awaitNoWindow(app)
	tray.press("Open")
	if window = u.page(app); size(window) != "1100x780" {
		t.Errorf("the size came back as %s", size(window))
	}

	// Quit asks while a run is under way.
	u.xdotool("windowactivate", "--sync", window, "key", "ctrl+q")
	u.awaitDialog(app)
	if run.ended() {
		t.Fatalf("the run did not last: %s", run)
	}
	u.xdotool("key", "ctrl+q")
	run.ends(api.Stopped)
	app.exits(0)
}

func TestAMaximisedWindowComesBackSoAndClosingCanQuit(t *testing.T) {
	if t.Parallel(); testing.Short() {
		t.Skip("it starts the window twice")
	}
	u := newUser(t).withDisplay()
	u.startWindowManager()
	maximised := func(window string) bool { return strings.Contains(u.xdotool("getwindowgeometry", window), "1280x") }
	app := u.start()
	window := u.page(app)
	u.put("/ui/desktop/closing", map[string]string{"closing": "quit"})
	must(t, u.command("wmctrl", "-i", "-r", window, "-b", "add,maximized_vert,maximized_horz").Run())
	app.await("the window to be maximised", func() bool { return maximised(window) })
	u.close(window)
	app.exits(0)

	app = u.start()
	window = u.window(app)
	app.await("the window to be maximised again", func() bool { return maximised(window) })
	app.signal(syscall.SIGKILL).exits(-1) // which must take the window along
}

// darkStyle is the part of the desktop's portal that says whether the style is dark.
type darkStyle struct{ atomic.Uint32 }

func (s *darkStyle) Read(_, _ string) (dbus.Variant, *dbus.Error) {
	return dbus.MakeVariant(dbus.MakeVariant(s.Load())), nil
}

func TestADarkDesktopGetsADarkWindowWithNoFlash(t *testing.T) {
	t.Parallel()
	const path, settings = "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings"
	startDark := func(t *testing.T, u user) (*job, pixels) {
		screen, lightest := u.pixels(), 0
		app := u.start()
		app.await("the page", func() bool {
			ink, shade := screen.look()
			lightest = max(lightest, shade)
			return ink > blank
		})
		if lightest > 80 {
			t.Errorf("the window was as light as %d of 255", lightest)
		}
		return app, screen
	}
	t.Run("by the portal", func(t *testing.T) {
		u, style := newUser(t).withDisplay(), &darkStyle{}
		bus := u.startBus()
		style.Store(1)
		must(t, bus.Export(style, path, settings))
		_, err := bus.RequestName("org.freedesktop.portal.Desktop", dbus.NameFlagDoNotQueue)
		must(t, err)
		app, screen := startDark(t, u)
		style.Store(0)
		must(t, bus.Emit(path, settings+".SettingChanged", "org.freedesktop.appearance", "color-scheme", dbus.MakeVariant(uint32(0))))
		app.await("the page to follow the desktop into the light", func() bool { return screen.shade() > 200 })
	})
	if !testing.Short() {
		t.Run("by the theme", func(t *testing.T) { startDark(t, newUser(t).withDisplay().with("GTK_THEME=Adwaita:dark")) })
	}
}

func TestTryOpensADemoAndLeavesNothing(t *testing.T) {
	t.Parallel()
	m := newModel(t)
	u := newUser(t).withDisplay().with("ERRAND_MODEL_SERVERS=" + m.url)
	app := u.start("try", "--browser", "chromium", "--headless")
	u.typeGoal(app, m)
	sockets, _ := filepath.Glob(u.path("tmp/errand-*/" + client.SocketName))
	if len(sockets) != 1 {
		t.Fatalf("want one temporary backend, got %s", sockets)
	}
	if browser := u.getFrom(filepath.Dir(sockets[0]), "/ui/browser"); !strings.Contains(browser, "Paperkite: sign up") {
		t.Errorf("the demo is not open: %s", browser)
	}
	app.signal(syscall.SIGINT).exits(0)
	if _, err := os.Stat(u.path("data")); err == nil || len(u.temporary()) > 0 {
		t.Errorf("it used the data folder, or left %s", u.temporary())
	}
}
