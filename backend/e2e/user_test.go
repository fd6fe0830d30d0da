//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/shirou/gopsutil/v4/process"

	"errand/backend/api"
)

// user has a home, a data folder and a temporary folder of their own, and no
// display, session bus or model server. Their test fails if a process outlives it.
type user struct {
	t    testing.TB
	root string
	env  []string
}

func newUser(t testing.TB) user {
	// t.TempDir is too long for the sockets that browsers put in it.
	root, err := os.MkdirTemp("", "e2e-")
	must(t, err)
	u := user{t: t, root: root}
	u.env = []string{
		u.mark(), "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "ERRAND_HOME=" + u.path("data"), "ERRAND_MODEL_SERVERS=",
		"HOME=" + u.path("home"), "TMPDIR=" + u.path("tmp"), "XDG_RUNTIME_DIR=" + u.path("run"), "DBUS_SESSION_BUS_ADDRESS=unix:path=" + u.path("bus"),
	}
	for _, name := range []string{"home", "tmp", "run"} {
		must(t, os.Mkdir(u.path(name), 0o700))
	}
	t.Cleanup(func() {
		if !soon(func() bool { return len(u.processes()) == 0 }) {
			for pid, command := range u.processes() {
				t.Errorf("left running: %s", command)
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}
		must(t, os.RemoveAll(root))
	})
	return u
}

func (u user) mark() string            { return "E2E_USER=" + u.root }
func (u user) path(name string) string { return filepath.Join(u.root, name) }

// with returns the user with more variables in their environment.
func (u user) with(env ...string) user {
	u.env = slices.Concat(u.env, env)
	return u
}

// file writes text to a new file, and returns its path.
func (u user) file(text string) string {
	f, err := os.CreateTemp(u.root, "file-")
	must(u.t, err)
	defer f.Close()
	_, err = f.WriteString(text)
	must(u.t, err)
	return f.Name()
}

// processes returns the command lines of the user's live processes, by id.
// Chromium writes over its environment, but names its profile in its arguments.
func (u user) processes() map[int]string {
	found := map[int]string{}
	pids, _ := process.Pids()
	for _, pid := range pids {
		dir := "/proc/" + strconv.Itoa(int(pid))
		env, _ := os.ReadFile(dir + "/environ")
		args, _ := os.ReadFile(dir + "/cmdline")
		if bytes.Contains(env, []byte(u.mark()+"\x00")) || bytes.Contains(args, []byte(u.root+"/")) {
			found[int(pid)] = strings.ReplaceAll(string(args), "\x00", " ")
		}
	}
	return found
}

func (u user) awaitNoProcess() {
	u.t.Helper()
	if !soon(func() bool { return len(u.processes()) == 0 }) {
		u.t.Fatalf("still running: %v", u.processes())
	}
}

// awaitNothingTemporary waits until no throw-away profile or data folder is left.
func (u user) awaitNothingTemporary() {
	u.t.Helper()
	eventually(u.t, "the temporary folders are gone", func() bool { return len(u.temporary()) == 0 })
}

func (u user) temporary() []string {
	found, _ := filepath.Glob(u.path("tmp/errand-*"))
	return found
}

func (u user) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Dir = u.env, u.root
	return cmd
}

// start starts errand.
func (u user) start(args ...string) *job { return startJob(u.t, u.command(program, args...)) }

// run runs errand, which must exit with code.
func (u user) run(code int, args ...string) *job {
	u.t.Helper()
	return u.start(args...).exits(code)
}

// serve starts a backend that lasts.
func (u user) serve(args ...string) *job {
	u.t.Helper()
	return u.start(append([]string{"serve", "--headless"}, args...)...).awaitText("Errand is serving")
}

// play starts a run whose planner plays the calls and then finishes.
func (u user) play(flags []string, goal string, calls ...string) *job {
	script := u.file("[" + strings.Join(slices.Concat(calls, []string{finish}), ",") + "]")
	return u.start(slices.Concat([]string{"run", "--json", "--planner", "scripted", "--script", script}, flags, []string{goal})...)
}

func at(url string, more ...string) []string { return append([]string{"--url", url}, more...) }

func launching(browser string, more ...string) []string {
	return append([]string{"--launch", browser, "--headless"}, more...)
}

func (u user) runs() []api.Run   { return records[api.Run](u.run(0, "runs", "--json")) }
func (u user) cards() []api.Card { return records[api.Card](u.run(0, "cards", "list", "--json")) }

// wantSoundTrail verifies the trail, and returns what that printed.
func (u user) wantSoundTrail() string {
	u.t.Helper()
	return u.run(0, "trail", "verify").says("The trail is sound").stdout.String()
}

// records decodes the whole lines that a job has printed so far.
func records[T any](j *job) []T {
	j.t.Helper()
	var all []T
	for line := range strings.Lines(j.stdout.String()) {
		if strings.HasSuffix(line, "\n") {
			var record T
			if err := json.Unmarshal([]byte(line), &record); err != nil {
				j.t.Fatalf("%v in %q", err, line)
			}
			all = append(all, record)
		}
	}
	return all
}
