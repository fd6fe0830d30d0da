// Package dispatch is the one way through. Every call, whoever proposes it, is
// checked, prepared, judged, shown on a card if need be, journalled and only
// then performed, with the request guard over it. Nothing else may perform a tool's Plan.
package dispatch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/guard/gate"
	"errand/backend/internal/guard/hooks"
	"errand/backend/internal/guard/shield"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/store/settings"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

// maxPlans bounds the Actions of one call, against a page that redirects for ever.
const maxPlans = 250

// Result is what came of a call.
type Result struct {
	api.Step
	// Err is why the call failed, or nil.
	Err error
	// Refused is set when the gate refused it outright, or the user skipped it.
	Refused bool
	// Spared is set when it would have repeated a send from before an interruption, and the user skipped that.
	Spared bool
	// Acted is set when it did more than read. Committed is the sentence of
	// what it sent or changed, or may have.
	Acted     bool
	Committed string
	// Trouble is set when the site showed or answered with an error.
	Trouble string
	// OfPage is set if that of any of its Outcomes was.
	OfPage bool
	// News is the first text that the call brought onto the page.
	News string
	// Image is a PNG that the call took.
	Image []byte
}

// Dispatcher carries calls through the gate.
type Dispatcher struct {
	// Demos returns the addresses of the demo sites that are being served.
	Demos func() []string
	// Hooks are the user's, or nil.
	Hooks *hooks.Hooks

	trail    *trail.Trail
	settings *settings.Store
	ownPorts func() []string
	schemas  schemas
	filled   filled
}

// New returns a Dispatcher that follows the rules in s, and keeps runs away from ownPorts on this computer.
func New(t *trail.Trail, s *settings.Store, ownPorts func() []string) *Dispatcher {
	return &Dispatcher{Demos: func() []string { return nil }, trail: t, settings: s, ownPorts: ownPorts}
}

// call is one call on its way through.
type call struct {
	*Dispatcher
	Result
	run    Run
	memory *Memory
	// schema is its tool's.
	schema []byte
	// hooked is nil unless a hook is for its tool.
	hooked *hooks.Call
	// chosen are the settings as the latest Plan found them.
	chosen settings.Settings
	// ahead are the later Plans that a card of this call has already settled.
	ahead []foretold
	// site is that of its latest Plan, for the trail.
	site string
	// declined is the title for a call that ended at a card.
	declined string
	// masked are the texts that it typed into secret fields.
	masked []string
	// open are its commits whose outcome has not been seen yet, and making the Moves of the Plan that is being performed.
	open   []*Entry
	making []api.Move
	// corrected is set once the user has corrected a card of this call.
	corrected bool
	// undo takes the latest correction back, until the next card. complaint tells that card why it did.
	undo      func(context.Context) (tool.Preparer, error)
	complaint string
}

// Do carries out one call with one of the given tools. A failure of any kind is in the Result.
func (d *Dispatcher) Do(ctx context.Context, run Run, tools []tool.Tool, proposed api.Call) Result {
	c := &call{Dispatcher: d, run: run, memory: run.Memory(), Result: Result{Step: api.Step{Tool: proposed.Tool}}}
	c.memory.watch.call = c
	// The guard travels in the context, so that no tool can leave it out.
	ctx = traffic.With(ctx, &c.memory.watch)
	t, args, err := d.schemas.check(tools, proposed)
	if err == nil {
		c.Args, c.schema = args, t.Schema
		var prepare tool.Preparer
		prepare, err = c.beforeHooks(ctx, t)
		for n := 0; prepare != nil && err == nil; n++ {
			if n == maxPlans {
				err = api.Errorf(api.Timeout, "The page keeps moving to other sites. Open another page.")
				break
			}
			if prepare, err = c.act(ctx, prepare); err != nil {
				prepare, err = c.mended(ctx, err)
			}
		}
	}
	if errors.Is(err, errSpared) {
		c.spare()
		err = nil
	}
	if c.OK = err == nil; !c.OK {
		if t.Failed != nil {
			t.Failed(ctx, err)
		}
		c.fail(ctx, t.Trying, err)
	}
	c.settleMoves()
	c.redact()
	c.afterHooks(ctx)
	if !c.chosen.NoFlagging {
		c.Flags = shield.Flags(c.Text)
		c.memory.flagged = append(c.memory.flagged[max(0, len(c.memory.flagged)-mostFlagged):], c.Flags...)
	}
	if err := d.trail.AppendAt(ctx, run.Record().ID, c.site, trail.KindStep, c.Title, c.Step); err != nil {
		c.fail(ctx, t.Trying, err)
	}
	return c.Result
}

const mostFlagged = 50

func (c *call) fail(ctx context.Context, trying string, err error) {
	if ctx.Err() != nil {
		if err = context.Cause(ctx); api.HasCode(err, api.Internal) { // no reason in words was given
			err = api.Errorf(api.Timeout, "The run ended before this step did.")
		}
	}
	c.OK, c.Err = false, err
	switch {
	case c.declined != "":
		c.Title = c.declined
	case c.Committed != "":
		c.Title = "Did not see the outcome of: " + c.Committed
	case api.HasCode(err, api.ApprovalDenied) || ctx.Err() != nil:
		c.Title = "Did not " + trying
	default:
		c.Title = "Could not " + trying
	}
	// The code comes first, for programs; then what the call had done by then.
	c.Text = strings.TrimSpace(api.AsError(err).Error() + "\n" + c.Text)
}

