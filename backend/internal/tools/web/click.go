package web

import (
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

type clickArgs struct {
	inTab
	target
}

func (s *Session) clickTool() tool.Tool {
	def := define("click", "Click a control, named by controlId or by label. near is text of its row, to tell twins apart. Replies with what changed.", targetProperties)
	return tool.New(def, "click", func(ctx context.Context, args clickArgs) (tool.Plan, error) {
		t, err := s.tab(ctx, args.inTab)
		if err != nil {
			return tool.Plan{}, err
		}
		return s.onPage(t, func(ctx context.Context, p *page.Page) (tool.Plan, error) {
			c, err := t.find(p, args.target, page.ToClick)
			if err != nil {
				return tool.Plan{}, err
			}
			return s.planClick(ctx, t, p, c)
		})(ctx)
	})
}

// planClick says what a click on c amounts to: following a link, choosing, or
// pressing a button, which may send anything.
func (s *Session) planClick(ctx context.Context, t *tab, p *page.Page, c *page.Control) (tool.Plan, error) {
	if err := usable(p, c); err != nil {
		return tool.Plan{}, err
	}
	on := c.Frame.Site
	plan := tool.Plan{Action: api.Action{Site: on, Control: c.Record()}}
	out := tool.Outcome{Title: "Clicked " + inRow(c), Text: "Clicked " + called(c) + "."}
	switch {
	case c.Leads():
		plan.Action.Effect, plan.Action.Destination = api.Navigate, c.Href
		plan.Sentence = "Follow the link " + inRow(c) + " to " + site.Of(c.Href)
		out.Title = "Followed the link " + inRow(c)
	case !c.Is("submit") && (c.IsField() || slices.Contains([]string{"option", "tab", "treeitem", "region"}, c.Role)):
		plan.Action.Effect, plan.Sentence = api.Input, "Choose "+inRow(c)+" on "+on
	default:
		if err := t.describeSend(ctx, p, c, &plan); err != nil {
			return plan, err
		}
		if c.Is("submit") {
			out.Title = "Sent the form on " + on
		}
	}
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		t.typed[c.ID] = true
		if t.seen == nil {
			t.seen = p
		}
		return s.step(ctx, t, c, out, func() error { return t.Click(ctx, c) })
	}
	return plan, nil
}

// inRow names a control for the user, with its row if it has twins.
func inRow(c *page.Control) string {
	if c.Row != "" {
		return quoted(c.Name) + " by " + quoted(c.Row)
	}
	return quoted(c.Name)
}
