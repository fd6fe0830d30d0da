package keep

import (
	"context"
	"encoding/json"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/store/memory"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/work/recall"
)

var rememberTool = api.Tool{
	Name: recall.Tool, Description: "Save one short fact for later errands, if the user wants it remembered.",
	Schema: json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"}},"required":["text"],"additionalProperties":false}`),
}

// lasting matches a goal that speaks of more than this once.
var lasting = lazy.Regexp(`(?i)\b(remember|memori[sz]e|memory|(don['’]?t|not|never) forget|keep in mind|(a|take) note|note (it|that|this|down)|` +
	`next time|for later|from now on|future|I (always|never|usually|prefer))\b`)

func (o offering) remember() tool.Tool {
	t := tool.New(rememberTool, "save the note", func(_ context.Context, args struct{ Text string }) (tool.Plan, error) {
		text, err := o.tidied(args.Text, "note")
		if err == nil {
			text, err = memory.Checked(text)
		}
		if err != nil {
			return tool.Plan{}, err
		}
		return tool.Plan{
			Action:   o.action("Note", text, "Later errands that it fits will take it as your own words."),
			Sentence: "Save a note in Memory",
			Perform: func(ctx context.Context) (tool.Outcome, error) {
				// With its run, so that deleting the note erases it from this run's steps too.
				note, err := o.Memory.Add(ctx, memory.Draft{Text: text, Run: o.run.Record().ID})
				if err != nil {
					return tool.Outcome{Untouched: true}, err
				}
				return tool.Outcome{Title: "Saved a note in Memory", Text: "Saved in Memory: " + page.Quote(note.Text)}, nil
			},
		}, nil
	})
	t.Due = func() bool { return lasting().MatchString(o.run.Record().Goal) }
	return t
}
