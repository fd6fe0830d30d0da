package agent

import (
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/shield"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/goal"
	"errand/backend/internal/work/suggest"
)

// Earlier is a run that this one follows in its conversation.
type Earlier struct {
	Goal, Start string
	Status      api.Status
	Summary     string
	// Sent are the values on the last card that the user approved.
	Sent []api.Value
}

// longestRecalled bounds each text of an earlier run in the prompt, and mostRecalled its values.
const (
	longestRecalled = 600
	mostRecalled    = 20
)

// recalled tells the planner of the earlier runs. What came of them may quote a page, and is fenced like one.
func recalled(runs []Earlier) string {
	var text strings.Builder
	for _, run := range runs {
		var outcome strings.Builder
		if run.Start != "" {
			fmt.Fprintln(&outcome, "It began at", page.Clip(run.Start, longestRecalled))
		}
		for _, v := range run.Sent[:min(len(run.Sent), mostRecalled)] {
			fmt.Fprintln(&outcome, "It sent", page.Quote(v.Label), "=", page.Quote(page.Clip(v.Text, longestRecalled/3)))
		}
		fmt.Fprintf(&outcome, "Result (%s): %s", run.Status, page.Clip(run.Summary, longestRecalled))
		fmt.Fprintf(&text, "Earlier goal: %s\n%s\n", shield.Inert(page.Clip(run.Goal, longestRecalled)), shield.Fence(outcome.String()))
	}
	return text.String()
}

// repeats matches an English follow-up that asks for the last errand once more.
var repeats = lazy.Regexp(`(?i)\b(same|again|once more|one more|another one)\b`)

// repeated returns the earlier runs that the goal asks to repeat, the latest first.
func (a *agent) repeated() (runs []Earlier) {
	said := a.Run.Record().Goal
	for i := len(a.Earlier) - 1; i >= 0 && repeats().MatchString(said); i-- {
		said, runs = a.Earlier[i].Goal, append(runs, a.Earlier[i])
	}
	return runs
}

// meant returns the goal and, if that only asks for the same again, the one that says what.
func (a *agent) meant() goal.Goal {
	g := a.help.Goal
	if runs := a.repeated(); len(runs) > 0 && !g.Asks() {
		return goal.Read(g.Text+". "+runs[len(runs)-1].Goal, g.Today)
	}
	return g
}

// sentBefore returns the values that the user gave to the runs which this one repeats, the latest last.
func (a *agent) sentBefore() (given []suggest.Reply) {
	for _, run := range slices.Backward(a.repeated()) {
		for _, v := range run.Sent {
			if v.Given() {
				given = append(given, suggest.Reply{Question: v.Label, Text: v.Text})
			}
		}
	}
	return given
}
