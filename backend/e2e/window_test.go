//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"errand/backend/api"
	"errand/backend/client"
)

// withDisplay returns the user with a screen of their own.
func (u user) withDisplay() user {
	screen := startJob(u.t, u.command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"))
	screen.await("a display", func() bool { return strings.HasSuffix(screen.stdout.String(), "\n") })
	return u.with("DISPLAY=:"+strings.TrimSpace(screen.stdout.String()), "NO_AT_BRIDGE=1")
}

func (u user) xdotool(args ...string) string {
	out, _ := u.command("xdotool", args...).Output() // a search that finds nothing fails
	return string(out)
}

func (u user) windows() []string {
	return strings.Fields(u.xdotool("search", "--onlyvisible", "--name", "^Errand$"))
}

// window waits for the app's one window.
func (u user) window(app *job) string {
	u.t.Helper()
	app.await("a window", func() bool { return len(u.windows()) == 1 })
	return u.windows()[0]
}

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

func TestTheWindowRunsAGoalAndIsRaisedByASecondLaunch(t *testing.T) {
	t.Parallel()
	m := newModel(t, askDay)
	u := newUser(t).withDisplay().with("ERRAND_MODEL_SERVERS=" + m.url)
	app := u.start()
	u.typeGoal(app, m)
	eventually(t, "the run waits", func() bool { return len(u.cards()) == 1 })

	window := u.window(app)
	u.xdotool("windowunmap", "--sync", window)
	u.run(0).says("open already")
	if raised := u.window(app); raised != window {
		t.Errorf("the window was %s, and is %s", window, raised)
	}

	app.signal(syscall.SIGTERM).exits(0)
	runs := u.runs()
	if first := runs[len(runs)-1]; first.Goal != "x" || first.Status != api.Waiting {
		t.Errorf("the run did not outlive the window: %+v", first)
	}
	for _, run := range runs {
		u.run(0, "stop", run.ID)
	}
}

func TestTheWindowReplacesABackendThatDied(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDisplay()
	backend := u.serve()
	app := u.start()
	u.window(app)
	backend.signal(syscall.SIGKILL).exits(-1)
	app.await("a new backend", func() bool {
		c, err := client.Dial(t.Context(), u.path("data"))
		return err == nil && c.Close() == nil
	})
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
