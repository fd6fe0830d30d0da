// Package agent is the loop that works on one goal: read the page, ask the
// planner, dispatch its call, and check the finish. It performs nothing itself.
package agent

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/tools/web"
)

// Run is the run that the agent works for.
type Run interface {
	dispatch.Run
	// Note stores an event, after change, if not nil, has updated the run's metrics.
	Note(ctx context.Context, event api.Event, change func(*api.Metrics)) error
	// Active returns how long the run has worked, without its waits for the user.
	Active() time.Duration
	// TakenOver reports whether the user has taken over the tab since it was last asked.
	TakenOver() bool
	// Secrets returns what the planner may not be told.
	Secrets() *secret.Set
	// AskWatching is Ask, but runs watch while the card waits. The card is withdrawn when that returns.
	AskWatching(ctx context.Context, card api.Card, watch func(context.Context) error) (api.Card, error)
	// Elsewhere offers the everyday browsers that the run may MoveTo, and reports whether it works in the one that Errand launches.
	Elsewhere() (choices []api.Choice, launched bool)
	MoveTo(ctx context.Context, profile string) error
}

// Job is all that work on one goal needs.
type Job struct {
	Run        Run
	Planner    planner.Planner
	Dispatcher *dispatch.Dispatcher
	Browser    *web.Session
	// Beyond are the run's tools beyond the page.
	Beyond []tool.Tool
	// Without names those of the Optional tools that the run does not have.
	Without  []string
	Guidance Guidance
	// Opening is the call that reads the first page, or nil if none is open.
	Opening *api.Call
	// Moves are made after the Opening and before the planner is asked, with their values in place.
	// The planner takes over at one that does not fit.
	Moves []api.Move
	// Whole is set if the Moves are all of the errand, and their values the user's own. The run then ends with the last of them.
	Whole bool
	// Resumed is set for a run that goes on after an interruption.
	Resumed *Resumed
	// Earlier are the runs that this one follows, oldest first.
	Earlier []Earlier
	Limits  Limits
	Harness Harness
	// Scripted is set for a planner that plays its calls whatever their results.
	Scripted bool
}

// Ending is how a run ended.
type Ending struct {
	Status   api.Status
	Summary  string
	Evidence *api.Evidence
	// Err is what ended it, if an error did.
	Err error
}

// Prefix returns the messages with which every prompt starts, for a server to compute ahead of a run.
func Prefix(without ...string) []planner.Message {
	return newAgent(Job{Browser: web.NewSession(web.Config{}), Without: without}).prompt.messages
}

// Own returns the tools that the prefix tells of.
func Own() []api.Tool {
	return kit.Described(newAgent(Job{Browser: web.NewSession(web.Config{})}).tools...)
}

// Optional reports whether a run can do without one of its Own tools. The loop calls the others itself, or the examples do.
func Optional(name string) bool {
	return slices.Contains([]string{"list_tabs", "wait", "tab", "search", "download", handOverName}, name)
}

type agent struct {
	Job
	tools    []tool.Tool
	prompt   *prompt
	progress progress
	help     help
	playing  playing
	walls    walls
	beyond   beyond
	// attempts are the uses of saved logins so far.
	attempts []attempt
	// handed is set from the planner's call of hand_over until that step is complete.
	handed *handed
	// read holds the text of each step, but for the passages that read like instructions, which are in flagged.
	read, flagged []string
	// declined are the sites whose cookie banner has been tried, and doubted what has been said against finishing.
	declined, doubted []string
	// ending is set by finish, and by a question that gets no answer.
	ending *Ending
	// quoted is set if its Evidence is the planner's own choice.
	quoted bool
}

func newAgent(job Job) *agent {
	a := &agent{Job: job}
	a.tools = slices.Concat(job.Browser.Tools(), []tool.Tool{a.askTool(), a.handOverTool(), a.finishTool()})
	switch i := slices.IndexFunc(a.tools, func(t tool.Tool) bool { return t.Name == fillName }); {
	case job.Scripted:
	case job.Harness.Plain:
		a.tools = slices.Delete(a.tools, i, i+1)
	default:
		a.tools[i] = a.neverTwice(a.tools[i])
	}
	a.Beyond, a.beyond.grammars = usable(a.tools, job.Beyond), map[string]json.RawMessage{}
	a.stage()
	a.tools = slices.DeleteFunc(a.tools, func(t tool.Tool) bool { return slices.Contains(job.Without, t.Name) })
	a.prompt = newPrompt(a.tools, job.Harness.Plain)
	a.prompt.standing, a.prompt.skills = job.Guidance.standing(), job.Guidance.skills()
	a.tools = append(a.tools, a.Beyond...)
	return a
}

