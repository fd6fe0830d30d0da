package phone

import (
	"context"
	"reflect"
	"slices"
	"time"

	"errand/backend/api"
)

const (
	recentRuns = 6
	// latestSteps are those of a run that a phone is sent.
	latestSteps = 40
	feedRest    = 10 * time.Millisecond
)

// Waiting is a card that waits.
type Waiting struct {
	Card api.Card `json:"card"`
	// Barred says why this phone may only deny or skip it.
	Barred string `json:"barred,omitempty"`
}

// Run is what a phone sees of a run. It has none of the pages' text.
type Run struct {
	ID      string     `json:"id"`
	Goal    string     `json:"goal"`
	Status  api.Status `json:"status" enum:"queued,running,waiting,done,failed,denied,stopped,interrupted"`
	Paused  bool       `json:"paused,omitempty"`
	Summary string     `json:"summary,omitempty"`
	// Doing is what it is busy with.
	Doing string `json:"doing,omitempty"`
	// Steps are the latest, and Earlier counts those before them.
	Steps     []Step    `json:"steps,omitempty"`
	Earlier   int       `json:"earlier,omitempty"`
	CreatedAt time.Time `json:"createdAt"`

	// seen is the number of its last event that is counted in.
	seen int64
}

// Step is a step of a run, or the answer to one of its cards.
type Step struct {
	Title string `json:"title"`
	OK    bool   `json:"ok"`
}

// feed keeps a phone's cards and runs current. Cards go first, since someone waits for them.
func (r *Roster) feed(ctx context.Context, l *link, welcome Message) {
	defer l.hangUp() // a phone that is no longer told must not look current
	var sentCards, sentRuns Message
	update := func(sent *Message, now Message) error {
		if reflect.DeepEqual(*sent, now) {
			return nil
		}
		*sent = now
		return l.send(now)
	}
	if l.send(welcome) != nil {
		return
	}
	for {
		seen := r.Changes.Count()
		cards, err := r.waiting(ctx, l)
		if err != nil || update(&sentCards, Message{Type: "cards", Cards: cards}) != nil {
			return
		}
		runs, err := r.runs(ctx, sentRuns.Runs)
		if err != nil || update(&sentRuns, Message{Type: "runs", Runs: runs}) != nil {
			return
		}
		time.Sleep(feedRest)
		if r.Changes.Wait(ctx, seen) != nil {
			return
		}
	}
}

func (r *Roster) waiting(ctx context.Context, l *link) ([]Waiting, error) {
	cards, err := r.History.WaitingCards(ctx)
	var list []Waiting
	for _, card := range cards {
		w := Waiting{Card: card}
		if !secure(l.origin) {
			w.Card.Offers, w.Card.Terms, w.Barred = nil, nil, barred(card)
		}
		w.Card.Correctable = nil // that takes the window, where the page is in view
		list = append(list, w)
	}
	return list, err
}

// runs lists the unended runs and the latest ones, newest first. It reads only the events that known lacks.
func (r *Roster) runs(ctx context.Context, known []Run) ([]Run, error) {
	records, err := r.History.Runs(ctx, "", recentRuns)
	if err != nil {
		return nil, err
	}
	unended, err := r.History.Unended(ctx)
	if err != nil {
		return nil, err
	}
	var list []Run
	for _, record := range append(records, unended...) {
		same := func(run Run) bool { return run.ID == record.ID }
		if slices.ContainsFunc(list, same) {
			continue
		}
		var run Run
		if at := slices.IndexFunc(known, same); at >= 0 {
			run = known[at]
		}
		if run.ID == "" || !run.Status.Ended() || !record.Status.Ended() {
			events, err := r.History.Events(ctx, record.ID, run.seen, -1)
			if err != nil {
				return nil, err
			}
			run = run.after(events)
		}
		run.ID, run.Goal, run.Status, run.Paused = record.ID, record.Goal, record.Status, record.Paused
		run.Summary, run.CreatedAt = record.Summary, record.CreatedAt
		list = append(list, run)
	}
	return list, nil
}

func (run Run) after(events []api.Event) Run {
	run.Steps = slices.Clone(run.Steps)
	for _, e := range events {
		run.seen = e.Seq
		switch {
		case e.Type == api.EventProgress:
			run.Doing = e.Text
		case e.Type == api.EventOpening && e.Tool == "your_turn" && e.Step().OK: // the reading after a saved login tells nothing
			run.Doing = ""
		case e.Type == api.EventStep || e.Type == api.EventOpening:
			run.Steps, run.Doing = append(run.Steps, Step{e.Title, e.Step().OK}), ""
		case e.Card != nil && e.Card.Answer != "":
			yes := slices.Contains([]api.Answer{api.Approve, api.Reply, api.Correct}, e.Card.Answer)
			run.Steps = append(run.Steps, Step{e.Card.Outcome() + ": " + e.Card.Title, yes})
		}
	}
	if over := len(run.Steps) - latestSteps; over > 0 {
		run.Steps, run.Earlier = run.Steps[over:], run.Earlier+over
	}
	return run
}
