package llama

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/model/loopback"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/system/child"
)

const (
	// loadLimit lets a slow disk deliver the largest model.
	loadLimit = 10 * time.Minute
	// dyingTime is how long after a failed call a death is looked for.
	dyingTime = 2 * time.Second
	// seeingTokens hold one picture, a question and its answer.
	seeingTokens = 8192
)

// process is one life of llama-server.
type process struct {
	*child.Process
	cmd  *exec.Cmd
	tail *child.Tail
	files
	server planner.Server
}

// files are a GGUF model, and the projector that lets it see, if it is to.
type files struct{ file, projector string }

// Label names a file that Errand runs itself, for the user.
func Label(file string) string { return filepath.Base(file) + " in Errand's own llama-server" }

// start runs program on a GGUF file, and waits until the model is loaded.
func start(ctx context.Context, program string, f files) (*process, error) {
	port, err := freePort(ctx)
	if err != nil {
		return nil, api.Errorf(api.NoModel, "Errand found no free port for llama-server (%v). Close some programs, and try again.", err)
	}
	p := &process{
		cmd:    exec.Command(program, arguments(f, port)...), //nolint:noctx // the installed llama-server; child ends it
		tail:   new(child.Tail),
		files:  f,
		server: planner.Server{BaseURL: "http://127.0.0.1:" + port, Key: rand.Text(), Label: Label(f.file)},
	}
	p.cmd.Env = environment(os.Environ(), p.server.Key)
	p.cmd.Stdout, p.cmd.Stderr = p.tail, p.tail
	if p.Process, err = child.Start(p.cmd, ""); err != nil {
		return nil, api.Errorf(api.NoModel, "Errand could not run llama-server (%v). Install llama.cpp again, or remove that file so that Errand installs its own.", err)
	}
	if err := p.awaitHealth(ctx); err != nil {
		p.Stop()
		return nil, err
	}
	return p, nil
}

func freePort(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer func() { _ = listener.Close() }()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

func arguments(f files, port string) []string {
	args := []string{
		"--model", f.file, "--host", "127.0.0.1", "--port", port,
		"--parallel", "1", "--jinja", "--no-context-shift", "--no-slots",
	}
	if f.projector != "" {
		return append(args, "--mmproj", f.projector, "--ctx-size", strconv.Itoa(seeingTokens))
	} else if strings.Contains(strings.ToLower(filepath.Base(f.file)), "saluki") {
		return append(args, "--ctx-size", "32768", "-ngl", "99", "-fa", "on")
	}
	return append(args, "--ctx-size", strconv.Itoa(planner.ContextTokens))
}

// environment carries the key, which other users could read on a command line.
// It drops the user's LLAMA_* options, since some of them log prompts to a file
// or hand the work to another computer.
func environment(inherited []string, key string) []string {
	env := slices.DeleteFunc(inherited, func(v string) bool { return strings.HasPrefix(strings.ToUpper(v), "LLAMA_") })
	// Options that differ between versions go here too: llama-server ignores a
	// variable that it does not know, but not a flag.
	return append(env,
		"LLAMA_API_KEY="+key,
		"LLAMA_ARG_NO_WEBUI=1", "LLAMA_ARG_UI=0",
		"LLAMA_ARG_CACHE_RAM=512", // old prompts would otherwise take up to 8 GiB
	)
}

func (p *process) awaitHealth(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	for !p.healthy(limited) {
		select {
		case <-p.Done():
			// A run that has begun can go on once that is mended.
			return planner.Because(planner.ErrNotRunning, api.Errorf(api.NoModel, "llama-server could not load %s (%s). The file may be damaged, too large for this computer's memory, or too new for %s. Choose another model in Settings, or update llama.cpp.",
				p.named(), p.lastWords(), p.cmd.Path))
		case <-limited.Done():
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return api.Errorf(api.NoModel, "llama-server had not loaded %s after %.0f minutes. Choose a smaller model in Settings.", filepath.Base(p.file), loadLimit.Minutes())
		case <-time.After(50 * time.Millisecond):
		}
	}
	return nil
}

func (p *process) healthy(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, p.server.BaseURL+"/health", nil)
	if err != nil {
		return false
	}
	resp, err := loopback.Client().Do(req)
	if err != nil {
		return false
	}
	_ = resp.Body.Close()
	return resp.StatusCode == http.StatusOK
}

// next asks for one call. After a failure the process has ended.
func (p *process) next(ctx context.Context, req planner.Request) (planner.Reply, error) {
	reply, err := planner.NewLlamaServer(p.server).Next(ctx, req)
	if !api.HasCode(err, api.NoModel) {
		return reply, err
	}
	select {
	case <-p.Done():
		return reply, planner.Because(planner.ErrStopped, api.Errorf(api.NoModel, "The planner, %s, stopped before it had answered (%s). Errand starts it anew when it is next needed. If it keeps stopping, memory may be short: choose a smaller model in Settings.", p.server.Label, p.lastWords()))
	case <-ctx.Done():
	case <-time.After(dyingTime):
	}
	// It hangs or talks nonsense, and the user has no way to restart it.
	p.Stop()
	return reply, err
}

func (f files) named() string {
	if f.projector != "" {
		return filepath.Base(f.file) + " with the projector " + filepath.Base(f.projector)
	}
	return filepath.Base(f.file)
}

func (p *process) dead() bool {
	select {
	case <-p.Done():
		return true
	default:
		return false
	}
}

// lastWords says how a dead process ended.
func (p *process) lastWords() string {
	said := strings.Join(strings.Fields(p.tail.Lines(3)), " ")
	// The reason that a model did not load is followed by lines that say only that.
	untilNextLine := regexp.MustCompile(`(error loading model.*?)(?: [\d.]+ [EWI] | llama_model_load|$)`)
	if reason := untilNextLine.FindStringSubmatch(p.tail.Lines(12)); reason != nil {
		said = reason[1]
	}
	if said == "" {
		return p.cmd.ProcessState.String()
	}
	return fmt.Sprintf("%s, %.400q", p.cmd.ProcessState, said)
}