// Work works on the goal until it ends. If ctx ends first, the Ending's Status means nothing.
func Work(ctx context.Context, job Job) Ending {
	a := newAgent(job)
	a.prompt.task = recalled(job.Earlier) + taskOf(job.Run.Record(), a.readGoal(time.Now())+a.meantSites(ctx))
	a.prompt.task = a.takeUp() + a.prompt.task
	a.help.Supplies = func(p *page.Page, c *page.Control) bool { return a.Browser.Supplies(ctx, p, c) }
	a.prepareMoves()
	if err := a.loop(ctx); err != nil {
		a.ending = &Ending{Status: api.Failed, Summary: api.AsError(err).Message, Err: err}
		if api.HasCode(err, api.ApprovalDenied) {
			a.ending.Status = api.Denied
		}
	}
	if a.ending.Status == api.Failed && a.playing.misfit != "" {
		a.ending.Summary = a.playing.misfit + " The planner could not take it from there: " + a.ending.Summary
	}
	if ctx.Err() != nil && a.ending.Status != api.Done {
		a.ending.Summary = ""
	}
	if a.ending.Status != api.Done {
		a.ending.Summary += a.progress.sentSoFar()
	}
	return *a.ending
}

// loop reads the first page, plays the Moves, and then takes steps until the run ends: the planner proposes
// a call, the dispatcher carries it out, and its result is stored, counted and told to the planner.
func (a *agent) loop(ctx context.Context) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	if err := a.replayed(ctx); err != nil || a.ending != nil {
		return err
	}
	if err := a.askAgain(ctx); err != nil {
		return err
	}
	for {
		reply, err := a.next(ctx)
		if err != nil {
			return err
		}
		call, asks := a.askedInstead(a.meantBy(reply.Call))
		before := a.Browser.Page()
		result := a.Dispatcher.Do(ctx, a.Run, a.tools, call)
		if a.guides(call.Tool) {
			result.Flags = nil // it is meant to read like instructions
		}
		if a.judge(&result, before); a.ending != nil && a.ending.Status == api.Done {
			result.Moves = a.closingMoves()
		}
		if err := a.Run.Note(ctx, result.Event(), func(m *api.Metrics) { m.Steps++ }); err != nil || a.ending != nil {
			return err
		}
		advice := a.progress.add(a.counted(result), a.isBeyond(call.Tool) && !result.OfPage)
		if stops(ctx, result) {
			return result.Err
		}
		if a.saw(result, before); asks {
			advice = "Nothing was filled in, because the goal did not give every value. The user was asked. Fill in the form now."
		}
		if result.Text, err = a.afterHandOver(ctx, result); err != nil {
			return err
		}
		if result.Text, err = a.clearWay(ctx, result.Text); err != nil {
			return err
		}
		a.prompt.add(reply.Text, result, a.helped, a.tellOfDue()+advice, a.guides(call.Tool))
		if err := a.mayGoOn(ctx); err != nil || a.ending != nil {
			return err
		}
	}
}

// open reads the first page and the goal's files, so that the planner's first call can act on them.
func (a *agent) open(ctx context.Context) error {
	text, err := a.firstPage(ctx)
	if err != nil {
		return err
	}
	files, err := a.readAttached(ctx)
	a.want(a.meant().Text, fitsGoal)
	a.tellOfDue() // only now, as the first page may give a tool its use
	if a.pageless() && len(a.Run.Record().Grants) == 0 {
		a.prompt.task += noPageNeeded
	}
	a.prompt.begin(a.helped(text + files))
	return err
}

func (a *agent) firstPage(ctx context.Context) (string, error) {
	if a.Opening == nil {
		return "No page is open.", nil
	}
	if err := a.say(ctx, "Reading the page"); err != nil {
		return "", err
	}
	result := a.awaitContent(ctx, a.Dispatcher.Do(ctx, a.Run, a.tools, *a.Opening))
	result.Moves = nil // every replay has an opening of its own
	event := result.Event()
	event.Type = api.EventOpening
	if a.saw(result, nil); api.HasCode(result.Err, api.DialogOpen) {
		result.Err = nil // the planner can answer it
	}
	if err := errors.Join(result.Err, a.Run.Note(ctx, event, nil)); err != nil {
		return "", err
	}
	return a.clearWay(ctx, result.Text)
}

// clearWay deals with a cookie banner and a wall before the planner is told of a page, and returns the step's text as it should then read.
func (a *agent) clearWay(ctx context.Context, text string) (string, error) {
	text, err := a.declineCookies(ctx, text)
	if err != nil {
		return text, err
	}
	return a.pastWall(ctx, text)
}

// stops reports whether a step ends the run. One that was only refused or skipped does not.
func stops(ctx context.Context, r dispatch.Result) bool {
	return endsRun(ctx, r.Err) && (!r.Refused || ctx.Err() != nil)
}

// endsRun reports whether a step's error is past the planner's mending.
func endsRun(ctx context.Context, err error) bool {
	fatal := []api.Code{api.ApprovalDenied, api.ApprovalTimeout, api.NoBrowser, api.Internal}
	return err != nil && (ctx.Err() != nil || errors.Is(err, arm.ErrTabGone) || slices.Contains(fatal, api.AsError(err).Code))
}

func (a *agent) say(ctx context.Context, text string) error {
	return a.Run.Note(ctx, api.Event{Type: api.EventProgress, Text: text}, nil)
}
