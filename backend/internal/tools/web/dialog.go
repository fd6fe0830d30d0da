package web

import (
	"cmp"
	"context"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

type dialogArgs struct {
	inTab
	Accept bool   `json:"accept"`
	Text   string `json:"text"`
}

func (s *Session) dialogTool() tool.Tool {
	def := define("dialog", "Accept or dismiss the page's alert, confirm or prompt. text answers a prompt.", `"accept":{"type":"boolean"},"text":{"type":"string"}`, "accept")
	return tool.New(def, "answer the dialog", s.prepareDialog)
}

func (s *Session) prepareDialog(ctx context.Context, args dialogArgs) (tool.Plan, error) {
	t, err := s.tab(ctx, args.inTab)
	if err != nil {
		return tool.Plan{}, err
	}
	state, err := t.State(ctx)
	if err = cmp.Or(t.stillShared(state.URL), err); err != nil {
		return tool.Plan{}, err
	}
	open, err := t.Dialog(ctx)
	if err != nil || open == nil {
		return tool.Plan{}, cmp.Or(err, api.Errorf(api.NotFound, "No alert, confirm or prompt is open. For a dialog that is part of the page, use click."))
	}
	on, says := site.Of(state.URL), page.Clip(open.Message, 1000)
	plan := tool.Plan{Action: api.Action{Effect: api.Input, Site: on, At: site.Origin(state.URL)}, Sentence: "Dismiss the dialog on " + on}
	out := tool.Outcome{Title: "Dismissed the dialog", Text: "Dismissed the dialog."}
	if args.Accept {
		plan.Action.Effect, plan.Sentence = api.Send, "Accept the dialog "+tool.Quoted(says)+" on "+on
		plan.Action.Values = []api.Value{{Label: "It asks", Text: says, Origin: api.FromPage, Host: site.Host(state.URL)}}
		if args.Text != "" {
			plan.Action.Values = append(plan.Action.Values, api.Value{Label: "Answer", Text: args.Text})
		}
		out = tool.Outcome{Title: "Accepted the dialog " + tool.Quoted(says), Text: "Accepted the dialog."}
	}
	plan.Moves = answerOf(on, says, args)
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		t.site = on
		state, err := t.Answer(ctx, args.Accept, args.Text)
		if err != nil {
			return s.lost(ctx, t, out, err)
		}
		return s.report(ctx, t, state, out)
	}
	return plan, nil
}
