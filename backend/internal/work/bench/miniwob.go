package main

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"regexp"
	"strconv"
	"sync"

	"errand/backend/api"
)

//go:embed episode.js
var episodeScript string

// miniwobPages returns the folder "html" of a wheel, a checkout or an installed package.
func miniwobPages(where string) (fs.FS, error) {
	if where == "" {
		return nil, errors.New("the MiniWoB++ tasks need their pages: name them with --miniwob, or run build/bench.sh, which fetches them")
	}
	root := os.DirFS(where)
	if wheel, err := os.ReadFile(where); err == nil {
		if root, err = zip.NewReader(bytes.NewReader(wheel), int64(len(wheel))); err != nil {
			return nil, fmt.Errorf("%s is no wheel: %w", where, err)
		}
	}
	for _, folder := range []string{".", "html", "miniwob/html"} {
		if _, err := fs.Stat(root, path.Join(folder, "core/core.js")); err == nil {
			return fs.Sub(root, folder)
		}
	}
	return nil, fmt.Errorf("%s does not hold the MiniWoB++ pages: name the folder that has core/core.js in it", where)
}

// solution works out a task's call from the quoted words of its goal, and from its snapshot.
type solution func(quoted []string, snapshot string) api.Call

func miniwobSolutions() map[string]solution {
	fillIn := func(quoted []string, snapshot string) api.Call {
		var fields []map[string]string
		for i, value := range quoted {
			fields = append(fields, map[string]string{"controlId": controlID(snapshot, "textbox", i), "value": value})
		}
		return call("fill", map[string]any{"fields": fields, "submit": controlID(snapshot, "button", 0)})
	}
	return map[string]solution{
		"click-button": func(quoted []string, snapshot string) api.Call {
			return call("click", map[string]any{"controlId": controlID(snapshot, "button "+strconv.Quote(quoted[0]), 0)})
		},
		"enter-text": fillIn,
		"login-user": fillIn,
	}
}

// controlID returns the id of the nth control whose line goes on with these words, or "".
func controlID(snapshot, words string, n int) string {
	if all := regexp.MustCompile(`(?m)^\[(e\d+)\] `+regexp.QuoteMeta(words)).FindAllStringSubmatch(snapshot, -1); n < len(all) {
		return all[n][1]
	}
	return ""
}

// episode is one seed of a MiniWoB++ task. It is solved if its first raw reward is 1.
type episode struct {
	*http.ServeMux
	name string

	mu sync.Mutex
	// reports hold the first "goal" and the first "reward" that the page sent.
	reports map[string]string
}

func newEpisode(pages fs.FS, name string, seed int) *episode {
	e := &episode{ServeMux: http.NewServeMux(), name: name, reports: map[string]string{}}
	e.Handle("GET /", http.FileServerFS(pages))
	e.HandleFunc("GET "+e.start(), func(w http.ResponseWriter, _ *http.Request) {
		html, err := fs.ReadFile(pages, e.start()[1:])
		if err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprintf(w, "%s<script>const SEED = %d;\n%s</script>", html, seed, episodeScript)
	})
	e.HandleFunc("POST /report/{what}", func(_ http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(io.LimitReader(r.Body, api.MaxGoal))
		e.mu.Lock()
		defer e.mu.Unlock()
		if what := r.PathValue("what"); err == nil && e.reports[what] == "" {
			e.reports[what] = string(body)
		}
	})
	return e
}

func (e *episode) start() string { return "/miniwob/" + e.name + ".html" }

func (e *episode) reported(what string) string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.reports[what]
}

func (e *episode) problem(snapshot string) (problem, error) {
	goal := e.reported("goal")
	var quoted []string
	for _, m := range regexp.MustCompile(`"([^"]+)"`).FindAllStringSubmatch(goal, -1) {
		quoted = append(quoted, m[1])
	}
	if len(quoted) == 0 {
		return problem{}, fmt.Errorf("the page gave the goal %q, which is not this task's: check the MiniWoB++ pages", goal)
	}
	return problem{goal, miniwobSolutions()[e.name](quoted, snapshot)}, nil
}

func (e *episode) solved() bool { return e.reported("reward") == "1" }
