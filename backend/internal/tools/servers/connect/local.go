package connect

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/backend/api"
	"errand/backend/internal/system/child"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/tool"
)

// program is a local server's process.
type program struct {
	*mask
	cmd     *exec.Cmd
	process *child.Process
	stdin   io.Closer
	stdout  io.Closer
	// tail keeps the end of its stderr, and of the lines on its stdout that are no messages.
	tail    child.Tail
	lines   *bufio.Scanner
	rest    []byte
	flooded atomic.Bool
}

func (l *link) launch(ctx context.Context, spec Spec, secrets Secrets) (way, mcp.Transport, error) {
	home, _ := os.UserHomeDir() // with none, the program runs where Errand does
	dir, name := cmp.Or(spec.Dir, home), spec.Command
	if info, err := os.Stat(dir); dir != "" && (err != nil || !info.IsDir()) {
		return nil, nil, api.Errorf(api.NotFound, "%s cannot start: there is no folder %s.", l.called(), tool.Quoted(dir))
	}
	env, path := environment(secrets.Env, name, home)
	found, err := lookUp(name, dir, path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, nil, api.Errorf(api.NotFound, "%s cannot start: %s may not be run. Make it executable.", l.called(), l.quoted(name, 200))
	case err != nil && strings.Contains(name, " "):
		return nil, nil, api.Errorf(api.NotFound, "%s cannot start: there is no program %s. Give only the program as its command, and the rest as arguments.", l.called(), l.quoted(name, 200))
	case err != nil:
		return nil, nil, api.Errorf(api.NotFound, "%s cannot start: there is no program %s. Install it, or give its full path.", l.called(), l.quoted(name, 200))
	}
	args := spec.Args
	if secrets.Args != nil {
		args = secrets.Args
	}
	out, into := io.Pipe()
	p := &program{mask: &l.mask, cmd: exec.Command(found, args...), stdout: out, lines: bufio.NewScanner(out)} //nolint:noctx // child ends the whole tree, which a context would not
	p.lines.Buffer(nil, largestMessage)
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = dir, env, into, &p.tail
	stdin, err := p.cmd.StdinPipe()
	if p.stdin = stdin; err == nil {
		p.process, err = child.Start(p.cmd, "")
	}
	if err != nil {
		return nil, nil, api.Errorf(api.NotFound, "%s cannot start: %s.", l.called(), l.quoted(err.Error(), 300))
	}
	go func() {
		defer into.Close()
		select {
		case <-p.process.Done():
		case <-ctx.Done():
			_ = stdin.Close()
		}
	}()
	return p, &mcp.IOTransport{Reader: io.NopCloser(p), Writer: stdin, MaxLineLength: -1}, nil
}

// Read gives the messages on the program's stdout. Many print a greeting or a log there, at which the SDK would hang up.
func (p *program) Read(into []byte) (int, error) {
	for len(p.rest) == 0 {
		if !p.lines.Scan() {
			p.flooded.Store(errors.Is(p.lines.Err(), bufio.ErrTooLong))
			return 0, io.EOF
		}
		line := bytes.TrimSpace(bytes.TrimPrefix(p.lines.Bytes(), []byte("\uFEFF")))
		if isMessage(line) {
			p.rest = slices.Concat(line, []byte("\n"))
		} else {
			fmt.Fprintf(&p.tail, "%s\n", line)
		}
	}
	n := copy(into, p.rest)
	p.rest = p.rest[n:]
	return n, nil
}

// isMessage tells a message, even a broken one, from a line of a log in JSON that quotes one.
func isMessage(line []byte) bool {
	var outer struct{ JSONRPC any }
	return bytes.HasPrefix(line, []byte("{")) && bytes.Contains(line, []byte(`"jsonrpc"`)) && (json.Unmarshal(line, &outer) != nil || outer.JSONRPC != nil)
}

