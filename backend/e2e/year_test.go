//go:build linux

package e2e

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

// fill gives the user a made-up past with so many entries in its trail, and a run to each ten.
func (u user) fill(entries int) {
	for _, cmd := range []*exec.Cmd{
		exec.Command("go", "build", "-o", u.path("fill"), "errand/backend/internal/guard/trail/fill"),
		u.command(u.path("fill"), "-all", u.path("data"), strconv.Itoa(entries)),
	} {
		if out, err := cmd.CombinedOutput(); err != nil {
			u.t.Fatalf("%v\n%s", err, out)
		}
	}
}

func TestALongPastIsListedInPartUnlessAllIsAskedFor(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	t.Parallel()
	u := newUser(t)
	u.fill(10_100)
	u.serve()
	for command, want := range map[string]int{"runs": 1 + 100, "runs --all": 1 + 1010, "runs --json": 1010} {
		listed := u.run(0, strings.Fields(command)...)
		if got := strings.Count(listed.stdout.String(), "\n"); got != want || listed.printed("runs --all") != (command == "runs") {
			t.Errorf("%s printed %d lines, want %d, and said %q", command, got, want, &listed.stderr)
		}
	}
	u.wantSoundTrail()
}
