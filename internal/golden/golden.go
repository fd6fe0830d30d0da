// Package golden holds what Errand has promised to programs, in the text files beside it, and checks the code
// against them. Each line is one fact that stands alone. So a new line is an addition, and a line that is gone
// is a broken promise. Only tests import it.
package golden

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Command rewrites all the files.
const Command = "go test ./app ./backend ./backend/e2e -run Golden -update"

var update = flag.Bool("update", false, "rewrite the golden files and docs/openapi.json")

// Path returns that of a file in the repository, for a test in a folder one or two below its root.
func Path(name string) string {
	root := ".."
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil {
		root = filepath.Join("..", "..")
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// Check compares facts, in any order, with the file of that name. about says what they are.
func Check(t *testing.T, name, about string, facts []string) {
	t.Helper()
	name, facts = "internal/golden/"+name, slices.Compact(slices.Sorted(slices.Values(facts)))
	text := "# " + about + "\n# A line may be added. None may change or go. Rewrite with: " + Command + "\n\n" + strings.Join(facts, "\n") + "\n"
	if was, same := settle(t, name, text); !same {
		t.Errorf("%s is not what the code has.\n%s", name, verdict(was, facts))
	}
}

// Current fails unless a generated file holds the text.
func Current(t *testing.T, name, text string) {
	t.Helper()
	if _, same := settle(t, name, text); !same {
		t.Errorf("%s is out of date. Run: %s", name, Command)
	}
}

// settle returns what a file holds, and whether that is the text. With -update it makes it so.
func settle(t *testing.T, name, text string) (was string, same bool) {
	t.Helper()
	if *update {
		if err := os.WriteFile(Path(name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(Path(name))
	if err != nil {
		t.Fatal(err)
	}
	was = strings.ReplaceAll(string(data), "\r\n", "\n") // as git may check it out on Windows
	return was, was == text
}

// verdict says how the facts differ from a file's text, and what to do.
func verdict(was string, facts []string) (text string) {
	promised := slices.DeleteFunc(strings.Split(was, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	broken, added := without(promised, facts), without(facts, promised)
	if len(broken) > 0 {
		text = fmt.Sprintf("BROKEN: programs rely on these, and they have changed or gone. Put them back.\n- %s\n", strings.Join(broken, "\n- "))
	}
	if len(added) > 0 {
		text += fmt.Sprintf("ADDED: these are new, and once released they stay for good.\n+ %s\n", strings.Join(added, "\n+ "))
	}
	if len(broken) > 0 {
		return text + "Only if no program can tell, as with a limit that was raised, run: " + Command
	}
	return text + "Nothing is broken. If that is meant, run: " + Command
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(some, line) })
}