func (p *program) trouble(err error) string {
	if errors.Is(err, io.EOF) || errors.Is(err, mcp.ErrConnectionClosed) || errors.Is(err, context.Canceled) || errors.As(err, new(*fs.PathError)) {
		return p.ending()
	}
	return ""
}

// ending says how a program has ended whose session is over.
func (p *program) ending() string {
	if p.flooded.Load() {
		return fmt.Sprintf("sent more than %d MiB at once, and was stopped. Ask it for less.", largestMessage>>20)
	}
	select {
	case <-p.process.Done():
		return fmt.Sprintf("has ended (%s).%s", p.cmd.ProcessState, p.lastWords())
	case <-time.After(2 * time.Second):
		return "has hung up, or sent what is no message." + p.lastWords()
	}
}

var frames = lazy.Regexp(` at (\S+ ){0,3}\(?\S+:\d+:\d+\)?`)

// lastWords returns a sentence with the end of what it has printed, but for the frames of a stack, which would crowd out the cause.
func (p *program) lastWords() string {
	const most = 500
	text := frames().ReplaceAllString(p.line(p.tail.Lines(30), 4096), "")
	if len(text) > most {
		text = "…" + strings.ToValidUTF8(text[len(text)-most:], "")
	}
	if text == "" {
		return ""
	}
	return " It said: " + p.quoted(text, most+10) + "."
}

// close ends the program as MCP asks: by the end of its input, and then by signals.
func (p *program) close() {
	_, _ = p.stdin.Close(), p.stdout.Close()
	select {
	case <-p.process.Done():
	case <-time.After(time.Second):
	}
	p.process.Stop()
}

// inherited are the variables that a program needs to find its way about. No other reaches it, as any may hold a key.
const inherited = " HOME LOGNAME USER SHELL TERM LANG LANGUAGE TZ TMPDIR DISPLAY WAYLAND_DISPLAY XAUTHORITY" +
	" HTTP_PROXY HTTPS_PROXY NO_PROXY SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS" +
	" APPDATA LOCALAPPDATA HOMEDRIVE HOMEPATH USERNAME USERPROFILE SYSTEMDRIVE SYSTEMROOT WINDIR COMSPEC PATHEXT TEMP TMP" +
	" PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PROCESSOR_ARCHITECTURE "

// environment returns a program's variables, and the folders of its PATH.
func environment(own map[string]string, program, home string) (env, path []string) {
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(strings.ToUpper(pair), "=")
		if name != "" && strings.Contains(inherited, " "+name+" ") || strings.HasPrefix(name, "LC_") || strings.HasPrefix(name, "XDG_") {
			env = append(env, pair)
		}
	}
	path = filepath.SplitList(os.Getenv("PATH"))
	for name, value := range own {
		if env = append(env, name+"="+value); name == "PATH" || runtime.GOOS == "windows" && strings.EqualFold(name, "PATH") {
			path = filepath.SplitList(value)
		}
	}
	// An app that no shell has started has a short PATH, and npx looks there for the node beside it.
	usual := []string{filepath.Dir(program), filepath.Join(home, ".local", "bin"), "/opt/homebrew/bin", "/usr/local/bin"}
	for _, dir := range usual {
		if filepath.IsAbs(dir) && !slices.Contains(path, dir) {
			path = append(path, dir)
		}
	}
	return append(env, "PATH="+strings.Join(path, string(os.PathListSeparator))), path
}

// lookUp finds a program by the PATH that it will get, or by its path from dir.
func lookUp(name, dir string, path []string) (string, error) {
	if filepath.IsAbs(name) {
		return exec.LookPath(name)
	} else if filepath.Base(name) != name {
		return exec.LookPath(filepath.Join(dir, name))
	}
	for _, folder := range path {
		if found, err := exec.LookPath(filepath.Join(folder, name)); err == nil && filepath.IsAbs(folder) {
			return found, nil
		}
	}
	return "", exec.ErrNotFound
}
