//go:build linux

package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sys/unix"

	"errand/backend/api"
	"errand/backend/client"
)

const (
	starts, cardsTimed = 7, 9
	// atRest is how long after its first paint an app counts as idle, and watched is how long its CPU use is then taken.
	atRest, watched = 4 * time.Second, 30 * time.Second
	glimpse         = 4 * time.Millisecond
)

// benchUser has a desktop with a tray, and is past the first run. others are their processes that are not Errand's.
func benchUser(b *testing.B, modelURL string) (u user, bus *dbus.Conn, others map[int]string) {
	if os.Getenv("EMPTY_BIN") == "" {
		b.Skip("run build/desktop-bench.sh")
	}
	u = newUser(b).withDisplay().with("ERRAND_MODEL_SERVERS=" + modelURL)
	bus = u.startBus()
	u.startPanel(bus)
	backend := u.serve()
	u.put("/ui/first-run", map[string]string{"firstRun": "done"})
	backend.signal(syscall.SIGTERM).exits(0)
	fmt.Println("\n| | Empty Wails app | Errand | Target |\n|---|---|---|---|")
	return u, bus, u.processes()
}

// The benchmarks fail if a target is missed.
func BenchmarkDesktopStart(b *testing.B) {
	u, _, others := benchUser(b, newModel(b).url)
	screen, empty := u.pixels(), os.Getenv("EMPTY_BIN")

	uncache(b, empty)
	uncache(b, program)
	// The two take turns, and the first turn only warms the caches.
	paint, memory := map[string][]float64{}, map[string][]float64{}
	for turn := range starts + 1 {
		for _, name := range []string{empty, program} {
			began := time.Now()
			app := startJob(b, u.command(name))
			painted := until(b, func() bool { return screen.ink() > blank })
			if turn > 0 {
				paint[name] = append(paint[name], millis(painted.Sub(began)))
			}
			if turn > starts-3 {
				time.Sleep(atRest)
				memory[name] = append(memory[name], u.sum(others, pss))
			}
			app.signal(syscall.SIGTERM).exits(0)
			eventually(b, "the app has gone", func() bool { return len(u.processes()) == len(others) && screen.ink() == 0 })
		}
	}
	against := func(what, unit string, all map[string][]float64, most float64) {
		ratio := median(all[program]) / median(all[empty])
		row(b, what, spread(all[empty], unit), fmt.Sprintf("%s: %.2f times", spread(all[program], unit), ratio), fmt.Sprint(most, " times"), ratio <= most)
	}
	against("First paint", "ms", paint, 1.5)
	against("Idle memory", "MiB", memory, 1.3)
}

func BenchmarkDesktopCards(b *testing.B) {
	const question = `{"tool":"ask_user","args":{"question":"Which day, and at what time, should the table be booked for?"}}`
	modelURL, reply := held(b, newModel(b, slices.Repeat([]string{question}, cardsTimed+1)...))
	u, bus, others := benchUser(b, modelURL)
	screen, app := u.pixels(), u.start()
	tray, window := trayOf(app, bus), u.page(app)
	u.xdotool("windowfocus", window) // so that the caret blinks
	idle := func(what string) {
		time.Sleep(atRest)
		before := u.sum(others, cpuSeconds)
		time.Sleep(watched)
		share := 100 * (u.sum(others, cpuSeconds) - before) / watched.Seconds()
		row(b, what, "", fmt.Sprintf("%.1f%% of a core", share), "1%", share < 1)
	}
	idle("Idle CPU")

	c, err := client.Dial(b.Context(), u.path("data"))
	must(b, err)
	defer c.Close()
	var toWindow, toTray []float64
	for n := range cardsTimed + 1 {
		run, err := c.Start(b.Context(), api.RunRequest{Goal: "Book a table"})
		must(b, err)
		must(b, c.Do(b.Context(), http.MethodPost, "/ui/show", map[string]string{"place": "chat/run/" + run.ID}, nil))
		time.Sleep(time.Second) // the model thinks
		inTray := make(chan time.Time)
		go func() { inTray <- until(b, func() bool { _, there := tray.find("Deny"); return there }) }()
		drawn := halfDrawn(b, screen, reply)
		cards, err := c.Cards(b.Context())
		must(b, err)
		if listed := <-inTray; n > 0 {
			toWindow, toTray = append(toWindow, millis(drawn.Sub(cards[0].CreatedAt))), append(toTray, millis(listed.Sub(cards[0].CreatedAt)))
		}
		if n == cardsTimed {
			idle("Idle CPU while a card waits")
		}
		tray.press("Deny")
		tray.await("Errand is resting")
	}
	row(b, "Card to window", "", spread(toWindow, "ms"), "200 ms", median(toWindow) <= 200)
	row(b, "Card to tray", "", spread(toTray, "ms"), "200 ms", median(toTray) <= 200)

	u.xdotool("windowfocus", window, "key", "ctrl+w")
	u.awaitNoWindow(app)
	time.Sleep(atRest)
	row(b, "Memory in the tray, window closed", "", fmt.Sprintf("%.0f MiB", u.sum(others, pss)), "", true)
}

