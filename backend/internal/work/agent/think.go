package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/tool"
)

// next returns the planner's next call. One for a page that the user has changed meanwhile is thrown away.
func (a *agent) next(ctx context.Context) (reply planner.Reply, err error) {
	for thought := false; ; thought = true {
		changed, err := a.standStill(ctx)
		if err != nil || (thought && (!changed || a.Scripted)) {
			return reply, err
		}
		if reply, err = a.think(ctx); err != nil {
			return reply, err
		}
	}
}

// think asks the planner for the next call. It compacts a prompt that has
// outgrown the context, and gives a model that rambles one more try.
func (a *agent) think(ctx context.Context) (planner.Reply, error) {
	compacted, warned, long := false, false, false
	for {
		reply, err := a.ask(ctx, long)
		switch {
		case errors.Is(err, planner.ErrContextFull) && !compacted:
			compacted = true
			a.compact()
		case errors.Is(err, planner.ErrContextFull) && (a.prompt.standing+a.prompt.skills != "" || len(a.beyond.grammars) > 0):
			return reply, api.Errorf(api.NoModel, "The tools, the instructions and the page do not fit in the model's context together. Switch some off in Settings, or start the model server with a context of 16,384 tokens.")
		case errors.Is(err, planner.ErrContextFull):
			return reply, api.Errorf(api.NoModel, "This page does not fit in the model's context. Start the model server with a context of at least 8,192 tokens.")
		case errors.Is(err, planner.ErrRambled) && !long && !warned && a.callsBeyond(reply.Text): // it may be writing a file
			long = true
		case errors.Is(err, planner.ErrRambled) && !warned:
			warned, long = true, false
			a.prompt.advise("Keep the call short, and name each field once.")
		case errors.Is(err, planner.ErrRambled):
			return reply, api.Errorf(api.NoModel, "The model keeps writing without end. Choose a larger model in Settings.")
		default:
			return reply, err
		}
	}
}

// longestKept bounds the result of a tool beyond the page that outlasts a compaction.
const longestKept = 8500

// compact starts the prompt again from the current page.
func (a *agent) compact() {
	text := "No page is open."
	if p := a.Browser.Page(); p != nil {
		text = p.First()
	}
	if a.beyond.latest != "" { // or the model would ask for it again
		text = page.Clip(a.beyond.latest, longestKept) + "\n\n" + text
	}
	if a.help.focused, a.help.toldFiles = "", false; !a.Harness.Plain {
		text = a.helped(text)
	}
	a.prompt.compact(text)
}

var calledTool = lazy.Regexp(`^\s*\{\s*"tool"\s*:\s*"([^"]+)"`)

// callsBeyond reports whether a reply that was cut off began as a call of a tool beyond the page that does more than read.
func (a *agent) callsBeyond(reply string) bool {
	m := calledTool().FindStringSubmatch(reply)
	return m != nil && slices.ContainsFunc(a.beyond.told, func(t tool.Tool) bool { return t.Name == m[1] && !t.ReadOnly })
}

func (a *agent) ask(ctx context.Context, long bool) (planner.Reply, error) {
	if a.help.open != nil {
		a.prompt.remind(choose)
	}
	if err := a.say(ctx, "Thinking"); err != nil {
		return planner.Reply{}, err
	}
	schema, errOffer := json.Marshal(a.offer())
	tolerated, errAny := json.Marshal(anyCall(a.tools))
	if err := errors.Join(errOffer, errAny); err != nil {
		return planner.Reply{}, fmt.Errorf("encode the reply's schema: %w", err)
	}
	began := time.Now()
	reply, err := a.Planner.Next(ctx, planner.Request{
		Messages: a.redactedPrompt(), Schema: a.Run.Secrets().RedactSchema(schema), Tolerated: tolerated, Long: long,
		Progress: func(text string) { _ = a.say(ctx, text) }, // a store that fails does so again just below
	})
	if err != nil && !errors.Is(err, planner.ErrRambled) {
		return reply, err
	}
	working := api.Event{Type: api.EventProgress, Text: "Working"}
	return reply, errors.Join(err, a.Run.Note(ctx, working, func(m *api.Metrics) {
		m.ModelCalls++
		m.ModelMillis += time.Since(began).Milliseconds()
		m.TokensIn, m.TokensCached, m.TokensOut = m.TokensIn+reply.TokensIn, m.TokensCached+reply.TokensCached, m.TokensOut+reply.TokensOut
	}))
}
