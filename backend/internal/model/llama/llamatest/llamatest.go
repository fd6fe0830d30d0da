// Package llamatest lets a test binary stand in for llama-server. It is for
// tests alone, and it runs no model.
package llamatest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Reply is the stand-in's answer to any prompt but these: one that holds
// "[die]" ends it, and one that holds "[hang]" is never answered.
const Reply = `{"tool":"check","args":{"state":"ready"}}`

// Started is what the stand-in writes to its model's path plus ".started".
type Started struct {
	PID       int
	Args, Env []string
}

// Main acts as llama-server and exits, if this process was started as one.
// Call it first in TestMain. A model that holds "damaged" fails to load.
func Main() {
	if slices.Contains(os.Args, "--version") {
		os.Exit(0)
	}
	if !slices.Contains(os.Args, "--model") {
		return
	}
	fmt.Fprintln(os.Stderr, serve())
	os.Exit(1)
}

func flag(name string) string { return os.Args[slices.Index(os.Args, name)+1] }

func serve() error {
	model := filepath.Clean(flag("--model"))
	if data, err := os.ReadFile(model); err != nil || strings.Contains(string(data), "damaged") {
		return fmt.Errorf("error loading model %s", model)
	}
	started, _ := json.Marshal(Started{PID: os.Getpid(), Args: os.Args, Env: os.Environ()})
	if err := os.WriteFile(model+".started", started, 0o600); err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /health", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case r.Header.Get("Authorization") != "Bearer "+os.Getenv("LLAMA_API_KEY"):
			w.WriteHeader(http.StatusUnauthorized)
		case strings.Contains(string(body), "[die]"):
			fmt.Fprintln(os.Stderr, "out of memory")
			os.Exit(1)
		case strings.Contains(string(body), "[hang]"):
			_ = os.WriteFile(model+".hung", nil, 0o600)
			<-r.Context().Done()
		default:
			_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":%q},"finish_reason":"stop"}]}`, Reply)
		}
	})
	server := http.Server{Addr: flag("--host") + ":" + flag("--port"), Handler: mux, ReadHeaderTimeout: time.Minute}
	return server.ListenAndServe()
}

// Look finds the stand-in as llama-server, and no other program.
func Look(name string) (path string, found bool) {
	path, err := os.Executable()
	return path, err == nil && name == "llama-server"
}

// Model writes a file that begins as a GGUF does, and returns its path.
func Model(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("GGUF"+content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Await waits until a condition holds, and fails the test after a minute.
func Await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
