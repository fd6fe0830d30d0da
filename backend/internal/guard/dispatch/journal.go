package dispatch

import (
	"cmp"
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/guard/gate"
	"errand/backend/internal/system/site"
)

// Journal is what a run has sent, and what it is about to. It is stored, so
// that the run can be resumed and sends nothing twice. Its zero value is ready.
// It is kept here, where every send passes, so that no planner or routine has to remember one.
type Journal struct {
	Entries []*Entry `json:"entries,omitempty"`
	// Tool and Pending are those of the call under way, once it has come to a card or a commit.
	Tool    string     `json:"tool,omitempty"`
	Pending []api.Move `json:"pending,omitempty"`
	// Held is set once the guard has held a page's own write.
	Held bool `json:"held,omitempty"`
	// Reopened, if set, is a page of the start's origin on which the run was interrupted.
	Reopened string `json:"-"`
	// Save, if set, puts the Journal on disk. Nothing leaves unless it has succeeded.
	Save func(context.Context) error `json:"-"`
}

// Entry is one commit.
type Entry struct {
	api.Commit
	gate.Deed
	// Quiet is set if the page was seen to make no request, as when a wizard turns its page. One may still come.
	Quiet bool `json:"quiet,omitempty"`
	// Earlier is set if the run has been interrupted since. Faced is set once a card has told the user of it.
	Earlier bool `json:"earlier,omitempty"`
	Faced   bool `json:"faced,omitempty"`
	// Spared is set if a repeat of it was skipped.
	Spared bool `json:"spared,omitempty"`

	step *step
}

// Commits returns the Entries as a run's record lists them.
func (j *Journal) Commits() (commits []api.Commit) {
	for _, e := range j.Entries {
		commits = append(commits, e.Commit)
	}
	return commits
}

// start returns the address whose page may write as it loads, with no card.
// That is not the reopened one if a write was held before, as it may be that page's.
func (j *Journal) start(first string) string {
	if j.Held {
		return first
	}
	return cmp.Or(j.Reopened, first)
}

func (j *Journal) drop(e *Entry) {
	j.Entries = slices.DeleteFunc(j.Entries, func(o *Entry) bool { return o == e })
}

// Answered reports whether the page at an address came as the answer to a commit. Opening it again could repeat that.
func (m *Memory) Answered(address string) bool {
	m.watch.mu.Lock()
	defer m.watch.mu.Unlock()
	return slices.ContainsFunc(m.watch.answers, func(a string) bool { return site.Same(a, address) })
}

// passed learns, from a request that is let through, what the Journal needs to know. w.mu is held.
func (w *watch) passed(h *held) {
	h.step.talked = h.step.talked || h.Kind != traffic.Other
	if h.Kind != traffic.Page {
		return
	}
	// Under an approval that no write has used, the page's own request may be the send, though it is a plain GET.
	opens := h.step.Approved && (h.step.Action.Effect == api.Navigate || !h.step.Wrote)
	h.step.loaded = h.step.loaded || opens
	switch {
	case h.Redirected && !h.Writes():
		w.answers = slices.DeleteFunc(w.answers, func(a string) bool { return site.Same(a, h.URL) })
	case h.Writes() || h.Commits || opens || h.Class == gate.Carried || h.Class == gate.Covered:
		w.answers = remembered(w.answers, h.URL)
	}
}

// enter puts a commit on disk, before it leaves.
func (c *call) enter(ctx context.Context, sentence string, d gate.Deed) (*Entry, error) {
	j := &c.memory.Journal
	e := &Entry{Commit: api.Commit{Title: sentence, Site: cmp.Or(d.Action.Site, site.Of(d.Action.Destination))}, Deed: d}
	if j.Entries = append(j.Entries, e); j.Save != nil {
		if err := j.Save(ctx); err != nil {
			j.drop(e)
			return nil, err
		}
	}
	c.open = append(c.open, e)
	return e, nil
}

// withdraw takes back a commit that never left.
func (c *call) withdraw(e *Entry) {
	c.memory.Journal.drop(e)
	c.open = slices.DeleteFunc(c.open, func(o *Entry) bool { return o == e })
}

// account settles the call's open commits when a Plan has been performed. own is the Plan's, or nil.
// seen says that the site has answered, and watched that it could send nothing unseen.
func (c *call) account(own *Entry, left, seen, watched bool) {
	w := &c.memory.watch
	w.mu.Lock()
	s := w.latest()
	quiet, madeUp := !s.talked && watched, s.madeUp
	w.mu.Unlock()
	if own != nil && !left {
		c.withdraw(own)
	} else if own != nil && seen {
		own.Quiet, own.step = quiet, s
	}
	if madeUp {
		c.open, c.memory.owed = append(c.open, c.memory.owed...), nil
	}
	for _, e := range c.open {
		e.Confirmed = seen
	}
	c.open = nil
}

// closeQuiet ends the approval of a press that has sent nothing, now that the
// run moves on. It then was no commit, and whatever it still sends needs a card.
func (c *call) closeQuiet() {
	j, w := &c.memory.Journal, &c.memory.watch
	w.mu.Lock()
	defer w.mu.Unlock()
	j.Entries = slices.DeleteFunc(j.Entries, func(e *Entry) bool {
		if !e.Quiet || e.step == nil {
			return false
		}
		if e.Quiet = !e.step.talked && len(w.held) == 0; e.Quiet {
			e.step.Approved = false
		}
		return e.Quiet
	})
}

// intend notes the call so far and the moves that it is about to make, so that a resumed run comes to the same card.
// A call that would go on to fill in more is left to its proposer.
func (c *call) intend(next []api.Move, sends bool) {
	j, moves := &c.memory.Journal, slices.Concat(c.Moves, next)
	if j.Tool, j.Pending = "", nil; len(moves) == 0 || fills(moves[len(moves)-1]) {
		return
	}
	moves[len(moves)-1].Sends = moves[len(moves)-1].Sends || sends
	for _, m := range slices.Concat(c.memory.filled, moves) {
		j.Tool, j.Pending = c.Tool, append(j.Pending, WithoutSecrets(m, c.run.Secrets()))
	}
}
