package web

import (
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
		t, err := s.tab(ctx, args.inTab)
		if err != nil {
			return tool.Plan{}, err
		}
		return s.reading(t, func(_ context.Context, p *page.Page) (tool.Outcome, error) {
			if words := strings.TrimSpace(args.Find); words != "" {
				return tool.Outcome{Title: "Looked for " + quoted(words) + " on the page", Text: p.Find(words)}, nil
			}
			text, err := p.Part(max(args.Part, 1))
			if args.Part > 1 {
				return tool.Outcome{Title: fmt.Sprintf("Read part %d of the page", args.Part), Text: text}, err
			}
			return tool.Outcome{Title: "Read the page on " + p.Top.Site, Text: text}, err
		})(ctx)
	})
}

// reading prepares to read whatever site the tab is on, and to tell of it through view.
func (s *Session) reading(t *tab, view func(context.Context, *page.Page) (tool.Outcome, error)) tool.Preparer {
	var prepare tool.Preparer
	prepare = func(ctx context.Context) (tool.Plan, error) {
		t.fresh = nil
		state, err := t.State(ctx)
		on := site.Of(state.URL)
		if err != nil {
			return tool.Plan{}, err
		} else if on == "" {
			return tool.Plan{}, errNoPage()
		}
		return tool.Plan{
			Action:   api.Action{Effect: api.Read, Site: on},
			Sentence: "Read and use the page on " + on,
			Perform: func(ctx context.Context) (tool.Outcome, error) {
				p, err := t.look(ctx)
				if err != nil {
					return tool.Outcome{}, err
				}
				if p.Top.Site != on { // it moved on, and the gate has not seen where to
					return tool.Outcome{Next: prepare}, nil
				}
				s.show(t, p)
				return view(ctx, p)
			},
		}, nil
	}
	return prepare
}

// onPage prepares a Plan from a reading of the tab. Errors in preparing quote
// the page, so on a site that the run has not read yet, reading comes first.
func (s *Session) onPage(t *tab, plan func(context.Context, *page.Page) (tool.Plan, error)) tool.Preparer {
	var prepare tool.Preparer
	prepare = func(ctx context.Context) (tool.Plan, error) {
		p, err := t.look(ctx)
		if err != nil {
			return tool.Plan{}, err
		}
		if p.Top.Site == t.site {
			return plan(ctx, p)
		}
		return s.reading(t, func(_ context.Context, p *page.Page) (tool.Outcome, error) {
			t.fresh = p
			return tool.Outcome{Next: prepare}, nil
		})(ctx)
	}
	return prepare
}

// quoted puts a page's words into a sentence for the user.
func quoted(s string) string {
	return "“" + strings.NewReplacer("“", `"`, "”", `"`).Replace(page.Clip(s, 80)) + "”"
}
