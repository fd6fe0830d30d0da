package llama

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/internal/model/llama/llamatest"
	"errand/backend/internal/model/planner"
)

func TestMain(m *testing.M) {
	llamatest.Main()
	os.Exit(m.Run())
}

func wantSentence(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !api.HasCode(err, api.NoModel) || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want a no-model error with %q", err, part)
		}
	}
}

func standIn(t *testing.T, idle time.Duration) *Runtime {
	r := NewRuntime(Installer{Dir: t.TempDir(), Look: llamatest.Look}, idle)
	t.Cleanup(r.Close)
	return r
}

func say(text string) planner.Request {
	return planner.Request{Messages: []planner.Message{{Role: planner.User, Content: text}}, Schema: json.RawMessage(`{"type":"object"}`)}
}

// ask makes a call that must work, and returns how its server was started.
func ask(t *testing.T, r *Runtime, model string) (started llamatest.Started) {
	t.Helper()
	if _, err := r.Planner(model).Next(t.Context(), say("hello")); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(model + ".started")
	if err := json.Unmarshal(data, &started); err != nil {
		t.Fatal(err)
	}
	return started
}

func alive(pid int) bool {
	p, err := os.FindProcess(pid)
	return err == nil && !errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func TestKeyTravelsByEnvironmentAndUsersOptionsDoNot(t *testing.T) {
	t.Setenv("LLAMA_LOG_FILE", "prompts.log")
	r := standIn(t, 0)
	started := ask(t, r, llamatest.Model(t, "a.gguf", ""))
	key, args := r.running.server.Key, strings.Join(started.Args, " ")
	if len(key) < 20 || strings.Contains(args, key) || !slices.Contains(started.Env, "LLAMA_API_KEY="+key) {
		t.Errorf("key %q, command line %s", key, args)
	}
	if slices.Contains(started.Env, "LLAMA_LOG_FILE=prompts.log") {
		t.Error("the user's option was passed on")
	}
	for _, want := range []string{"--host 127.0.0.1", "--parallel 1", "--ctx-size 16384", "--no-context-shift"} {
		if !strings.Contains(args, want) {
			t.Errorf("%s lacks %s", args, want)
		}
	}
}

func TestOneServerIsKeptAndReplacedForAnotherFile(t *testing.T) {
	r, model := standIn(t, 0), llamatest.Model(t, "a.gguf", "")
	first := ask(t, r, model)
	if again := ask(t, r, model); again.PID != first.PID {
		t.Error("the server was started twice")
	}
	saluki := ask(t, r, llamatest.Model(t, "Underdog-Saluki.gguf", ""))
	if alive(first.PID) {
		t.Error("the first server still runs")
	}
	if args := strings.Join(saluki.Args, " "); !strings.Contains(args, "--ctx-size 32768 -ngl 99 -fa on") {
		t.Errorf("Saluki was started with %s", args)
	}
}

func TestDeathIsExplainedAndNextCallRestarts(t *testing.T) {
	r, model := standIn(t, 0), llamatest.Model(t, "a.gguf", "")
	_, err := r.Planner(model).Next(t.Context(), say("[die]"))
	wantSentence(t, err, "a.gguf", "out of memory", "starts it anew")
	ask(t, r, model)
}

func TestFileThatDoesNotLoadIsExplained(t *testing.T) {
	err := standIn(t, 0).Load(t.Context(), llamatest.Model(t, "a.gguf", "damaged"))
	wantSentence(t, err, "could not load a.gguf", "error loading model")
	if !errors.Is(err, planner.ErrNotRunning) {
		t.Error("a run that had begun could not be resumed")
	}
}

func TestIdleServerStopsAndComesBack(t *testing.T) {
	r, model := standIn(t, time.Millisecond), llamatest.Model(t, "a.gguf", "")
	first := ask(t, r, model)
	llamatest.Await(t, "the server to stop", func() bool { return !alive(first.PID) })
	ask(t, r, model)
}

// hang starts a call that is never answered, and returns once it has arrived.
func hang(ctx context.Context, t *testing.T, r *Runtime, model string) <-chan error {
	result := make(chan error, 1)
	go func() {
		_, err := r.Planner(model).Next(ctx, say("[hang]"))
		result <- err
	}()
	llamatest.Await(t, "the call", func() bool { _, err := os.Stat(model + ".hung"); return err == nil })
	return result
}

func TestCancelledCallLeavesServerRunning(t *testing.T) {
	r, model := standIn(t, 0), llamatest.Model(t, "a.gguf", "")
	first := ask(t, r, model)
	ctx, cancel := context.WithCancel(t.Context())
	result := hang(ctx, t, r, model)
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) || ask(t, r, model).PID != first.PID {
		t.Errorf("got %v, or another server", err)
	}
}

func TestCloseEndsCallAndServerForGood(t *testing.T) {
	r, model := standIn(t, 0), llamatest.Model(t, "a.gguf", "")
	started := ask(t, r, model)
	result := hang(t.Context(), t, r, model)
	r.Close()
	wantSentence(t, <-result, "closing")
	wantSentence(t, r.Load(t.Context(), model), "closing")
	if alive(started.PID) {
		t.Error("the server still runs")
	}
}
