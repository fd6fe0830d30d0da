//go:build linux

package e2e

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"errand/backend/api"
)

// job is a program that a test started. It is ended with the test.
type job struct {
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr output
	done           chan struct{}
}

type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

func startJob(t testing.TB, cmd *exec.Cmd) *job {
	j := &job{t: t, cmd: cmd, done: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout, cmd.Stderr = &j.stdout, &j.stderr
	}
	cmd.WaitDelay = 10 * time.Second // for what it started, which may hold its output open
	if err := cmd.Start(); err != nil {
		close(j.done)
		t.Error(err)
		return j
	}
	go func() {
		defer close(j.done)
		_ = cmd.Wait()
	}()
	t.Cleanup(func() {
		if j.signal(syscall.SIGTERM); !soon(j.ended) {
			t.Errorf("it does not end on SIGTERM: %s", j)
			j.signal(syscall.SIGKILL)
		}
	})
	return j
}

func (j *job) String() string {
	return fmt.Sprintf("%q\n-- stdout --\n%s-- stderr --\n%s", j.cmd.Args, &j.stdout, &j.stderr)
}

func (j *job) signal(s syscall.Signal) *job {
	_ = j.cmd.Process.Signal(s) // it may have ended
	return j
}

func (j *job) ended() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// exits waits for the end. A job that a signal killed has the code -1.
func (j *job) exits(code int) *job {
	j.t.Helper()
	if !soon(j.ended) {
		j.t.Fatalf("it does not end: %s", j)
	}
	if got := j.cmd.ProcessState.ExitCode(); got != code {
		j.t.Fatalf("exit code %d, want %d: %s", got, code, j)
	}
	return j
}

// await waits for something that the job must bring about before it ends.
func (j *job) await(what string, holds func() bool) *job {
	j.t.Helper()
	if soon(func() bool { return j.ended() || holds() }); !holds() {
		j.t.Fatalf("waited in vain for %s: %s", what, j)
	}
	return j
}

func (j *job) printed(text string) bool {
	return strings.Contains(j.stdout.String()+j.stderr.String(), text)
}

func (j *job) awaitText(text string) *job {
	j.t.Helper()
	return j.await(fmt.Sprintf("%q", text), func() bool { return j.printed(text) })
}

func (j *job) says(texts ...string) *job {
	j.t.Helper()
	for _, text := range texts {
		if !j.printed(text) {
			j.t.Errorf("it does not say %q: %s", text, j)
		}
	}
	return j
}

func (j *job) events(kind api.EventType) []api.Event {
	j.t.Helper()
	return slices.DeleteFunc(records[api.Event](j), func(e api.Event) bool { return e.Type != kind })
}

// card waits for the run's first card.
func (j *job) card() api.Card {
	j.t.Helper()
	j.await("a card", func() bool { return len(j.events(api.EventCard)) > 0 })
	return *j.events(api.EventCard)[0].Card
}

// ends checks how a run ended, and that its last line says so with these words.
func (j *job) ends(status api.Status, words ...string) api.Event {
	j.t.Helper()
	code, special := map[api.Status]int{api.Done: 0, api.Denied: 3}[status]
	if !special {
		code = 1
	}
	events := records[api.Event](j.exits(code))
	if len(events) == 0 {
		j.t.Fatalf("there is no result: %s", j)
	}
	last := events[len(events)-1]
	if last.Type != api.EventResult || last.Status != status || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(last.Summary, w) }) {
		j.t.Fatalf("want a last line that is %s with %q: %s", status, words, j)
	}
	return last
}
