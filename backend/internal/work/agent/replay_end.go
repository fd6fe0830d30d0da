package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/guard/shield"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/work/replay"
	"errand/backend/internal/work/routine"
	"errand/backend/internal/work/suggest"
)

// mostTold is how many moves the planner is told of, of those done and of those left.
const mostTold = 30

// prepareMoves readies the Moves for this run, before its first page is read.
func (a *agent) prepareMoves() {
	a.Moves = slices.Clone(a.Moves)
	for i := range a.Moves {
		a.Moves[i].Parameter = "" // its value is in place
	}
	start := site.Of(a.Run.Record().URL)
	first := slices.IndexFunc(a.Moves, func(m api.Move) bool { return m.Site != "" })
	if first >= 0 && start != "" && !slices.ContainsFunc(a.Moves, func(m api.Move) bool { return m.Site == start }) {
		from := a.Moves[first].Site // the user has given it another start page, and the gate minds where that leads
		for i := range a.Moves {
			if a.Moves[i].Site == from {
				a.Moves[i].Site = ""
			}
		}
	}
	users := a.Whole && !a.Run.Record().Relayed // an MCP client may have set the values, or recorded them
	for _, m := range a.Moves {
		if users && !m.Planned && (m.Op == api.OpFill || m.Op == api.OpOpen || m.Op == api.OpNewTab) {
			a.Run.Memory().Given += "\n" + m.Value
		}
	}
}

// replayed plays the Moves. It ends the run, or leaves the rest to the planner.
func (a *agent) replayed(ctx context.Context) error {
	if len(a.Moves) == 0 && !a.Whole {
		return nil
	}
	err := a.play(ctx)
	if why, ok := errors.AsType[*misfit](err); ok {
		a.handOver(why)
		if text, err := a.pastWall(ctx, ""); err != nil {
			return err
		} else if text != "" {
			a.prompt.advise(shield.Fence(a.helped(text)))
		}
		return a.say(ctx, a.playing.misfit+" The planner takes over")
	} else if err == nil && a.Whole {
		return a.conclude(ctx)
	} else if err == nil {
		a.handOver(nil)
	}
	return err
}

// handOver starts the prompt from the page as it is, with what was done and what is left.
func (a *agent) handOver(why *misfit) {
	var told strings.Builder
	list := func(title string, moves []api.Move) {
		if len(moves) > 0 {
			told.WriteString(title + "\n")
		}
		for _, m := range moves {
			told.WriteString("- " + routine.Say(m) + "\n")
		}
	}
	done, left := a.Moves[:a.playing.at], a.todo()
	list("Done already, and not to be done again:", done[max(0, len(done)-mostTold):])
	if why != nil {
		at, verb := a.playing.at, "no longer fits"
		if why.made {
			at, verb = at-1, "did not go through"
		} else if a.progress.last.Committed != "" && !a.progress.last.OK {
			verb = "may have gone through"
		}
		a.playing.misfit = fmt.Sprintf("Step %d of %d (%s) %s. %s", at+1, len(a.Moves), routine.Say(a.Moves[at]), verb, why.why)
		told.WriteString(a.playing.misfit + "\n")
	}
	list("Left to do, as it went last time. Its values count, whatever the goal says:", left[:min(len(left), mostTold)])
	for _, m := range left {
		if m.Op == api.OpFill {
			a.help.Replies = append(a.help.Replies, suggest.Reply{Question: m.Target.Name, Text: m.Value})
		}
	}
	a.prompt.task = shield.Fence(strings.TrimSpace(told.String())) + "\n" + a.prompt.task
	p := &a.progress
	p.fromStep, p.fromTime, p.idle = p.steps, a.Run.Active(), 0
	text := "No page is open."
	if now := a.Browser.Page(); now != nil {
		text = strings.TrimSpace(now.First() + "\n" + a.playing.dialog)
	}
	a.prompt.begin(a.helped(text))
}

// judge looks at what a step's send came to, and returns the line in which the site turned it down, or "".
// A send that has to be made again is no move, since a routine would make both, unless it brought up a field.
func (a *agent) judge(r *dispatch.Result, before *page.Page) string {
	r.Trouble = cmp.Or(r.Trouble, complaintIn(*r))
	if len(r.Moves) == 0 {
		return ""
	}
	if a.playing.withheld != nil && replay.Revealed(a.playing.withheldOn, r.Moves) {
		r.Moves = slices.Concat(a.playing.withheld, r.Moves)
	}
	a.playing.withheld = nil
	press := len(r.Moves) - 1
	if !r.Moves[press].Sends {
		return ""
	}
	refusal, again := replay.Refusal(before, a.Browser.Page(), r.Moves)
	if !replay.Fills(r.Moves[press]) && (r.Trouble != "" || refusal != "" && again) {
		r.Moves, a.playing.withheld, a.playing.withheldOn = r.Moves[:press], r.Moves[press:], before
	}
	return refusal
}

