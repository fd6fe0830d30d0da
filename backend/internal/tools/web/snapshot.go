package web

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

type snapshotArgs struct {
	inTab
	Part int    `json:"part"`
	Find string `json:"find"`
}

func (s *Session) snapshotTool() tool.Tool {
	def := readOnly(define("snapshot", "Read the page: its text, and each control as [id] role \"name\". A long page comes in parts; find searches all of it.",
		`"part":{"type":"integer","minimum":1},"find":{"type":"string"}`))
	return tool.New(def, "read the page", func(ctx context.Context, args snapshotArgs) (tool.Plan, error) {
		return s.read(ctx, args.inTab, func(_ context.Context, p *page.Page) (tool.Outcome, error) {
			if words := strings.TrimSpace(args.Find); words != "" {
				return tool.Outcome{Title: "Looked for " + tool.Quoted(words) + " on the page", Text: p.Find(words)}, nil
			}
			text, err := p.Part(max(args.Part, 1))
			if args.Part > 1 {
				return tool.Outcome{Title: fmt.Sprintf("Read part %d of the page", args.Part), Text: text}, err
			}
			return tool.Outcome{Title: "Read the page on " + p.Top.Site, Text: text}, err
		})
	})
}

// view tells the proposer of a page that the gate has let the run read.
type view func(context.Context, *page.Page) (tool.Outcome, error)

// read prepares a call that only reads the tab that it names.
func (s *Session) read(ctx context.Context, in inTab, tell view) (tool.Plan, error) {
	t, err := s.tab(ctx, in)
	if err != nil {
		return tool.Plan{}, err
	}
	return s.reading(t, tell)(ctx)
}

// act prepares a call that acts on the page of the tab that it names.
func (s *Session) act(ctx context.Context, in inTab, plan func(context.Context, *tab, *page.Page) (tool.Plan, error)) (tool.Plan, error) {
	t, err := s.tab(ctx, in)
	if err != nil {
		return tool.Plan{}, err
	}
	// What follows a card is prepared from a new reading, whatever the page says of itself.
	if t.reusable {
		t.reuse(ctx)
	}
	t.reusable = false
	return s.onPage(t, func(ctx context.Context, p *page.Page) (tool.Plan, error) { return plan(ctx, t, p) })(ctx)
}

// reading prepares to read whatever site the tab is on, and to tell of it through tell.
func (s *Session) reading(t *tab, tell view) tool.Preparer {
	var prepare tool.Preparer
	prepare = func(ctx context.Context) (tool.Plan, error) {
		t.fresh = nil
		state, err := t.State(ctx)
		on := site.Of(state.URL)
		if err = cmp.Or(t.stillShared(state.URL), err); err != nil {
			return tool.Plan{}, err
		} else if on == "" {
			return tool.Plan{}, errNoPage()
		}
		return tool.Plan{
			Action:   api.Action{Effect: api.Read, Site: on, At: site.Origin(state.URL)},
			Sentence: "Read and use the page on " + on,
			Perform: func(ctx context.Context) (tool.Outcome, error) {
				t.site = on
				if err := t.Guard(ctx); err != nil {
					return tool.Outcome{}, err
				}
				t.reuse(ctx)
				p, err := t.look(ctx)
				if err != nil {
					return tool.Outcome{}, err
				}
				if p.Top.Site != on { // it moved on, and the gate has not seen where to
					return tool.Outcome{Next: prepare}, nil
				}
				s.show(t, p)
				return tell(ctx, p)
			},
		}, nil
	}
	return prepare
}

// onPage prepares a Plan from a reading of the tab. Errors in preparing quote
// the page, so on a site that the run has not read yet, reading comes first.
func (s *Session) onPage(t *tab, plan planner) tool.Preparer {
	var prepare tool.Preparer
	prepare = func(ctx context.Context) (tool.Plan, error) {
		p, err := t.look(ctx)
		if err != nil {
			return tool.Plan{}, err
		}
		if p.Top.Site == t.site {
			if t.seen == nil { // what changes is told against this reading
				s.show(t, p)
			}
			return plan(ctx, p)
		}
		return s.reading(t, func(_ context.Context, p *page.Page) (tool.Outcome, error) {
			t.fresh = p
			return tool.Outcome{Next: prepare}, nil
		})(ctx)
	}
	return prepare
}

// reuse lets the next look take the page that the proposer last saw, if that has not changed.
func (t *tab) reuse(ctx context.Context) {
	if t.seen != nil && t.Unchanged(ctx, t.seen) {
		t.fresh = t.seen
	}
}
