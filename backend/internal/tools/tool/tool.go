// Package tool is the shape that every tool has. A tool says what it would do,
// and does it when told to. It never asks for permission itself.
package tool

import (
	"context"
	"encoding/json"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
)

// Tool is one thing that can be done.
type Tool struct {
	api.Tool
	// Trying says in plain words what a call attempts, for a call that fails:
	// "open the page".
	Trying string
	// Prepare works out a call whose arguments fit the schema.
	Prepare func(ctx context.Context, args json.RawMessage) (Plan, error)
	// Due, if set, reports whether the run has a use for it yet. Until then a model is not told of it, and it costs no tokens.
	Due func() bool
	// Outside is set for the tool of a Kit that is not Errand's own.
	Outside bool
	// Failed, if set, is told why a call failed, and may clean up after it.
	Failed func(ctx context.Context, err error)
}

// Preparer works out the next Plan of a call. It changes nothing, and may be
// called again to see whether the Plan still holds.
type Preparer func(ctx context.Context) (Plan, error)

// Plan is one Action and the means to perform it.
type Plan struct {
	Action api.Action
	// Sentence says what will happen, as a card or the trail puts it.
	Sentence string
	// Unasked, if set, makes the Action not worth a card. Where it would need one, the call ends with this text instead.
	Unasked string
	// Unshown holds the text of the Action's secret Values, by handle. An
	// approval covers it, and no record holds it.
	Unshown map[string]string
	// Expected lists what the request that follows may hold under each name. A
	// name may come several times, as a field's label and value both may be sent.
	Expected []traffic.Field
	// Moves say by meaning what it does. The dispatcher takes the secrets out of them.
	Moves []api.Move
	// Address is that of the document in which the Action is performed.
	Address string
	// Meant, if set, returns the path from the run's folder of the file that a loose name will turn out to mean. Only the user's hooks and Never rules are told.
	Meant func() string
	// Order, if set, returns what the page says of the total, items and address, for an Action that pays.
	Order func() []api.Value
	// Ahead, if set, foretells the call's later Plans, so that one card can cover them too.
	Ahead func(ctx context.Context) []Plan
	// Fields names the page's field for each of the Action's Values, by its place, that the user may correct. Correct then takes their word.
	Fields  map[int]string
	Correct Corrector
	// Release is set for an Action that fills a saved login.
	Release *Release
	// Replaced are values of the proposer's that Errand's own stand in for. No record shows them.
	Replaced []string
	Perform  func(ctx context.Context) (Outcome, error)
}

// Release is what an Action that fills a saved login has beside its Values, whose secrets are handles with no text.
type Release struct {
	// Later are the secrets that further pages of the same sign-in may ask for. The card names them, and its approval covers them.
	Later []api.Value
	// Warnings say what is unusual about the page.
	Warnings []string
	// Open returns the text of the Action's secrets, by handle. It is called only once that is approved and in the trail.
	Open func(ctx context.Context) (map[string]string, error)
}

// Corrector returns how a call goes on in place of its Plan, with the user's own values. It changes nothing in the page.
// The send is then prepared from the page again, so its new card needs no model.
type Corrector func(ctx context.Context, changes []Change) (Preparer, error)

// Change is the user's text for one of a Plan's Fields.
type Change struct{ Field, Text string }

// Outcome is what came of a Plan.
type Outcome struct {
	// Title says in plain words what was done; Text is for the proposer.
	Title, Text string
	// Trouble is set when the site showed or answered with an error.
	Trouble string
	// OfPage is set by a tool beyond the page whose call answers the page's Trouble, as a payment does a bill. Its own then stands for that.
	OfPage bool
	// Image is a PNG for the proposer. No record keeps it.
	Image []byte
	// Files are the names of the new files that the Action has put into the Space.
	Files []string
	// News is the first text that the Action brought onto the page.
	News string
	// Watched is set if the page had no way to send anything unseen by the request guard.
	Watched bool
	// Unanswered is set if the wait ended with a write of the page's still under way, and none answered.
	Unanswered bool
	// Untouched is set beside an error when the Action never reached the page.
	Untouched bool
	// Next continues the call with a further Action, which the gate judges in
	// its turn: pressing the button after filling in, or reading the site that
	// a link led to.
	// Each then meets the gate alone, so that no tool knows of grants, and a
	// send's card shows what the form holds and not what the planner meant.
	Next Preparer
}

// Readings tell what a run's tools have shown to the proposer.
type Readings interface {
	// Hosts lists those whose text was shown.
	Hosts() []string
	// Source returns the host of a recent page that holds the text, or "".
	Source(text string) string
	// Hold adds a source of private text to the Hosts.
	Hold(source string)
}

// New returns a Tool whose arguments are decoded into A. A mistake of the
// proposer's is an *api.Error, and goes back as the step's result.
func New[A any](def api.Tool, trying string, prepare func(context.Context, A) (Plan, error)) Tool {
	return Tool{Tool: def, Trying: trying, Prepare: func(ctx context.Context, raw json.RawMessage) (Plan, error) {
		var args A
		if err := json.Unmarshal(raw, &args); err != nil {
			return Plan{}, api.Errorf(api.BadArgs, "The arguments of %s cannot be read: %v.", def.Name, err)
		}
		return prepare(ctx, args)
	}}
}

// Dots stand for a secret's text. Their number says nothing of its length.
const Dots = "••••••••"
