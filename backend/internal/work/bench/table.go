package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"errand/backend/api"
)

// row is one planner's trials of one task.
type row struct {
	contender
	task   string
	trials []trial
}

func (r row) disproved() bool {
	return r.proof != nil && slices.ContainsFunc(r.trials, func(t trial) bool { return t.solved != *r.proof })
}

// tell writes how a trial went, with its steps if that was not as it should be.
func (r row) tell(log io.Writer, seed int, t trial, verbose bool) {
	verdict := map[bool]string{true: "solved", false: "not solved"}[t.solved]
	fmt.Fprintf(log, "%s, seed %d, %s: %s, %s, %.1f s\n", r.task, seed, r.name, verdict, t.Status, seconds(t))
	fine := t.solved && t.Status == api.Done
	if r.proof != nil {
		fine = t.solved == *r.proof
	}
	if fine && !verbose {
		return
	}
	indented := strings.NewReplacer("\n", "\n      ").Replace
	fmt.Fprintf(log, "  Goal: %s\n      %s\n", t.Goal, indented(t.opening))
	for _, step := range t.Steps {
		fmt.Fprintf(log, "  %s %s\n      %s\n", step.Tool, step.Args, indented(step.Text))
	}
	fmt.Fprintf(log, "  Result: %s\n", t.Summary)
}

func seconds(t trial) float64 { return float64(t.Metrics.ActiveMillis) / 1000 }

// table gives a model a line for each task, and a proof one line for all of them.
func table(rows []row) string {
	var names []string
	for _, r := range rows {
		if !slices.Contains(names, r.name) {
			names = append(names, r.name)
		}
	}
	text := "| Planner | Task | Solved | Seconds | Model calls | Cached | False \"done\" | False \"failed\" |\n|---|---|---|---|---|---|---|---|\n"
	for _, name := range names {
		all := row{contender: contender{name: name}, task: "all"}
		for _, r := range rows {
			if r.name == name {
				all.trials = append(all.trials, r.trials...)
			}
			if r.name == name && r.proof == nil {
				text += r.String()
			}
		}
		text += all.String()
	}
	return text
}

func (r row) String() string {
	var solved, falseDone, falseFailed, tokens, cached int
	var times, calls []float64
	for _, t := range r.trials {
		switch done := t.Status == api.Done; {
		case t.solved && done:
			solved++
		case t.solved:
			solved, falseFailed = solved+1, falseFailed+1
		case done:
			falseDone++
		}
		times, calls = append(times, seconds(t)), append(calls, float64(t.Metrics.ModelCalls))
		tokens, cached = tokens+t.Metrics.TokensIn, cached+t.Metrics.TokensCached
	}
	share := "–"
	if tokens > 0 {
		share = fmt.Sprintf("%.0f%%", 100*float64(cached)/float64(tokens))
	}
	return fmt.Sprintf("| %s | %s | %d of %d | %.1f | %g | %s | %d | %d |\n",
		r.name, r.task, solved, len(r.trials), median(times), median(calls), share, falseDone, falseFailed)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
