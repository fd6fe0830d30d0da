package runner

import (
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/space"
	"errand/backend/internal/tools/tool"
	"errand/internal/bounds"
)

// beyond returns the run's tools beyond the page.
func (r *run) beyond(ctx context.Context) []tool.Tool {
	r.kitted = kit.For(ctx, r.runner.Kits, kit.Run{
		Record: r.Record, Own: func() []string { return dispatch.Own(r) }, Browser: r.browser, Bench: r.bench,
		Redact: func(text string) string { return r.runner.Dispatcher.Redact(r, text) },
		Say: func(ctx context.Context, text string) {
			_ = r.Note(ctx, api.Event{Type: api.EventProgress, Text: text}, nil) // a store that fails does so again with the step
		},
	})
	return r.kitted
}

// usedKit reports whether an event is that of a step which one of those tools has made.
// One that failed counts if a Store has been read, as a program may print a file before it fails.
func (r *run) usedKit(e api.Event) bool {
	held := func(s api.Store) bool { return slices.Contains(r.browser.Hosts(), s.Words()) }
	return slices.ContainsFunc(r.kitted, func(t tool.Tool) bool { return t.Name == e.Tool }) &&
		(e.Step().OK || slices.ContainsFunc([]api.Store{api.Mail, api.Calendar, api.Files}, held))
}

func (r *run) Open(store api.Store) {
	if !slices.Contains(r.record.Reads, store) {
		r.record.Reads = append(slices.Clip(r.record.Reads), store)
	}
}

// attached returns the files that a run is given, as they are really named: its request's, and those of the runs that it follows which are still there.
func (r *Runner) attached(req api.RunRequest, earlier []api.Run) (names []string, err error) {
	if err := bounds.CheckAttached(len(req.Attach)); err != nil {
		return nil, err
	}
	in := space.Space{Dir: r.Space, Extra: req.Files}
	for _, name := range req.Attach {
		if name, err = in.Find(name); err != nil {
			return nil, err
		}
		names = added(names, name)
	}
	for _, run := range earlier {
		for _, name := range run.Attached {
			if found, _ := in.Find(name); found == name {
				names = added(names, name)
			}
		}
	}
	return names, nil
}
