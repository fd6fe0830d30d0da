package recall

import (
	"context"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/store/history"
	"errand/backend/internal/store/memory"
)

// CountHolders returns how many runs Delete would erase.
func (m *Memory) CountHolders(ctx context.Context, id string) (int, error) {
	note, err := m.Notes.Get(ctx, id)
	if err != nil {
		return 0, err
	}
	return m.History.CountWithNote(ctx, note.ID, note.Run, telling(note))
}

// holders returns the runs that hold a note: those that recalled it, the one that it was taken from, and any whose goal says it.
func (m *Memory) holders(ctx context.Context, id string) (memory.Note, []api.Run, error) {
	note, err := m.Notes.Get(ctx, id)
	if err != nil {
		return note, nil, err
	}
	runs, err := m.History.RunsWithNote(ctx, note.ID, note.Run, telling(note))
	return note, runs, err
}

// telling returns a note's text, or "" if it is so short that a goal may hold it by chance.
func telling(note memory.Note) string {
	const fewestWords = 3
	if len(strings.Fields(note.Text)) < fewestWords {
		return ""
	}
	return strings.TrimRight(note.Text, ".!")
}

// Delete removes a note, and erases the details of the runs that hold it, in the history and
// the trail. It returns how many runs those were. The note goes last, so that a failed call can be repeated.
func (m *Memory) Delete(ctx context.Context, id string) (erased int, err error) {
	m.forgetting.Lock()
	defer m.forgetting.Unlock()
	note, runs, err := m.holders(ctx, id)
	if err != nil {
		return 0, err
	}
	if at := slices.IndexFunc(runs, func(run api.Run) bool { return !run.Status.Ended() }); at >= 0 {
		return 0, api.Errorf(api.Busy, "A run that has not ended holds that note. Wait for it, or stop it in Chat or with `errand stop %s`.", runs[at].ID)
	}
	ctx = context.WithoutCancel(ctx)
	for _, run := range runs {
		if err := m.Trail.Erase(ctx, run.ID); err != nil {
			return 0, err
		}
		if err := m.History.Blank(ctx, blanked(run, note)); err != nil {
			return 0, err
		}
	}
	if err := m.Notes.Delete(ctx, note.ID); err != nil {
		return 0, err
	}
	return len(runs), m.Trail.Append(ctx, "", trail.KindSetting, "Deleted a note from memory", map[string]any{"id": note.ID, "runs": len(runs)})
}

// blanked keeps of a run that it took place, how it ended, and where it sent something. A note's
// values may have gone into any step, page or summary, in any spelling, so none of those stays.
func blanked(run api.Run, note memory.Note) api.Run {
	run.Summary = history.Erased
	run.Evidence, run.Pages, run.Notes, run.Resumable = nil, nil, nil, false
	for i, sent := range run.Sends {
		run.Sends[i].Title = "Something was sent to " + sent.Site
	}
	says := telling(note) != "" && strings.Contains(strings.ToLower(run.Goal), strings.ToLower(telling(note)))
	if says || run.ID == note.Run && WishIn(run.Goal).Text != "" {
		run.Goal = "An erased goal"
	}
	return run
}
