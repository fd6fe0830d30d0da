//go:build linux

package e2e

import (
	"io"
	"os"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// terminal is a job on a terminal of its own, whose screen is the job's stdout.
type terminal struct {
	*job
	keyboard *os.File
}

func (u user) atTerminal(name string, args ...string) terminal {
	keyboard, tty, err := pty.Open()
	must(u.t, err)
	cmd := u.command(name, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = tty, tty, tty, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	u.t.Cleanup(func() { _, _ = tty.Close(), keyboard.Close() })
	j := startJob(u.t, cmd)
	go io.Copy(&j.stdout, keyboard) //nolint:errcheck // it ends with the terminal
	return terminal{j, keyboard}
}

func (term terminal) types(keys string) {
	_, err := term.keyboard.WriteString(keys)
	must(term.t, err)
}

// shows waits for text, which may reach the screen after the job has ended.
func (term terminal) shows(text string) terminal {
	term.t.Helper()
	if !soon(func() bool { return term.printed(text) }) {
		term.t.Fatalf("the screen does not show %q: %s", text, term.job)
	}
	return term
}

func (term terminal) echoes() bool {
	state, err := unix.IoctlGetTermios(int(term.keyboard.Fd()), unix.TCGETS)
	must(term.t, err)
	return state.Lflag&unix.ECHO != 0
}

func terminalCard(u user) {
	const prompt = "Approve? [y/n] "
	s := newSite(u.t, "signup")
	start := func() terminal {
		return u.atTerminal(program, "run", "--url", s.url, "--script", u.file("["+askDay+","+signUp+","+finish+"]"), signUpGoal)
	}
	for _, c := range []struct {
		keys string
		code int
	}{{"n\n", 3}, {"\x03", 1}, {"YES\n", 0}} {
		term := start().shows("Your answer: ")
		term.types("Friday\n")
		term.shows("│   Email: sam@example.com").shows(prompt).types("maybe\n")
		term.shows("maybe\r\n" + prompt)
		s.wantForms()
		term.types(c.keys)
		term.exits(c.code)
	}
	s.wantForms(signedUp)
}

func TestARunInTheBackgroundLeavesTheTerminalAlone(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	term := u.atTerminal("bash", "-mc", `"$@" & wait $!`, "-", program, "run", "--script", u.file("["+askDay+","+finish+"]"), lookGoal)
	term.shows("errand cards answer")
	u.run(0, "cards", "answer", u.cards()[0].ID, "Friday")
	term.exits(0)
}

func TestThePassphrasePrompt(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.with("ERRAND_VAULT_PASSPHRASE=open sesame").play(nil, lookGoal).exits(0)
	for keys, c := range map[string]struct {
		code  int
		shows string
	}{
		"open sesame\n": {0, "The trail is sound"}, "\n": {0, "Key not checked"}, "open barley\n": {1, "does not open the vault"}, "open \x03": {1, ""},
	} {
		u.awaitNoProcess()
		term := u.atTerminal(program, "trail", "verify").shows("Vault passphrase")
		eventually(t, "typing is hidden", func() bool { return !term.echoes() })
		term.types(keys)
		term.exits(c.code)
		if term.shows(c.shows); term.printed("sesame") || !term.echoes() {
			t.Errorf("after %q the passphrase shows, or typing stays hidden: %s", keys, term.job)
		}
	}
}
