package runner

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
)

// A run stands still between two Actions, and never in one. The user can pause
// all runs, or take one over to use its tab.

// PauseAll makes every run stand still, those to come too, or lets them go on. Cards can still be answered.
func (r *Runner) PauseAll(ctx context.Context, paused bool) error {
	r.paused.Store(paused)
	defer r.Changed()
	defer r.pauses.Beat()
	r.mu.Lock()
	runs := slices.Collect(maps.Values(r.unended))
	r.mu.Unlock()
	var err error
	for _, live := range runs {
		err = errors.Join(err, live.restate(ctx))
	}
	return err
}

// Paused reports whether all runs are paused.
func (r *Runner) Paused() bool { return r.paused.Load() }

// TakeOver makes a run stand still, withdraws its card, and brings its tab before the user.
func (r *Runner) TakeOver(ctx context.Context, id string) error {
	live, err := r.live(ctx, id)
	if err != nil {
		return err
	}
	live.taken.Store(true)
	live.touched.Store(true)
	r.pauses.Beat()
	defer live.browser.Raise(ctx)
	return live.restate(ctx)
}

// GoOn lets a run go on. If all are paused, that ends too: else the user's word would do nothing.
func (r *Runner) GoOn(ctx context.Context, id string) error {
	live, err := r.live(ctx, id)
	if err != nil {
		return err
	}
	live.taken.Store(false)
	return r.PauseAll(ctx, false)
}

// Glance pictures the tab that a run works in. The picture is not stored.
func (r *Runner) Glance(ctx context.Context, id string) (arm.Glance, error) {
	live, err := r.live(ctx, id)
	if err != nil {
		return arm.Glance{}, err
	}
	return live.browser.Glance(ctx)
}

// live returns a run that has not ended.
func (r *Runner) live(ctx context.Context, id string) (*run, error) {
	r.mu.Lock()
	live := r.unended[id]
	r.mu.Unlock()
	if live != nil {
		return live, nil
	}
	if _, err := r.History.Run(ctx, id); err != nil {
		return nil, err
	}
	return nil, api.Errorf(api.Stale, "That run has ended.")
}

// awaitPauses blocks until over reports true.
func (r *Runner) awaitPauses(ctx context.Context, over func() bool) error {
	for {
		seen := r.pauses.Count()
		if over() {
			return nil
		}
		if err := r.pauses.Wait(ctx, seen); err != nil {
			return err
		}
	}
}

// StandStill blocks until the run is not paused, and has its turn.
func (r *run) StandStill(ctx context.Context) error {
	for r.taken.Load() || r.runner.Paused() || r.since.IsZero() {
		r.browser.Forget()
		if r.taken.Load() || r.since.IsZero() {
			r.yield()
			if err := r.takeTurn(ctx); err != nil {
				return err
			}
			continue
		}
		// It keeps its turn, so that the queue keeps its order.
		began := time.Now()
		err := r.runner.awaitPauses(ctx, func() bool { return !r.runner.Paused() || r.taken.Load() })
		if r.since = r.since.Add(time.Since(began)); err != nil {
			return err
		}
	}
	return nil
}

// TakenOver reports whether the user has taken over since it was last asked.
func (r *run) TakenOver() bool { return r.touched.Swap(false) }

// untilTaken returns a context that ends when the user takes over.
func (r *run) untilTaken(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		_ = r.runner.awaitPauses(ctx, r.taken.Load)
	}()
	return ctx, cancel
}

// store stores the record as the user is to see it: paused from the moment of
// their word, whatever the run's own goroutine is busy with. With a point, the event may be nil. r.saving is held.
// The statuses are promised to programs, so a pause is a mark on Waiting and no status of its own.
func (r *run) store(ctx context.Context, event *api.Event, point *checkpoint) error {
	record := r.saved
	if r.shownPaused = r.isPaused(); r.shownPaused {
		record.Status, record.Paused = api.Waiting, true
	}
	if event != nil && event.Type == api.EventStatus {
		event.Status, event.Paused = record.Status, record.Paused
	}
	if ctx = context.WithoutCancel(ctx); point != nil {
		return r.runner.History.SaveCheckpoint(ctx, record, point, event)
	}
	return r.runner.History.SaveRun(ctx, record, *event)
}

func (r *run) isPaused() bool {
	return !r.saved.Status.Ended() && (r.taken.Load() || (r.runner.Paused() && r.saved.Status == api.Running))
}

// restate stores the run again if a pause has begun or ended for it.
func (r *run) restate(ctx context.Context) error {
	r.saving.Lock()
	defer r.saving.Unlock()
	if r.isPaused() == r.shownPaused {
		return nil
	}
	return r.store(ctx, &api.Event{Type: api.EventStatus}, nil)
}
