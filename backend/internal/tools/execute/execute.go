// Package execute gives a run exec, which runs a command line in its folder: in a sandbox where the system has one,
// and else with a card that says so.
package execute

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/command"
	"errand/backend/internal/system/confine"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/folder"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/space"
	"errand/backend/internal/tools/tool"
)

// Name is the tool's.
const Name = "exec"

const (
	usualSeconds, mostSeconds = 60, 600
	longestLine               = 8000
	// mostOutput keeps a result, with its notes, under 8,000 characters.
	mostOutput = 6000
	// mostMade is how many of a command's new files its step names. An archive may hold thousands.
	mostMade = 20
)

func definition() api.Tool {
	shell := "shell"
	if runtime.GOOS == "windows" {
		shell = "PowerShell"
	}
	return api.Tool{
		Name:        Name,
		Description: "Run a " + shell + " command in the user's folder. It gets no input. timeout is in seconds.",
		Schema:      json.RawMessage(`{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"integer"}},"required":["command"],"additionalProperties":false}`),
	}
}

type args struct {
	Command string  `json:"command"`
	Timeout float64 `json:"timeout"`
}

// Kit gives a run exec.
func Kit(sandbox *confine.Sandbox) kit.Kit {
	return kit.Kit{
		Title: "Shell", Least: kit.Full, Personal: true, Changes: true, Listed: kit.Lists(definition()),
		Tools: func(_ context.Context, run kit.Run) []tool.Tool {
			return []tool.Tool{tool.New(definition(), "run the command", shell{sandbox, run}.prepare)}
		},
	}
}

// shell is one run's use of the tool.
type shell struct {
	sandbox *confine.Sandbox
	run     kit.Run
}

func (s shell) prepare(ctx context.Context, a args) (tool.Plan, error) {
	line, err := checked(a.Command)
	if err != nil {
		return tool.Plan{}, err
	}
	status, err := s.sandbox.Status(ctx)
	if err != nil {
		return tool.Plan{}, api.Errorf(api.Busy, "Errand could not try its sandbox (%v), so nothing was run. Try again.", err)
	}
	in, seconds := folder.Of(s.run), secondsOf(a.Timeout)
	sentence, box := "Run "+called(line), status.Name+", with no network and none of your files but this folder's"
	if seconds != usualSeconds {
		sentence += fmt.Sprintf(" for up to %d s", seconds)
	}
	if status.Name == "" {
		sentence += ", with no sandbox"
		box = "None. The command can use the network and all your files. " + status.Why
	}
	job := confine.Job{Line: line, Folder: in.Dir, Timeout: time.Duration(seconds) * time.Second, Limit: mostOutput}
	return tool.Plan{
		Action: api.Action{Effect: api.RunCommand, Confined: status.Name != "", Values: []api.Value{
			{Label: "Command", Text: line, Field: api.CommandField}, in.Value(), {Label: "Sandbox", Text: box, Field: api.FixedField},
		}},
		Sentence: sentence,
		Perform:  func(ctx context.Context) (tool.Outcome, error) { return s.perform(ctx, in, job, status.Name != "") },
	}, nil
}

// checked returns a command line that a card can show as the shell will read it.
func checked(typed string) (string, error) {
	line := strings.TrimSpace(strings.ReplaceAll(typed, "\r\n", "\n"))
	switch {
	case line == "":
		return "", api.Errorf(api.BadArgs, "The command is empty.")
	case len(line) > longestLine:
		return "", api.Errorf(api.TooLarge, "A command may hold %d characters at most. Write a script to a file, and run that.", longestLine)
	case page.Drawn(line) != line || strings.ContainsAny(line, "\r\v\f\u0085\u2028\u2029"):
		return "", api.Errorf(api.BadArgs, "The command holds a character that would not show on its card. Write it with plain ones.")
	}
	return line, nil
}

// secondsOf returns a timeout within its bounds. Many models have learnt to give it in milliseconds.
func secondsOf(timeout float64) int {
	if timeout <= 0 {
		return usualSeconds
	} else if timeout >= 5000 {
		timeout /= 1000
	}
	return int(math.Ceil(min(timeout, mostSeconds)))
}

// called quotes a command within a sentence. Its card has all of it.
func called(line string) string {
	return "“" + page.Clip(strings.NewReplacer("\n", " ⏎ ", "\t", " ", "“", `"`, "”", `"`).Replace(line), 160) + "”"
}

func (s shell) perform(ctx context.Context, in folder.Folder, job confine.Job, confined bool) (out tool.Outcome, _ error) {
	if err := in.Ready(); err != nil {
		return tool.Outcome{Untouched: true}, err
	}
	s.run.Say(ctx, "Running the command")
	run := confine.Unconfined
	if confined {
		run = s.sandbox.Run
	}
	before := filesOf(in)
	ran, err := run(ctx, job)
	if ctx.Err() != nil {
		return out, err
	} else if err != nil {
		return tool.Outcome{Untouched: true}, api.Errorf(api.BadArgs, "The command did not start: %v.", err)
	}
	out.Files = madeSince(before, filesOf(in))
	if out.Title = "Ran " + called(job.Line); !confined {
		out.Title += " with no sandbox"
	}
	if !ran.OK() {
		out.Title += ", which " + ran.Ending
	}
	out.Text = told(ran, confined)
	return out, nil
}

// filesOf returns the names of the Space's files, if that is where a command runs.
func filesOf(in folder.Folder) (names []string) {
	if in.IsSpace {
		files, _ := space.Space{Dir: in.Dir}.List() // a folder that cannot be read has no new file to show
		for _, f := range files {
			names = append(names, f.Name)
		}
	}
	return names
}

// madeSince returns the first of the names that are new.
func madeSince(before, now []string) []string {
	slices.Sort(before)
	now = slices.DeleteFunc(now, func(name string) bool { _, was := slices.BinarySearch(before, name); return was })
	return now[:min(len(now), mostMade)]
}

// told returns what the planner hears of a command.
func told(ran command.Result, confined bool) string {
	head := "The command " + ran.Ending + "."
	switch {
	case !confined:
		head += " It ran with no sandbox, as this computer has none."
	case !ran.OK() && !ran.TimedOut:
		head += " It has no network and no home folder, and can write only in its folder."
	}
	if ran.TimedOut {
		head += fmt.Sprintf(" If it needs longer, give timeout, up to %d.", mostSeconds)
	}
	output := page.Foreign(words.Uncoloured(ran.Stdout.Text))
	if strings.TrimSpace(output) == "" {
		return head + " It printed nothing."
	}
	return head + " It printed:\n" + output
}
