package web

import (
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// planner prepares a Plan from a reading of the page.
type planner func(context.Context, *page.Page) (tool.Plan, error)

// add appends a field's Value to a Plan, and lets the user correct it if it is plain to see and can be typed.
func add(plan *tool.Plan, f *page.Control, v api.Value) {
	if v.Secret == "" && !f.Is("secret") && !f.Is("readonly") && f.Widget != page.File && f.IsField() {
		if plan.Fields == nil {
			plan.Fields = map[int]string{}
		}
		plan.Fields[len(plan.Action.Values)] = f.ID
	}
	plan.Action.Values = append(plan.Action.Values, v)
}

// pressing returns the Correct of a Plan that presses c: the corrections are filled in, and the press is prepared anew.
func (s *Session) pressing(t *tab, c *page.Control, press func(context.Context, *page.Page, *page.Control) (tool.Plan, error)) tool.Corrector {
	f := &filling{s: s, t: t, then: func(ctx context.Context, p *page.Page) (tool.Plan, error) {
		if now := p.Redrawn(c); now != nil {
			return press(ctx, p, now)
		}
		return tool.Plan{}, api.Errorf(api.Stale, "%s is no longer on the page. Take a snapshot.", called(c))
	}}
	return f.correct
}

// correct puts the user's values in the place of those that are still to be filled in, or after them.
// It changes nothing if the page would not take one.
func (f *filling) correct(ctx context.Context, changes []tool.Change) (tool.Preparer, error) {
	p, err := f.t.look(ctx)
	if err != nil {
		return nil, err
	}
	todo := slices.Clone(f.todo)
	for _, change := range changes {
		mine, err := f.resolve(ctx, p, field{target: target{ControlID: change.Field}, Value: text(change.Text)})
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(todo, func(want field) bool {
			e, err := f.resolve(ctx, p, want)
			return err == nil && e.replacedBy(mine)
		})
		if at < 0 {
			todo = append(todo, mine.field)
		} else {
			todo[at] = mine.field
		}
	}
	f.todo, f.retried = todo, false
	return f.s.onPage(f.t, f.plan), nil
}
