package runner

import (
	"context"
	"errors"
	"slices"

	"errand/backend/api"
)

// Delete removes an ended run, and erases what the trail holds of it.
func (r *Runner) Delete(ctx context.Context, id string) error {
	record, err := r.History.Run(ctx, id)
	if err != nil {
		return err
	}
	if !record.Status.Ended() {
		return api.Errorf(api.Busy, "That run has not ended. Stop it first.")
	}
	if err := r.Trail.Erase(ctx, id); err != nil {
		return err
	}
	return r.History.DeleteRun(context.WithoutCancel(ctx), id)
}

// DeleteConversation deletes every run of a conversation, or none if one has not ended.
func (r *Runner) DeleteConversation(ctx context.Context, id string) error {
	runs, err := r.History.RunsWith(ctx, id)
	if slices.ContainsFunc(runs, func(run api.Run) bool { return !run.Status.Ended() }) {
		return api.Errorf(api.Busy, "A run of that conversation has not ended. Stop it first.")
	}
	for _, run := range runs {
		err = errors.Join(err, r.Delete(ctx, run.ID))
	}
	return err
}