// uncache has a program read from the disk again, as after a restart. While it is cached as it was
// written, Linux maps it 2 MiB at a time, and counts nearly all of it as the process's memory.
func uncache(b *testing.B, name string) {
	f, err := os.Open(name)
	must(b, err)
	defer f.Close()
	must(b, f.Sync())
	must(b, unix.Fadvise(int(f.Fd()), 0, 0, unix.FADV_DONTNEED))
}

// held puts a gate before a model. Each call of reply lets one request through.
func held(b *testing.B, m *model) (address string, reply func()) {
	target, err := url.Parse(m.url)
	must(b, err)
	gate := make(chan struct{})
	return listen(b, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/chat/completions" {
			select {
			case <-gate:
			case <-r.Context().Done():
			}
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	})), func() { gate <- struct{}{} }
}

// halfDrawn returns when the screen first showed half of what a change adds to it.
func halfDrawn(b *testing.B, screen pixels, change func()) time.Time {
	var (
		times []time.Time
		inks  []int
	)
	before := screen.ink()
	change()
	for began := time.Now(); time.Since(began) < 1500*time.Millisecond; time.Sleep(glimpse) {
		inks, times = append(inks, screen.ink()-before), append(times, time.Now())
	}
	added := inks[len(inks)-1]
	if added < blank/2 {
		b.Fatalf("no card was drawn: the ink changed by %d", added)
	}
	return times[slices.IndexFunc(inks, func(ink int) bool { return ink >= added/2 })]
}

// until looks more often than eventually does, and returns when a condition first held.
func until(b *testing.B, holds func() bool) time.Time {
	for limit := time.Now().Add(patience); !holds(); time.Sleep(glimpse) {
		if time.Now().After(limit) {
			b.Error("it never happened")
			break
		}
	}
	return time.Now()
}

// sum adds up a measure over the user's processes, but for the others.
func (u user) sum(others map[int]string, measure func(testing.TB, int) float64) (total float64) {
	for pid := range u.processes() {
		if others[pid] == "" {
			total += measure(u.t, pid)
		}
	}
	return total
}

// pss returns the MiB of a process, with each shared page divided among those that share it.
func pss(t testing.TB, pid int) float64 {
	rollup, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	must(t, err)
	_, after, _ := strings.Cut(string(rollup), "\nPss:")
	kib, err := strconv.ParseFloat(strings.Fields(after)[0], 64)
	must(t, err)
	return kib / 1024
}

func cpuSeconds(t testing.TB, pid int) float64 {
	times, err := (&process.Process{Pid: int32(pid)}).Times()
	must(t, err)
	return times.User + times.System
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }

func spread(all []float64, unit string) string {
	return fmt.Sprintf("%.0f %s (%.0f–%.0f)", median(all), unit, slices.Min(all), slices.Max(all))
}

func row(b *testing.B, what, empty, errand, target string, met bool) {
	if !met {
		b.Fail()
		target += ", missed"
	}
	fmt.Printf("| %s | %s | %s | %s |\n", what, cmp.Or(empty, "–"), errand, cmp.Or(target, "–"))
}
