package agent_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"errand/backend/api"
)

// The page changes when the test says so, as it would under the user's hands.
const changing = `<form method="post"><label>Name <input name="name"></label><button>Book</button></form>
	<script>fetch("/user").then(() => { document.body.innerHTML = "<h1>Booked by hand</h1>"; fetch("/changed") })</script>`

func TestTakingOverWithdrawsTheCardAndThePlannerHearsWhatTheUserDid(t *testing.T) {
	user, changed, sent := make(chan struct{}), make(chan struct{}), atomic.Bool{}
	site := http.Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch sent.CompareAndSwap(false, r.Method == http.MethodPost); r.URL.Path {
		case "/user":
			w.WriteHeader(http.StatusOK)
			<-user
		case "/changed":
			close(changed)
		default:
			html(changing).ServeHTTP(w, r)
		}
	}))
	shared.site.Store(&site)
	var told atomic.Value
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req request
		_ = json.NewDecoder(r.Body).Decode(&req)
		reply := call("fill", `{"fields":{"Name":"Sam"},"submit":"Book"}`)
		if told.Swap(req.latest()) != nil {
			reply = finish
		}
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%q},"finish_reason":"stop"}]}`, reply)
	}))
	defer model.Close()

	run, err := shared.Start(t.Context(), api.RunRequest{Goal: "Book for Sam", URL: shared.address, Planner: &api.PlannerChoice{Kind: api.LlamaServer, BaseURL: model.URL}})
	must(t, err)
	var seen []string
	for e, err := range shared.Events(t.Context(), run.ID) {
		must(t, err)
		switch e.Type {
		case api.EventCard:
			must(t, shared.Do(t.Context(), http.MethodPost, "/ui/runs/"+run.ID+"/pause", nil, nil))
		case api.EventApproval:
			seen = append(seen, string(e.Answer))
			if now, _ := shared.Run(t.Context(), run.ID); !now.Paused || now.Status != api.Waiting {
				t.Errorf("after Take over, the run is %+v", now)
			}
			close(user)
			<-changed
			must(t, shared.Do(t.Context(), http.MethodPost, "/ui/runs/"+run.ID+"/go-on", nil, nil))
		case api.EventResult:
			seen = append(seen, string(e.Status))
		default:
		}
	}
	if prompt, _ := told.Load().(string); sent.Load() || !slices.Equal(seen, []string{"withdrawn", "done"}) || !strings.Contains(prompt, "Booked by hand") {
		t.Errorf("sent: %v, saw %s, and the planner was last told:\n%s", sent.Load(), seen, prompt)
	}
}
