package agent

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/tools/tool"
)

const finishName = "finish"

type finishArgs struct {
	Summary  string `json:"summary"`
	Evidence string `json:"evidence"`
	Done     *bool  `json:"done"`
}

func (a *agent) finishTool() tool.Tool {
	def := api.Tool{
		Name:        finishName,
		Description: "End the run. summary tells the user the result. evidence is text copied from the page that shows it. Set done to false if the goal cannot be met.",
		Schema: json.RawMessage(`{"type":"object","properties":{"summary":{"type":"string","minLength":1,"maxLength":4000},` +
			`"evidence":{"type":"string","maxLength":2000},"done":{"type":"boolean"}},"required":["summary"],"additionalProperties":false}`),
	}
	return tool.New(def, "finish yet", func(_ context.Context, args finishArgs) (tool.Plan, error) {
		return tool.Plan{
			Action: api.Action{Effect: api.Read}, Sentence: "Finish",
			Perform: func(context.Context) (tool.Outcome, error) { return a.finish(args) },
		}, nil
	})
}

// A goal's verb stands at the start of one of its clauses.
const clause = `(?i)(^|[.;,!:]\s+|\b(and|then|please|you|to)\s+)`

var (
	// asksToSend matches an English goal that cannot be met unless something is sent.
	asksToSend = regexp.MustCompile(clause + `(sign (me )?up|register|book|reserve|buy|order|pay|send|submit|post|reply|forward|delete|cancel|(un)?subscribe)\b`)
	// asksToAct matches one that cannot be met by reading alone.
	asksToAct = regexp.MustCompile(clause + `(click|press|fill|enter|type|select|choose|tick|add|log ?in|sign in)\b`)
	// asksToKnow matches a question, in which those verbs are only talked about.
	asksToKnow = regexp.MustCompile(`(?i)^\W*(what|which|who|when|where|why|how|is|are|does|do|did|find out|check|tell me)\b|\b(don'?t|do not|never|without)\b`)
)

// finish ends the run if what the planner claims holds up.
func (a *agent) finish(args finishArgs) (tool.Outcome, error) {
	summary, quote := strings.TrimSpace(args.Summary), strings.TrimSpace(args.Evidence)
	evidence, found := a.Browser.Evidence(quote)
	if args.Done != nil && !*args.Done {
		a.ending = &Ending{Status: api.Failed, Summary: summary, Evidence: evidence}
		return tool.Outcome{Title: "Gave up", Text: "The run has ended."}, nil
	}
	const otherwise = " If the goal cannot be met, finish with done set to false."
	p, goal := &a.progress, a.Run.Record().Goal
	wantsChange := !asksToKnow.MatchString(goal)
	switch {
	case p.last.Err != nil:
		return tool.Outcome{}, api.Errorf(api.BadArgs, "The last step failed, so the goal is not met. Mend that first."+otherwise)
	case p.trouble != "":
		return tool.Outcome{}, api.Errorf(api.BadArgs, "%s Mend that first."+otherwise, p.trouble)
	case wantsChange && len(p.sent) == 0 && asksToSend.MatchString(goal):
		return tool.Outcome{}, api.Errorf(api.BadArgs, "The goal asks for something to be sent, and nothing has been. Fill in the form and press its button."+otherwise)
	case wantsChange && !p.acted && asksToAct.MatchString(goal):
		return tool.Outcome{}, api.Errorf(api.BadArgs, "Nothing has been done on the page yet. Do what the goal asks."+otherwise)
	case quote != "" && !found:
		return tool.Outcome{}, api.Errorf(api.NotFound, "That evidence is on no page that was read. Copy the page's own words."+otherwise)
	}
	if evidence == nil && p.news != "" && a.Browser.Page() != nil {
		evidence = &api.Evidence{Quote: p.news, URL: a.Browser.Page().URL}
	}
	a.ending = &Ending{Status: api.Done, Summary: summary, Evidence: evidence}
	return tool.Outcome{Title: "Checked the result", Text: "The run has ended."}, nil
}
