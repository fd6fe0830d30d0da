// Package dispatch is the one way through. Every call, whoever proposes it, is
// checked, prepared, judged, shown on a card if need be, journalled and only
// then performed. Nothing else may perform a tool's Plan.
package dispatch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/guard/gate"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

// maxPlans bounds the Actions of one call, against a page that redirects for ever.
const maxPlans = 250

// Run is the run that a call belongs to.
type Run interface {
	// Record returns the run as it stands.
	Record() api.Run
	// Answers returns what the user has replied to questions.
	Answers() []string
	// Ask raises a card and returns it settled.
	Ask(ctx context.Context, card api.Card) (api.Card, error)
	// Performing is told of each Action just before it is performed, with the
	// sites that the user has just granted for it.
	Performing(a api.Action, granted []string)
	// Performed reports whether an Action with this digest was performed before.
	Performed(digest string) bool
}

// Result is what came of a call.
type Result struct {
	api.Step
	// Err is why the call failed, or nil.
	Err error
	// Refused is set when the gate refused it outright.
	Refused bool
	// Acted is set when it did more than read. Committed is the sentence of
	// what it sent or changed, or may have.
	Acted     bool
	Committed string
	// Trouble is set when the site showed or answered with an error.
	Trouble string
	// News is the first text that the call brought onto the page.
	News string
	// Image is a PNG that the call took.
	Image []byte

	// declined is the title for a call that ended at a card.
	declined string
	secrets  []string
}

// Dispatcher carries calls through the gate.
type Dispatcher struct {
	trail    *trail.Trail
	ownPorts func() []string
	schemas  schemas
}

// New returns a Dispatcher that keeps runs away from ownPorts on this computer.
func New(t *trail.Trail, ownPorts func() []string) *Dispatcher {
	return &Dispatcher{trail: t, ownPorts: ownPorts}
}

// Do carries out one call with one of the given tools. A failure of any kind is in the Result.
func (d *Dispatcher) Do(ctx context.Context, run Run, tools []tool.Tool, call api.Call) Result {
	r := Result{Step: api.Step{Tool: call.Tool}}
	t, args, err := d.schemas.check(tools, call)
	if err == nil {
		r.Args = args
		prepare := tool.Preparer(func(ctx context.Context) (tool.Plan, error) { return t.Prepare(ctx, args) })
		for n := 0; prepare != nil && err == nil; n++ {
			if n == maxPlans {
				err = api.Errorf(api.Timeout, "The page keeps moving to other sites. Open another page.")
				break
			}
			prepare, err = d.act(ctx, run, call.Tool, prepare, &r)
		}
	}
	r.Args = withoutSecrets(r.Args, r.secrets)
	if r.OK = err == nil; !r.OK {
		if t.Failed != nil {
			t.Failed(ctx, err)
		}
		r.fail(ctx, t.Trying, err)
	}
	if err := d.trail.Append(ctx, run.Record().ID, trail.KindStep, r.Title, r.Step); err != nil {
		r.fail(ctx, t.Trying, err)
	}
	return r
}

func (r *Result) fail(ctx context.Context, trying string, err error) {
	if ctx.Err() != nil {
		if err = context.Cause(ctx); api.HasCode(err, api.Internal) { // no reason in words was given
			err = api.Errorf(api.Timeout, "The run ended before this step did.")
		}
	}
	r.OK, r.Err = false, err
	switch {
	case r.Committed != "":
		r.Title = "Did not see the outcome of: " + r.Committed
	case api.HasCode(err, api.ApprovalDenied) || ctx.Err() != nil:
		r.Title = cmp.Or(r.declined, "Did not "+trying)
	default:
		r.Title = "Could not " + trying
	}
	// The code comes first, for programs; then what the call had done by then.
	r.Text = strings.TrimSpace(api.AsError(err).Error() + "\n" + r.Text)
}

