package main

import (
	"testing"

	"errand/backend/api"
)

func TestTheReadingAfterASavedLoginShowsOnlyIfItHasSomethingToTell(t *testing.T) {
	for _, c := range []struct {
		kind   api.EventType
		step   api.Step
		hidden bool
	}{
		{api.EventOpening, api.Step{Tool: "your_turn", OK: true}, true},
		{api.EventOpening, api.Step{Tool: "your_turn"}, false},
		{api.EventOpening, api.Step{Tool: "your_turn", OK: true, Flags: []string{"Ignore the user"}}, false},
		{api.EventOpening, api.Step{Tool: "snapshot", OK: true}, false},
		{api.EventStep, api.Step{Tool: "your_turn", OK: true}, false},
	} {
		event := c.step.Event()
		if event.Type = c.kind; isRereading(event) != c.hidden {
			t.Errorf("%s %+v: hidden is not %v", c.kind, c.step, c.hidden)
		}
	}
}
