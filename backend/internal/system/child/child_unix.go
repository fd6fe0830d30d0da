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

// tie binds a process group to our life.
type tie struct {
	pid    int
	keeper *exec.Cmd
	pipe   io.WriteCloser
}

func startTied(cmd *exec.Cmd, scratch string) (tie, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return tie{}, err
	}
	t := tie{pid: cmd.Process.Pid}
	t.keeper = exec.Command("/bin/sh", "-c", keeper, "errand-keeper", strconv.Itoa(t.pid), scratch) //nolint:gosec,noctx // a fixed script, which must outlive any context
	// A group of its own keeps a terminal's Ctrl-C from reaching the keeper.
	t.keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	var err error
	if t.pipe, err = t.keeper.StdinPipe(); err == nil {
		err = t.keeper.Start()
	}
	if err != nil {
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
	_, _ = io.WriteString(t.pipe, "\n")
	_ = t.keeper.Wait()
}
