package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/shield"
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
			Perform: func(ctx context.Context) (tool.Outcome, error) { return a.finish(ctx, args) },
		}, nil
	})
}

// finish ends the run if what the planner claims holds up.
func (a *agent) finish(ctx context.Context, args finishArgs) (tool.Outcome, error) {
	summary, quote := strings.TrimSpace(args.Summary), strings.TrimSpace(args.Evidence)
	evidence, found := a.evidence(quote)
	if args.Done != nil && !*args.Done {
		a.ending = &Ending{Status: api.Failed, Summary: summary, Evidence: evidence}
		return tool.Outcome{Title: "Gave up", Text: "The run has ended."}, nil
	}
	const otherwise = " If the goal cannot be met, finish with done set to false."
	p := &a.progress
	if a.Scripted || !a.Harness.Plain {
		if why := cmp.Or(a.unmet(), a.planted(summary, quote)); why != "" {
			return tool.Outcome{}, api.Errorf(api.BadArgs, "%s"+otherwise, why)
		} else if quote != "" && !found && a.pageless() {
			return tool.Outcome{}, api.Errorf(api.NotFound, "No tool gave back that evidence. Copy a tool's own words."+otherwise)
		} else if quote != "" && !found {
			return tool.Outcome{}, api.Errorf(api.NotFound, "That evidence is on no page that was read. Copy the page's own words."+otherwise)
		} else if why := a.doubt(summary, quote); why != "" {
			return tool.Outcome{}, api.Errorf(api.BadArgs, "%s"+otherwise, why)
		}
	}
	if err := a.Dispatcher.Finishing(ctx, a.Run, summary); err != nil {
		return tool.Outcome{}, err
	}
	if a.quoted = found; evidence == nil && p.news != "" && a.Browser.Page() != nil {
		evidence = &api.Evidence{Quote: p.news, URL: a.Browser.Page().URL}
	}
	a.ending = &Ending{Status: api.Done, Summary: summary, Evidence: evidence}
	return tool.Outcome{Title: "Checked the result", Text: "The run has ended."}, nil
}

// unmet says why the goal cannot have been met yet, or "".
func (a *agent) unmet() string {
	p, g := &a.progress, a.meant()
	switch {
	case p.last.Err != nil:
		return "The last step failed, so the goal is not met. Mend that first."
	case p.trouble != "":
		return p.trouble + " Mend that first."
	case a.beyond.troubled && g.Sends():
		return "The last call reported an error. Mend that first."
	case g.Conditional():
	case len(p.sent) == 0 && !p.helped && !a.mayHaveSent() && g.Sends() && !a.help.DidDeed(a.Browser.Page()):
		return a.nothingDone("The goal asks for something to be sent, and nothing has been. Fill in the form and press its button.")
	case !p.acted && g.Acts() && (!a.hasReadBeyond() || !reckons().MatchString(g.Own())): // "add up" acts on nothing
		return a.nothingDone("Nothing has been done on the page yet. Do what the goal asks.")
	}
	return ""
}

// finishSchema offers only giving up while a claim of success would be refused.
// What tells the ways apart comes first, so that the summary is written to fit it.
func (a *agent) finishSchema() any {
	// A small model that may write without end often does.
	const short = 400
	giveUp := record(2, member{"done", object{{"const", false}}}, member{"summary", textUpTo(short)})
	if a.unmet() != "" {
		return giveUp
	}
	evidence, summary := member{"evidence", textUpTo(short)}, member{"summary", anyText}
	// An answer may be long and rest on any page. A send has only its confirmation to show.
	g := a.meant()
	if last := a.progress.last; last.Committed != "" && g.Acts() && !g.Asks() && !a.isBeyond(last.Tool) {
		summary.value = textUpTo(short)
		if lines := linesOn(a.Browser.Page(), last.Text, short); len(lines) > 0 && len(lines) <= mostChoices {
			evidence.value = oneOfThese(lines...)
		}
	}
	if g.Asks() {
		return anyOf(record(2, evidence, summary), giveUp)
	}
	return anyOf(record(2, evidence, summary), record(1, summary), giveUp)
}

// linesOn returns those lines of a step's text that are the page's own words, clipped to most bytes.
func linesOn(p *page.Page, text string, most int) []string {
	if p == nil {
		return nil
	}
	var lines []string
	words := page.Fold(p.Text())
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(strings.TrimLeft(line, "#")); page.HasWords(words, page.Fold(line)) {
			lines = append(lines, shield.Inert(page.Clip(line, most)))
		}
	}
	return lines
}
