//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/shirou/gopsutil/v4/process"
)

// vitals are what a backend and its browser hold at one moment. Memory is in MiB.
type vitals struct {
	heap, rss, browser                   float64
	goroutines, handles, tabs, processes int
}

func (v vitals) String() string {
	return fmt.Sprintf("heap %.1f MiB, RSS %.0f MiB, %d goroutines, %d handles, %d tabs, %d child processes, browser %.0f MiB PSS",
		v.heap, v.rss, v.goroutines, v.handles, v.tabs, v.processes, v.browser)
}

func (r *rig) pid() int { return r.backend.cmd.Process.Pid }

func (r *rig) vitals() (v vitals) {
	r.t.Helper()
	v.rss = procMiB(r.pid(), "status", "VmRSS:")
	handles, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", r.pid()))
	must(r.t, err)
	var browser struct{ Tabs []struct{} }
	must(r.t, r.app.Do(r.t.Context(), http.MethodGet, "/ui/browser", nil, &browser))
	v.handles, v.tabs = len(handles), len(browser.Tabs)
	for _, p := range offspring(r.pid()) {
		if v.processes++; p.part == partBrowser || p.part == partOfBrowser || p.part == partPage {
			v.browser += procMiB(p.pid, "smaps_rollup", "Pss:")
		}
	}

	told := len(r.backend.stdout.String())
	r.backend.signal(syscall.SIGUSR2).await("its vitals", func() bool { return strings.HasSuffix(r.backend.stdout.String()[told:], "\n") })
	_, err = fmt.Sscanf(r.backend.stdout.String()[told:], "vitals %f %d", &v.heap, &v.goroutines)
	must(r.t, err)
	v.heap /= 1 << 20
	return v
}

// goroutines says where the backend's stood when its vitals were last taken.
func (r *rig) goroutines() string {
	text, _ := os.ReadFile(r.path("goroutine.profile"))
	return string(text)
}

// procMiB reads a figure of a process's. It is 0 for one that has ended.
func procMiB(pid int, file, name string) float64 {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	_, rest, _ := strings.Cut(string(text), "\n"+name)
	kiB, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	n, _ := strconv.ParseFloat(kiB, 64)
	return n / 1024
}

// The parts that a backend's processes play.
const (
	partBrowser   = "browser"
	partOfBrowser = "browser's helper"
	partPage      = "page's process"
	partRelay     = "relay"
	partModel     = "model server"
)

type descendant struct {
	pid        int
	part, line string
}

// offspring lists all that a backend has started, at any remove. One that has ended counts until it is reaped.
func offspring(backend int) (found []descendant) {
	children := map[int][]*process.Process{}
	all, _ := process.Processes()
	for _, p := range all {
		if parent, err := p.Ppid(); err == nil {
			children[int(parent)] = append(children[int(parent)], p)
		}
	}
	var walk func(pid int)
	walk = func(pid int) {
		for _, p := range children[pid] {
			d := descendant{pid: int(p.Pid)}
			switch d.line, _ = p.Cmdline(); {
			case strings.Contains(d.line, " relay "):
				d.part = partRelay
			case strings.Contains(d.line, "--type=renderer") && !strings.Contains(d.line, "--extension-process"), strings.HasSuffix(d.line, " tab"):
				d.part = partPage
			case pid != backend:
				d.part = partOfBrowser
			case strings.Contains(d.line, "--headless"):
				d.part = partBrowser
			case strings.Contains(d.line, "--model"):
				d.part = partModel
			}
			found = append(found, d)
			walk(d.pid)
		}
	}
	walk(backend)
	return found
}