// act takes one Plan from preparation to its Outcome, and returns the call's next, if any.
func (c *call) act(ctx context.Context, prepare tool.Preparer) (_ tool.Preparer, err error) {
	if c.chosen, err = c.settings.Load(ctx); err != nil {
		return nil, err
	}
	p, err := c.prepared(ctx, prepare)
	if err != nil {
		return nil, err
	}
	c.site = cmp.Or(trail.SiteOf(p.Action), c.site)
	if !reads(p.Action) {
		c.closeQuiet()
		c.leaveSignIn(p)
	}
	decision := c.decide(p, c.state())
	if decision.Verdict == gate.Ask && p.Unasked != "" {
		c.tell(p.Unasked)
		return nil, nil //nolint:nilnil // the call has no next Plan
	}
	if decision.Verdict == gate.Ask || decision.Commits {
		c.intend(p.Moves, decision.Commits)
	}
	switch decision.Verdict {
	case gate.Refuse:
		tellLoan(c.memory.Loan, decision, "GET", p.Action.Destination)
		return nil, c.refuse(decision.Code, decision.Reasons[0])
	case gate.Ask:
		var instead tool.Preparer
		if p, instead, err = c.approved(ctx, p, decision, prepare); err != nil {
			c.decline(p.Sentence)
			return nil, err
		} else if instead != nil {
			return instead, nil
		}
	case gate.Allow:
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Reading a page and typing are journalled with their step. Anything that leaves, or reads a Store, is on disk first.
	if decision.Verdict == gate.Ask || decision.Commits || p.Action.Effect == api.Navigate || p.Action.Effect == api.ReadPrivate {
		if err := c.journal(ctx, p.Sentence, p.Action); err != nil {
			return nil, err
		}
	}
	if p, err = c.opened(ctx, p); err != nil {
		return nil, err
	}
	if decision.Opens != "" {
		c.run.Open(decision.Opens)
	}
	var own *Entry
	if c.run.Grant(decision.Grants); decision.Commits {
		if own, err = c.enter(ctx, p.Sentence, p.deed()); err != nil {
			return nil, err
		}
	}
	return c.perform(ctx, p, decision, own)
}

func (c *call) journal(ctx context.Context, sentence string, a api.Action) error {
	if c.memory.performed == nil {
		c.memory.performed = map[string]bool{}
	}
	c.memory.performed[a.Digest] = true
	return c.trail.Append(ctx, c.run.Record().ID, trail.KindAction, sentence, a)
}

func (c *call) perform(ctx context.Context, p plan, decision gate.Decision, own *Entry) (tool.Preparer, error) {
	w := &c.memory.watch
	w.expect(p, decision, c.state())
	c.making = p.Moves
	outcome, err := p.Perform(ctx)
	c.read(p.Action, outcome.Text)
	c.Files = append(c.Files, outcome.Files...)
	c.memory.Made(outcome.Files)
	w.Serve(ctx)
	sent, stopped := w.settle()
	c.making = nil
	c.account(own, !outcome.Untouched && (sent || stopped == nil), err == nil && !outcome.Unanswered, outcome.Watched)
	if !outcome.Untouched {
		c.Acted = c.Acted || !reads(p.Action) || len(outcome.Files) > 0
		if decision.Commits && (sent || stopped == nil) {
			c.Committed = cmp.Or(c.Committed, p.Sentence)
		}
	}
	if err == nil || api.HasCode(err, api.NotSet) { // then the other fields have kept their values
		c.moved(p.Moves, decision.Commits)
	}
	c.Image, c.OfPage = outcome.Image, c.OfPage || outcome.OfPage
	c.Title, c.Trouble, c.News = cmp.Or(outcome.Title, c.Title), cmp.Or(outcome.Trouble, c.Trouble), cmp.Or(outcome.News, c.News)
	c.tell(outcome.Text)
	return outcome.Next, cmp.Or(stopped, err)
}

func reads(a api.Action) bool { return a.Effect == api.Read || a.Effect == api.ReadPrivate }

func (c *call) tell(text string) { c.Text = strings.TrimSpace(c.Text + "\n" + text) }

func (c *call) refuse(code api.Code, why string) error {
	c.Refused = true
	return api.Errorf(code, "%s", why)
}

func (c *call) decline(sentence string) {
	if sentence != "" {
		c.declined = "Did not " + strings.ToLower(sentence[:1]) + sentence[1:]
	}
}

// state gathers what the gate needs to know.
func (c *call) state() gate.State {
	record := c.run.Record()
	state := gate.State{
		Grants: record.Grants, Private: c.run.Readings().Hosts(), Start: c.memory.Journal.start(record.URL), GoalSites: site.Named(record.Goal), Passwords: c.passwords(), OwnPorts: c.ownPorts(), Demos: c.Demos(),
		Rules: c.chosen.Rules, More: c.memory.more, ReadOnly: c.chosen.Access[record.Source] == api.ReadOnly,
	}
	state.Saved, state.SignedOut, state.Stores = c.savedHandles(), record.Profile == api.SignedOut, c.stores()
	if state.Folder = record.Folder; c.corrected {
		state.More, state.Rules = nil, slices.DeleteFunc(slices.Clone(state.Rules), func(r api.Rule) bool { return r.Kind == api.Allow && r.Control != nil })
	}
	return c.memory.within(state)
}