// act takes one Plan from preparation to its Outcome, and returns the call's next, if any.
func (d *Dispatcher) act(ctx context.Context, run Run, name string, prepare tool.Preparer, r *Result) (tool.Preparer, error) {
	plan, err := prepared(ctx, run, name, prepare)
	if err != nil {
		return nil, err
	}
	r.noteSecrets(plan)
	record := run.Record()
	decision := gate.Decide(plan.Action, gate.State{Grants: record.Grants, Private: record.Private, Start: record.URL, OwnPorts: d.ownPorts()})
	switch decision.Verdict {
	case gate.Refuse:
		r.Refused = true
		return nil, api.Errorf(api.NoGrant, "%s", decision.Reason)
	case gate.Ask:
		if plan, err = approved(ctx, run, plan, decision, prepare); err != nil {
			r.declined = "Did not " + strings.ToLower(plan.Sentence[:min(1, len(plan.Sentence))]) + plan.Sentence[min(1, len(plan.Sentence)):]
			return nil, err
		}
	case gate.Allow:
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Reading and typing are journalled with their step. Anything that leaves is on disk first.
	if decision.Verdict == gate.Ask || plan.Action.Effect == api.Navigate {
		if err := d.trail.Append(ctx, record.ID, trail.KindAction, plan.Sentence, plan.Action); err != nil {
			return nil, err
		}
	}
	run.Performing(plan.Action, decision.Grants)
	outcome, err := plan.Perform(ctx)
	if !outcome.Untouched {
		r.Acted = r.Acted || plan.Action.Effect != api.Read
		if decision.Commits {
			r.Committed = plan.Sentence
		}
	}
	r.add(outcome)
	return outcome.Next, err
}

func (r *Result) add(o tool.Outcome) {
	r.Image = o.Image
	r.Title, r.Trouble, r.News = cmp.Or(o.Title, r.Title), cmp.Or(o.Trouble, r.Trouble), cmp.Or(o.News, r.News)
	r.Text = strings.TrimSpace(r.Text + "\n" + o.Text)
}

// prepared returns the next Plan, with its values' origins and its digest.
func prepared(ctx context.Context, run Run, name string, prepare tool.Preparer) (tool.Plan, error) {
	plan, err := prepare(ctx)
	plan.Action.Tool = name
	record := run.Record()
	if record.Relayed {
		record.Goal = ""
	}
	plan.Action.Values = traced(plan.Action.Values, plan.Unshown, record.Goal, run.Answers())
	plan.Action = plan.Action.Seal()
	return plan, err
}

// approved raises the card for a Plan. Once it is approved, the Plan is
// prepared again, and must come out the same.
func approved(ctx context.Context, run Run, plan tool.Plan, decision gate.Decision, prepare tool.Preparer) (tool.Plan, error) {
	card, err := run.Ask(ctx, cardFor(plan, decision, run.Performed(plan.Action.Digest)))
	switch {
	case err != nil:
		return plan, err
	case card.Answer == api.Expired:
		return plan, api.Errorf(api.ApprovalTimeout, "Nobody answered the card “%s”, so that was not done. Try again, and answer the card.", card.Title)
	case card.Answer != api.Approve:
		return plan, api.Errorf(api.ApprovalDenied, "The card “%s” was denied, so that was not done.", card.Title)
	}
	again, err := prepared(ctx, run, plan.Action.Tool, prepare)
	if err == nil && (again.Action.Digest != plan.Action.Digest || !maps.Equal(again.Unshown, plan.Unshown)) {
		err = api.Errorf(api.Stale, "The page changed after the card was shown, so the approval is void and nothing was sent. Take a snapshot and try again.")
	}
	return again, err
}

func cardFor(plan tool.Plan, decision gate.Decision, repeat bool) api.Card {
	a := plan.Action
	card := api.Card{Kind: api.Approval, Title: plan.Sentence, Site: a.Site, Actions: []api.Action{a}, Grants: decision.Grants}
	if a.Effect == api.Navigate {
		card.Site = site.Of(a.Destination)
	}
	if repeat && decision.Commits {
		card.Title += " again"
	}
	card.Fields = slices.DeleteFunc(slices.Clone(a.Values), func(v api.Value) bool { return v.Hidden })
	return card
}
