// Package snippets words how each MCP client is told to start `errand mcp`.
// It writes no client's files.
package snippets

import (
	"runtime"
	"slices"
	"strings"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
)

// Snippet is the text that one client needs, and where it goes.
type Snippet struct {
	Client string `json:"client"`
	Where  string `json:"where"`
	Text   string `json:"text"`
}

// For returns the snippets that start program on the data folder home. The
// folder is always named, as a client may pass on none of the user's environment.
func For(program, home string) []Snippet { return forSystem(runtime.GOOS, program, home) }

// ForLoan is For with a loan's id. The server has another name, so that it replaces none that the user has set up.
func ForLoan(program, home, id string) []Snippet {
	return forSystem(runtime.GOOS, program, home, "--loan", id)
}

// ForInspect is For with the inspect tools too.
func ForInspect(program, home string) []Snippet {
	return forSystem(runtime.GOOS, program, home, "--tools", "browse,inspect")
}

// forSystem takes flags that need no quotes in a shell.
func forSystem(system, program, home string, flags ...string) []Snippet {
	name, args := "errand", append([]string{"mcp"}, flags...)
	if slices.Contains(flags, "--loan") {
		name += "-loan"
	}
	list := `["` + strings.Join(args, `", "`) + `"]`
	word, shell := posixWord, "a terminal"
	if system == "windows" {
		// No Windows path holds a double quote.
		word, shell = func(s string) string { return `"` + s + `"` }, "the Command Prompt"
	}
	return []Snippet{
		// --env takes any number of values, so another option must end them.
		{"Claude Code", "Run this in " + shell + ".", "claude mcp add --env " + word("ERRAND_HOME="+home) + " --scope user --transport stdio " + name + " -- " + word(program) + " " + strings.Join(args, " ")},
		{"Cursor", "Add this to ~/.cursor/mcp.json.", `{
  "mcpServers": {
    "` + name + `": {
      "command": ` + words.InJSON(program) + `,
      "args": ` + list + `,
      "env": { "ERRAND_HOME": ` + words.InJSON(home) + ` }
    }
  }
}`},
		// TOML reads a string in JSON as JSON does.
		{"Codex", "Add this to ~/.codex/config.toml.", `[mcp_servers.` + name + `]
command = ` + words.InJSON(program) + `
args = ` + list + `
env = { ERRAND_HOME = ` + words.InJSON(home) + ` }
tool_timeout_sec = 660 # a card waits ten minutes for your answer`},
	}
}

var plainWord = lazy.Regexp(`^[\w/.=+,:@-]+$`)

func posixWord(s string) string {
	if plainWord().MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
