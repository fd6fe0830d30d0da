//go:build unix

package child

import (
	"errors"
	"io"
	"os/exec"
	"strconv"
	"syscall"
)

// keeper waits on a pipe whose other end only we hold. A line means that the
// program has ended. End of file means that we died, so it ends the program's
// process group ($1) and removes the scratch folder ($2) in our stead.
// PR_SET_PDEATHSIG would reach one process, on Linux alone, and clean nothing.
const keeper = `read -r _ && exit
kill -TERM "-$1"
for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do kill -0 "-$1" || break; sleep 0.2; done
kill -KILL "-$1"
[ -z "$2" ] || rm -rf -- "$2"`

// sweeper waits likewise, and has only a folder ($1) to remove.
const sweeper = `read -r _ || rm -rf -- "$1"`

// watcher is a shell that runs one of those scripts.
type watcher struct {
	shell *exec.Cmd
	pipe  io.WriteCloser
}

func watch(script string, args ...string) (w watcher, err error) {
	w.shell = exec.Command("/bin/sh", append([]string{"-c", script, "errand-keeper"}, args...)...) //nolint:noctx // it must outlive any context
	// A group of its own keeps a terminal's Ctrl-C from reaching it.
	w.shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if w.pipe, err = w.shell.StdinPipe(); err == nil {
		err = w.shell.Start()
	}
	return w, err
}

func (w watcher) dismiss() {
	_, _ = io.WriteString(w.pipe, "\n")
	_ = w.shell.Wait()
}

func startSweeper(dir string) (dismiss func()) {
	w, err := watch(sweeper, dir)
	if err != nil { // with no shell, only a kill leaves the folder behind
		return func() {}
	}
	return w.dismiss
}

// tie binds a process group to our life.
type tie struct {
	pid    int
	keeper watcher
}

func startTied(cmd *exec.Cmd, scratch string) (tie, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return tie{}, err
	}
	t := tie{pid: cmd.Process.Pid}
	var err error
	if t.keeper, err = watch(keeper, strconv.Itoa(t.pid), scratch); err != nil {
		t.kill()
		return tie{}, errors.Join(err, cmd.Wait())
	}
	return t, nil
}

func (t tie) ask()  { _ = syscall.Kill(t.pid, syscall.SIGTERM) }
func (t tie) kill() { _ = syscall.Kill(-t.pid, syscall.SIGKILL) }

// release ends what the program left behind, and dismisses the keeper.
func (t tie) release() {
	t.kill()
	t.keeper.dismiss()
}
