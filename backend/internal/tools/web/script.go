package web

import (
	"cmp"
	"context"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// longestAnswer bounds the clipboard's text and a script's value in a reply.
const longestAnswer = 7000

type evalArgs struct {
	inTab
	Code string `json:"code"`
}

func (s *Session) evalTool() tool.Tool {
	def := define("eval", "Run a JavaScript expression in the page and get its value as JSON. The user must approve each one.", `"code":{"type":"string","minLength":1,"maxLength":20000}`, "code")
	return tool.New(def, "run the script", func(ctx context.Context, args evalArgs) (tool.Plan, error) {
		return s.act(ctx, args.inTab, func(_ context.Context, t *tab, p *page.Page) (tool.Plan, error) {
			plan := planIn(p.Top, api.Send, "Run a script on "+p.Top.Site+", which can do anything that you can there")
			plan.Action.Values, plan.Unshown = []api.Value{{Label: "Script", Text: args.Code}}, map[string]string{"document": p.Top.Doc}
			plan.Perform = func(ctx context.Context) (tool.Outcome, error) { return s.eval(ctx, t, p, args.Code) }
			return plan, nil
		})
	})
}

func (s *Session) eval(ctx context.Context, t *tab, p *page.Page, code string) (tool.Outcome, error) {
	var value []byte
	state, err := t.Step(ctx, p.Top, func() (err error) {
		value, err = t.Evaluate(ctx, code)
		return err
	})
	if err != nil {
		return tool.Outcome{}, err
	}
	out, err := s.report(ctx, t, state, tool.Outcome{Title: "Ran a script", Text: "Value: " + page.Clip(cmp.Or(string(value), "null"), longestAnswer)})
	out.Text = strings.TrimSuffix(out.Text, "\n"+page.NoChange)
	return out, err
}
