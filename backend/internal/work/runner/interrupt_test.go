package runner

import (
	"strings"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/work/agent"
)

func TestEveryEndingTellsOfASendThatGotNoAnswer(t *testing.T) {
	r := &run{}
	r.memory.Journal.Entries = []*dispatch.Entry{
		{Commit: api.Commit{Title: "Send the order", Confirmed: true}},
		{Commit: api.Commit{Title: "Press Next"}, Quiet: true},
		{Commit: api.Commit{Title: "Send the complaint"}},
	}
	for _, status := range []api.Status{api.Done, api.Failed, api.Denied} {
		ending := r.concluded(t.Context(), agent.Ending{Status: status})
		if ending.Status != status || !strings.HasSuffix(ending.Summary, "may have gone through or not, so check on the site: Send the complaint.") {
			t.Errorf("%s became %+v", status, ending)
		}
	}
}
