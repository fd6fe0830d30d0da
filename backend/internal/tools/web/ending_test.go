package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"errand/backend/api"
)

func TestADialogGoesWithItsRunAndItsPageSendsNothing(t *testing.T) {
	inBoth(t, "", func(s *session) {
		page := s.site.page("/asks", `<p id=o></p><button onclick="o.textContent = 'It was ' + confirm('Go on?'); alert('Noted'); log('unasked')">Ask</button>`)
		script := []api.Call{
			{Tool: "click", Args: json.RawMessage(`{"label":"Ask"}`)},
			{Tool: "finish", Args: json.RawMessage(`{"summary":"It asks.","done":false}`)},
		}
		run, err := s.backend.Start(s.Context(), api.RunRequest{Goal: "What does it ask?", URL: page, Planner: &api.PlannerChoice{Kind: api.Scripted, Script: script}})
		if err != nil {
			s.Fatal(err)
		}
		for _, err := range s.backend.Events(s.Context(), run.ID) {
			if err != nil {
				s.Fatal(err)
			}
		}
		type tab struct {
			ID  int
			URL string
		}
		var browser struct{ Tabs []tab }
		err = s.backend.Do(s.Context(), http.MethodGet, "/ui/browser", nil, &browser)
		i := slices.IndexFunc(browser.Tabs, func(t tab) bool { return t.URL == page })
		if i < 0 {
			s.Fatal(browser, err)
		}
		s.ok("snapshot", fmt.Sprintf(`{"tabId":%d}`, browser.Tabs[i].ID), "It was false")
		s.received()
	})
}
