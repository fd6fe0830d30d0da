package runner

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/store/db"
	"errand/backend/internal/work/agent"
	"errand/internal/effects"
)

// A run is interrupted when something that it needs goes away: the app, the browser, its card's tab, the model or the disk.

const (
	appClosed     = "Errand closed during this run."
	browserClosed = "The browser closed during the run, or its extension was switched off."
	// mostTold is how many sends a summary lists.
	mostTold = 5
)

var errBrowserGone = api.Errorf(api.NoBrowser, browserClosed)

// interruptLeft ends the runs that an earlier process left unended.
func (r *Runner) interruptLeft(ctx context.Context) error {
	left, err := r.History.Unended(ctx)
	for _, record := range slices.Backward(left) {
		var c checkpoint
		resumable, unread := r.History.Checkpoint(ctx, record.ID, &c)
		record.Resumable, record.Paused = resumable && unread == nil && record.Loan == "", false
		record.Metrics.ActiveMillis = c.Active.Milliseconds()
		err = errors.Join(err, (&run{runner: r, record: record}).end(ctx, interruption(record, appClosed)))
	}
	return err
}

// interruption says why a run was interrupted, what it had sent, and what to do.
func interruption(record api.Run, why string) agent.Ending {
	sent := titles("Sent before that:", record.Sends, func(c api.Commit) bool { return c.Confirmed }) + inDoubt(record.Sends)
	switch {
	case sent == "" && record.Resumable:
		why += " Nothing was sent. Resume it to go on."
	case sent == "":
		why += " Nothing was sent."
	case record.Resumable:
		why += sent + " Resume it to go on; nothing is sent again unless you say so."
	default:
		why += sent + " Check on the site before you run it again."
	}
	return agent.Ending{Status: api.Interrupted, Summary: why}
}

func inDoubt(sends []api.Commit) string {
	return titles("This was under way, and may have gone through:", sends, func(c api.Commit) bool { return !c.Confirmed })
}

// titles returns a sentence that lists the latest of the sends that pass a test, or "".
func titles(lead string, sends []api.Commit, test func(api.Commit) bool) string {
	var listed []string
	for _, c := range sends {
		if test(c) {
			listed = append(listed, c.Title)
		}
	}
	if len(listed) == 0 {
		return ""
	}
	return " " + lead + " " + strings.Join(listed[max(0, len(listed)-mostTold):], "; ") + "."
}

// concluded returns how a run has ended, in the light of what happened around it.
func (r *run) concluded(life context.Context, ending agent.Ending) agent.Ending {
	why := ""
	switch cause := context.Cause(life); {
	case ending.Status == api.Done:
	case r.endOfLoan() != "":
		ending.Status, ending.Summary = api.Stopped, "Stopped. "+r.endOfLoan()+ending.Summary
	case errors.Is(cause, errStopped):
		ending.Status, ending.Summary = api.Stopped, "Stopped."+ending.Summary
	case errors.Is(cause, errClosing):
		why = appClosed
	case errors.Is(cause, errBrowserGone), ending.Status == api.Failed && r.tied.gone(life):
		why = browserClosed
	case ending.Status == api.Failed && r.point != nil && r.mayPass(ending.Err):
		why = api.AsError(ending.Err).Message
	}
	if why == "" {
		ending.Summary += r.unsettled()
		return ending
	}
	record := r.record
	if r.record.Resumable = r.point != nil && (r.loan == nil || why != appClosed); r.browser != nil {
		record.Sends, record.Resumable = r.memory.Journal.Commits(), r.record.Resumable
	}
	return interruption(record, why)
}

// mayPass reports whether a failure is no fault of the run's, so that it can go on once that is mended.
func (r *run) mayPass(err error) bool {
	switch {
	case errors.Is(err, db.ErrFull), errors.Is(err, db.ErrDamaged), errors.Is(err, planner.ErrStopped), errors.Is(err, errTabClosed):
		return true
	case errors.Is(err, planner.ErrNotRunning):
		return r.record.Metrics.ModelCalls > 0 || r.resumed != nil
	}
	// A resume that cannot even open its page, or finds no model, must not use up the run.
	return err != nil && r.resumed != nil && (!r.opened && r.resumed.Reopens || !r.planned && api.HasCode(err, api.NoModel))
}

// unsettled tells of the sends to a site that were not seen to arrive, and of what became of those from before an interruption.
func (r *run) unsettled() string {
	var unseen, doubted, spared []api.Commit
	for _, e := range r.memory.Journal.Entries {
		switch {
		case e.Earlier && !e.Confirmed:
			doubted = append(doubted, e.Commit)
		case e.Spared:
			spared = append(spared, e.Commit)
		case !e.Confirmed && !e.Quiet && !effects.Outside(e.Action): // a tool beyond the page says so itself
			unseen = append(unseen, e.Commit)
		}
	}
	all := func(api.Commit) bool { return true }
	return titles("Errand saw no answer to this. It may have gone through or not, so check on the site:", unseen, all) +
		titles("This may have gone through before the interruption, so check on the site:", doubted, all) +
		titles("Sent before the interruption, and not again:", spared, all)
}

// tied is a run's browser. The run is interrupted the moment that it goes, even while a card waits or the model thinks.
type tied struct {
	Browser
	run atomic.Pointer[run]
	arm atomic.Pointer[arm.Arm]
}

func (t *tied) Arm(ctx context.Context) (*arm.Arm, error) {
	a, err := t.Browser.Arm(ctx)
	if err == nil && t.arm.Swap(a) != a {
		go func(r *run) {
			select {
			case <-a.Done():
				if t.arm.Load() == a { // the run may have moved to another
					r.cancel(errBrowserGone)
				}
			case <-r.done:
			}
		}(t.run.Load())
	}
	return a, err
}

// gone asks the browser, whose end may show in a step's failure before its link has closed.
func (t *tied) gone(ctx context.Context) bool {
	if t == nil || t.arm.Load() == nil {
		return false
	}
	_, err := t.arm.Load().Tabs(context.WithoutCancel(ctx))
	return api.HasCode(err, api.NoBrowser)
}

// journalled returns the Journal of a run that was interrupted, as the resumed run takes it on.
func journalled(old *dispatch.Journal) dispatch.Journal {
	if old == nil {
		return dispatch.Journal{}
	}
	for _, e := range old.Entries {
		e.Earlier = true
	}
	return dispatch.Journal{Entries: old.Entries, Held: old.Held}
}
