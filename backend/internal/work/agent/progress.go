package agent

import (
	"context"
	"fmt"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/system/lazy"
)

// Limits bound a stretch of work. At either, a run that is making progress
// asks for another stretch, and one that is not ends.
type Limits struct {
	Steps int
	Time  time.Duration
}

// DefaultLimits returns the limits of an ordinary run.
func DefaultLimits() Limits { return Limits{Steps: 30, Time: 10 * time.Minute} }

const (
	// mostStretches bounds a run whose cards a policy answers.
	mostStretches = 10
	mostRefusals  = 3
	// mostIdle is how many steps in a row may fail or repeat an earlier one.
	mostIdle = 5
)

// progress is what the steps so far add up to.
type progress struct {
	// last is the latest step but for finish.
	last  dispatch.Result
	steps int
	// idle counts the steps since one worked and brought something new.
	idle     int
	refusals int
	outcomes map[string]bool
	acted    bool
	// helped is set once the user has taken over and the page has moved on. They may have sent something.
	helped bool
	sent   []string
	// trouble and news are those of the latest step that acted.
	trouble, news string
	// through holds that step's arguments, if it sent something and met no trouble.
	through string

	stretches int
	// The stretch under way began after these many steps, and this much work.
	fromStep int
	fromTime time.Duration
}

// ids change with each load of a page, and so would hide a loop.
var ids = lazy.Regexp(`\be\d+\b`)

// complains matches an alert, as a step's text marks one, that is worded as an error.
var complains = lazy.Regexp(`(?im)^\(!\) (.*(\b(errors?|invalid|incorrect|wrong|failed|required|must|cannot|can['’]t|could not|couldn['’]t|not valid|try again|too (long|short|late))\b).*|(please )?(choose|enter|select|pick|fill|add|attach|accept|correct) .*)$`)

// complaintIn returns what is wrong if a step that acted brought up such an alert, and else "".
func complaintIn(r dispatch.Result) string {
	if complains().MatchString(r.Text) && r.Acted && (r.Committed != "" || strings.Contains(r.Text, "\nNew or changed:")) {
		return "The page shows an error."
	}
	return ""
}

// add counts a step, and returns advice for the planner, or "". One that is beyond the page leaves the page's trouble as it was.
func (p *progress) add(r dispatch.Result, beyond bool) string {
	p.steps++
	if r.Tool != finishName {
		p.last = r
	}
	if p.refusals++; !r.Refused {
		p.refusals = 0
	}
	if r.Acted {
		if p.acted, p.news = true, r.News; !beyond {
			p.trouble = r.Trouble
		}
		if p.through = ""; r.Committed != "" && r.OK && r.Trouble == "" {
			p.through = string(r.Args)
		}
	}
	if r.Committed != "" {
		p.sent = append(p.sent, r.Committed)
	}
	if p.outcomes == nil {
		p.outcomes = map[string]bool{}
	}
	outcome := ids().ReplaceAllString(r.Tool+string(r.Args)+r.Text, "")
	repeat := p.outcomes[outcome]
	p.outcomes[outcome] = true
	if p.idle++; r.OK && !repeat {
		p.idle = 0
	}
	switch {
	case repeat:
		return "You made this call before, with the same result. Do something else, or finish."
	case r.Committed != "" && r.OK && r.Trouble == "":
		return "That went through. If the goal is met, finish."
	}
	return ""
}

// afterUser takes in the reading of a page that the user has had. A step that they cut short counts as no failure.
func (p *progress) afterUser(reading dispatch.Result, movedOn bool) {
	if p.last, p.idle = reading, 0; movedOn {
		p.acted, p.helped, p.trouble, p.news, p.through = true, true, "", "", ""
	}
}

// sentSoFar tells the user what left before a run ended without its result.
func (p *progress) sentSoFar() string {
	if len(p.sent) == 0 {
		return ""
	}
	return " Carried out before that: " + strings.Join(p.sent[max(0, len(p.sent)-5):], "; ") + "."
}

// mayGoOn ends a run that is stuck, and asks the user about one that has reached a limit.
func (a *agent) mayGoOn(ctx context.Context) error {
	p := &a.progress
	lastly := ""
	if p.last.Err != nil {
		message, _, _ := strings.Cut(api.AsError(p.last.Err).Message, "\n")
		lastly = " Its last step failed: " + page.Clip(message, 200)
	}
	reached := p.steps-p.fromStep >= a.Limits.Steps || a.Run.Active()-p.fromTime >= a.Limits.Time
	switch {
	case p.refusals >= mostRefusals:
		return api.Errorf(api.NoGrant, "The planner tried %d things in a row that were refused or skipped. Reword the goal.%s", mostRefusals, lastly)
	case p.idle >= mostIdle && (reached || !a.Scripted):
		return api.Errorf(api.NoModel, "The planner is going in circles. Reword the goal, or choose a larger model in Settings.%s", lastly)
	case !reached:
		return nil
	case p.stretches+1 >= mostStretches:
		return api.Errorf(api.Timeout, "The run reached its limit after %d steps. Split the goal into smaller ones.", p.steps)
	}
	card, err := a.Run.Ask(ctx, api.Card{
		Kind:  api.GoOn,
		Title: fmt.Sprintf("Go on? This errand has taken %d steps and %s so far, and is still making progress.", p.steps, a.Run.Active().Round(time.Second)),
	})
	if err == nil && card.Answer != api.Approve {
		a.ending = &Ending{Status: api.Stopped, Summary: fmt.Sprintf("Stopped after %d steps, with the goal not yet met.", p.steps)}
	}
	p.stretches, p.fromStep, p.fromTime = p.stretches+1, p.steps, a.Run.Active()
	return err
}
