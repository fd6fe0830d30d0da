package web

import (
	"cmp"
	"context"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

type waitArgs struct {
	inTab
	Text    string  `json:"text"`
	Seconds float64 `json:"seconds"`
}

func (s *Session) waitTool() tool.Tool {
	def := readOnly(define("wait", "Wait until text is on the page (10 seconds at most, unless given), or for some seconds.",
		`"text":{"type":"string"},"seconds":{"type":"number","minimum":0,"maximum":120}`))
	return tool.New(def, "wait for the page", func(ctx context.Context, args waitArgs) (tool.Plan, error) {
		args.Text = strings.TrimSpace(args.Text)
		if args.Text == "" && args.Seconds == 0 {
			return tool.Plan{}, api.Errorf(api.BadArgs, "Give text to wait for, or seconds.")
		}
		return s.act(ctx, args.inTab, func(_ context.Context, t *tab, p *page.Page) (tool.Plan, error) {
			plan := planIn(p.Top, api.Read, "Wait for the page on "+p.Top.Site)
			plan.Perform = func(ctx context.Context) (tool.Outcome, error) { return s.wait(ctx, t, args) }
			return plan, nil
		})
	})
}

func (s *Session) wait(ctx context.Context, t *tab, args waitArgs) (tool.Outcome, error) {
	seconds := cmp.Or(args.Seconds, 10)
	for until := time.Now().Add(time.Duration(seconds * float64(time.Second))); time.Now().Before(until); {
		if args.Text != "" {
			p, err := t.look(ctx)
			if err != nil {
				return tool.Outcome{}, err
			}
			// Even whether another site's page holds the text is for the gate to allow.
			if p.Top.Site != t.site {
				return s.report(ctx, t, arm.State{}, tool.Outcome{Title: "Waited for the page", Text: "The tab went to another site."})
			}
			if strings.Contains(page.Fold(p.Text()), page.Fold(args.Text)) {
				t.fresh = p
				return s.report(ctx, t, arm.State{}, tool.Outcome{Title: "Waited for " + tool.Quoted(args.Text), Text: page.Quote(args.Text) + " is on the page."})
			}
		}
		if err := t.Breathe(ctx); err != nil {
			return tool.Outcome{}, err
		}
	}
	if args.Text != "" {
		return tool.Outcome{}, api.Errorf(api.Timeout, "%s did not appear within %g seconds. Take a snapshot, or wait longer.", page.Quote(page.Clip(args.Text, 100)), seconds)
	}
	return s.report(ctx, t, arm.State{}, tool.Outcome{Title: "Waited for the page", Text: "Waited."})
}
