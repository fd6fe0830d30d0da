package agent

import (
	"context"
	"testing"
	"time"

	"errand/backend/api"
)

// clockedRun has worked for as long as the test says, and approves every card.
type clockedRun struct {
	Run
	active time.Duration
	asked  int
}

func (r *clockedRun) Active() time.Duration { return r.active }

func (r *clockedRun) Ask(_ context.Context, card api.Card) (api.Card, error) {
	r.asked++
	card.Answer = api.Approve
	return card, nil
}

func TestEachStretchOfTimeAsksOnceAndTheLastEndsTheRun(t *testing.T) {
	run := &clockedRun{}
	a := &agent{Job: Job{Run: run, Limits: Limits{Steps: 30, Time: time.Minute}}}
	for half := 1; half < 2*mostStretches; half++ {
		run.active += 30 * time.Second
		if err := a.mayGoOn(t.Context()); err != nil || run.asked != half/2 {
			t.Fatalf("after %s: %d cards, %v", run.active, run.asked, err)
		}
	}
	run.active += 30 * time.Second
	if err := a.mayGoOn(t.Context()); !api.HasCode(err, api.Timeout) {
		t.Errorf("the last stretch ended with %v", err)
	}
}