// checkOutcome fails for a send, or a last step, that the site did not take.
func (a *agent) checkOutcome(ctx context.Context, batch replay.Batch, before *page.Page, r dispatch.Result, refusal string) error {
	if batch.SendsForm() && r.Trouble+r.News+a.playing.dialog == "" && replay.Still(before, a.Browser.Page()) && !a.playing.wrote {
		// An app may answer on a timer of its own.
		if err := a.await(ctx, func(p *page.Page) bool { return !replay.Still(before, p) || a.Run.Memory().Wrote() }, late/2); err != nil {
			return err
		}
		if replay.Still(before, a.Browser.Page()) && !a.Run.Memory().Wrote() {
			return &misfit{why: "Nothing was sent, and the page did not change.", made: true}
		}
		refusal, _ = replay.Refusal(before, a.Browser.Page(), batch.Moves)
	}
	now, turnedDown := a.Browser.Page(), r.Trouble+refusal != ""
	switch n := replay.FollowUp(before, batch.Last(), a.todo()); {
	case n == 0:
	case turnedDown && replay.Fits(now, a.Moves, a.playing.at):
		return nil // it asks for more, as it did the first time
	case !turnedDown && replay.Thanks(before, now) && !replay.Fits(now, a.Moves, a.playing.at) && !replay.Fits(now, a.Moves, a.playing.at+n-1):
		return a.passOver(ctx, "The site asked for nothing more this time", n)
	}
	if refusal == "" && r.Trouble != "" {
		refusal = complaintOn(now, r)
	}
	if refusal != "" {
		refusal = "It says " + tool.Quoted(page.Clip(refusal, 200)) + "."
	}
	if r.Trouble != "" || refusal != "" {
		return &misfit{why: strings.TrimSpace(cmp.Or(r.Trouble, "The site turned it down.") + " " + refusal), made: true}
	}
	return nil
}

// complaintOn returns the page's own words for a step's trouble, or "".
func complaintOn(p *page.Page, r dispatch.Result) string {
	if wrong := where(p, func(c *page.Control) bool { return c.Error != "" }); len(wrong) > 0 {
		return wrong[0].Error
	}
	return strings.TrimPrefix(complains().FindString(r.Text), "(!) ")
}

// conclude ends a run whose Moves have all been made.
func (a *agent) conclude(ctx context.Context) error {
	ending := Ending{Status: api.Done, Summary: "Made all of the routine's steps."}
	var texts, quotes []string
	for _, answer := range a.playing.answers {
		texts, quotes = append(texts, answer.Text), append(quotes, answer.Quote)
	}
	quote := strings.Join(quotes, "\n")
	if len(texts) > 0 {
		ending.Summary = strings.Join(texts, "\n")
	} else if quote = a.progress.news; quote != "" {
		ending.Summary += " The page says: " + page.Clip(strings.Join(strings.Split(quote, "\n"), " · "), 300)
	}
	if p := a.Browser.Page(); p != nil && quote != "" {
		ending.Evidence = &api.Evidence{Quote: quote, URL: p.URL}
	}
	// As a call, it lets the guard settle what the page has tried to send since.
	done := tool.New(a.finishTool().Tool, "finish", func(context.Context, finishArgs) (tool.Plan, error) {
		return tool.Plan{Action: api.Action{Effect: api.Read}, Sentence: "Finish", Perform: func(context.Context) (tool.Outcome, error) {
			return tool.Outcome{Title: "Checked the result", Text: ending.Summary}, nil
		}}, nil
	})
	result := a.Dispatcher.Do(ctx, a.Run, []tool.Tool{done}, api.Call{Tool: finishName, Args: []byte(`{"summary":"Done."}`)})
	result.Moves = slices.DeleteFunc(slices.Clone(a.Moves), func(m api.Move) bool { return m.Op != api.OpRead || !result.OK })
	if result.OK {
		a.ending = &ending
	}
	return errors.Join(result.Err, a.Run.Note(ctx, result.Event(), func(m *api.Metrics) { m.Steps++ }))
}

// chooses matches a question whose answer is the outcome of a comparison or a summary, and so may stand anywhere next time.
var chooses = lazy.Regexp(`(?i)\b(cheap|low|high|dear|fast|short|long|near|larg|small|earli)e(st|r)\b|\b(best|most|least|summari[sz]e|explain|translate|why|list all)\b`)

// closingMoves returns what a run that is done adds to its moves: a send that did go through after all, and the reading of its answer.
func (a *agent) closingMoves() []api.Move {
	p, g := a.Browser.Page(), a.meant()
	moves := a.playing.withheld
	var quotes []string
	if e := a.ending.Evidence; e != nil && a.quoted {
		quotes = strings.Split(strings.TrimSpace(e.Quote), "\n")
	}
	if quotes = append(quotes, a.figures(a.ending.Summary)...); !g.Asks() && (g.Acts() || len(a.progress.sent) > 0 && !g.Reads() || len(quotes) == 0) {
		return moves
	}
	if quotes = slices.DeleteFunc(quotes, func(q string) bool { return strings.TrimSpace(q) == "" }); len(quotes) == 0 {
		quotes = []string{a.ending.Summary}
	}
	var reads []api.Move
	if p != nil && !chooses().MatchString(g.Own()) {
		reads = replay.Reading(p, quotes, g.Text)
	}
	for _, m := range reads {
		moves = append(moves, dispatch.WithoutSecrets(m, a.Run.Secrets()))
	}
	if len(reads) == 0 && g.Asks() && (!a.didDeed() || chooses().MatchString(g.Own())) {
		moves = append(moves, api.Move{Op: api.OpRead})
	}
	return moves
}

// didDeed reports whether the errand was to send something, and has. What the page says to that is then answer enough.
func (a *agent) didDeed() bool { return len(a.progress.sent) > 0 && a.meant().Acts() }
