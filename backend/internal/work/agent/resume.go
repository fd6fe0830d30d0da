package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/shield"
	"errand/backend/internal/work/suggest"
)

// Resumed is what a run did before it was interrupted.
type Resumed struct {
	// Steps are those that worked.
	Steps   []api.Step
	Sends   []api.Commit
	Replies []suggest.Reply
	// Question is the one that was waiting, if any.
	Question string
	// Reopens is set if there is a page to open again. LostSecrets is set if dots stand for a secret that the user gave.
	Reopens, LostSecrets bool
}

// longestAnswer bounds what the planner is told of the last step before the interruption.
const longestAnswer = 1500

// takeUp starts the agent from what was done before an interruption, and returns what the planner is told of that.
func (a *agent) takeUp() string {
	was, p := a.Resumed, &a.progress
	if was == nil {
		return ""
	}
	p.fromTime, a.help.Replies = a.Run.Active(), append(a.help.Replies, was.Replies...)
	var told strings.Builder
	for i, step := range was.Steps {
		a.read, a.flagged = append(a.read, step.Text), append(a.flagged, step.Flags...)
		a.sawBeyond(step)
		if p.acted = p.acted || len(step.Moves) > 0; i >= len(was.Steps)-mostTold {
			fmt.Fprintln(&told, "Done:", step.Title)
		}
	}
	if n := len(was.Steps); n > 0 {
		fmt.Fprintf(&told, "The last of those led to this:\n%s\n", ids().ReplaceAllString(page.Clip(was.Steps[n-1].Text, longestAnswer), "gone"))
	}
	for _, send := range was.Sends {
		if p.acted = true; send.Confirmed {
			p.sent = append(p.sent, send.Title)
			fmt.Fprintln(&told, "Sent already, and not to be sent again:", send.Title)
		} else {
			fmt.Fprintln(&told, "May have been sent:", send.Title)
		}
	}
	if len(was.Sends) > 0 { // suggestions follow a run from its start, and would offer the same form again
		a.Harness.Without = append(slices.Clip(a.Harness.Without), Suggestions)
	}
	text := "This run was interrupted, and goes on now.\n" + shield.Fence(strings.TrimSpace(told.String())) + "\n"
	if told.Len() == 0 {
		text = ""
	}
	for _, reply := range was.Replies {
		text += shield.Inert(fmt.Sprintf("Asked %s, the user answered: %s\n", page.Quote(reply.Question), reply.Text))
	}
	if was.LostSecrets {
		text += "Dots stand for a secret that was not kept. Ask the user for it if it is needed.\n"
	}
	return text
}

// mayHaveSent reports whether anything may have left before an interruption.
func (a *agent) mayHaveSent() bool { return a.Resumed != nil && len(a.Resumed.Sends) > 0 }

// askAgain raises the question that was waiting at the interruption. A script comes to it by itself.
func (a *agent) askAgain(ctx context.Context) error {
	if a.Resumed == nil || a.Resumed.Question == "" || a.Scripted || a.ending != nil {
		return nil
	}
	args, _ := json.Marshal(askArgs{page.Clip(a.Resumed.Question, 490)}) // strings always encode
	call := api.Call{Tool: askName, Args: args}
	result := a.Dispatcher.Do(ctx, a.Run, a.tools, call)
	if err := a.Run.Note(ctx, result.Event(), func(m *api.Metrics) { m.Steps++ }); err != nil {
		return err
	} else if stops(ctx, result) {
		return result.Err
	}
	reply, _ := json.Marshal(call) // as above
	a.prompt.add(string(reply), result, a.helped, "", false)
	return nil
}

// evidence returns where the run read a quote, before an interruption too.
func (a *agent) evidence(quote string) (*api.Evidence, bool) {
	found, ok := a.Browser.Evidence(quote)
	if !ok && quote != "" && standsIn(a.beyond.readings, quote) {
		return &api.Evidence{Quote: quote}, true
	}
	if ok || a.Resumed == nil || quote == "" {
		return found, ok
	}
	// A step's own first line echoes the call, and is no evidence.
	says := func(s api.Step) bool {
		_, read, _ := strings.Cut(s.Text, "\n")
		return page.HasWords(page.Fold(read), page.Fold(quote))
	}
	if slices.ContainsFunc(a.Resumed.Steps, says) {
		return &api.Evidence{Quote: quote}, true
	}
	return nil, false
}
