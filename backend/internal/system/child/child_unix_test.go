//go:build unix

package child

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// family is a program with a child. Both hold its output open, so the end of
// that shows the end of both.
const family = `sleep 600 & echo up; wait`

// TestMain lets this program be the parent that a test kills.
func TestMain(m *testing.M) {
	scratch, swept, ok := strings.Cut(os.Getenv("CHILD_TEST_FOLDERS"), "\n")
	if !ok {
		os.Exit(m.Run())
	}
	cmd := exec.Command("/bin/sh", "-c", `trap '' TERM; `+family)
	cmd.Stdout = os.Stdout
	remove := Sweep(swept)
	p, err := Start(cmd, scratch)
	if err == nil {
		fmt.Println("tied")
		<-p.Done()
	}
	fmt.Println(err, remove())
}

// piped gives cmd a pipe for its output, calls start, and returns when the given number of lines has come.
func piped(t *testing.T, cmd *exec.Cmd, lines int, start func() error) io.Reader {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	cmd.Stdout = w
	if err := errors.Join(start(), w.Close(), r.SetDeadline(time.Now().Add(time.Minute))); err != nil {
		t.Fatal(err)
	}
	out := bufio.NewReader(r)
	for range lines {
		if _, err := out.ReadString('\n'); err != nil {
			t.Fatal(err)
		}
	}
	return out
}

func wantAllEnded(t *testing.T, out io.Reader) {
	t.Helper()
	if _, err := io.ReadAll(out); err != nil {
		t.Fatalf("a process lives on: %v", err)
	}
}

func gone(dir string) bool {
	_, err := os.Stat(dir)
	return errors.Is(err, fs.ErrNotExist)
}

func TestNothingIsLeftOfAProgram(t *testing.T) {
	for name, script := range map[string]string{
		"that is stopped":      family,
		"that will not stop":   `trap '' TERM; ` + family,
		"that ends on its own": `sleep 600 & echo up`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var p *Process
			cmd, scratch := exec.Command("/bin/sh", "-c", script), t.TempDir()
			out := piped(t, cmd, 1, func() (err error) {
				p, err = Start(cmd, scratch)
				return err
			})
			if !strings.HasSuffix(script, "wait") {
				<-p.Done()
			}
			p.Stop()
			p.Stop()
			wantAllEnded(t, out)
			if !gone(scratch) {
				t.Error("the scratch folder is left")
			}
		})
	}
}

func TestNothingIsLeftOfAKilledParent(t *testing.T) {
	t.Parallel()
	scratch, swept := t.TempDir(), t.TempDir()
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "CHILD_TEST_FOLDERS="+scratch+"\n"+swept)
	out := piped(t, parent, 2, parent.Start)
	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = parent.Wait()
	wantAllEnded(t, out)
	for limit := time.Now().Add(time.Minute); !gone(scratch) || !gone(swept); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("scratch folder gone: %t; swept folder gone: %t", gone(scratch), gone(swept))
		}
	}
}

func TestAProgramThatCannotStart(t *testing.T) {
	scratch := t.TempDir()
	if _, err := Start(exec.Command(scratch+"/missing"), scratch); !errors.Is(err, fs.ErrNotExist) || !gone(scratch) {
		t.Errorf("got %v; scratch folder gone: %t", err, gone(scratch))
	}
}

func TestTailKeepsTheLastWords(t *testing.T) {
	var tail Tail
	fmt.Fprint(&tail, strings.Repeat("é", tailBytes), "\none\r\ntwo\n\nthree\n")
	if got := tail.Lines(2); got != "two three" || len(tail.data) > tailBytes {
		t.Errorf("got %q of %d bytes", got, len(tail.data))
	}
}
