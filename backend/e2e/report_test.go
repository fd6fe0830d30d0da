//go:build linux

package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"errand/backend/api"
	"errand/backend/client"
)

// Every private text here holds "zq", so that one search finds any of them.
func TestTheReportSaysWhatFailedAndHoldsNothingPrivate(t *testing.T) {
	t.Parallel()
	u, s := newUser(t), newSite(t, "signup")
	home := u.path("zq-data")
	u = u.with("ERRAND_HOME="+home, "USER=zquser", "XDG_CURRENT_DESKTOP=zqdesk", "ERRAND_VAULT_PASSPHRASE=zq passphrase")
	u.serve()
	c, err := client.Dial(t.Context(), home)
	must(t, err)
	defer c.Close()
	put := func(route, body string) {
		t.Helper()
		must(t, c.Do(t.Context(), http.MethodPut, route, json.RawMessage(body), nil))
	}
	m := newModel(t)
	put("/ui/settings", `{"planner":{"kind":"llama-server","model":"/home/zquser/zqmodels/Qwen.gguf","baseUrl":"`+m.url+`"},"search":"https://zqsearch.example/?q=%s"}`)
	hook := listen(t, http.NotFoundHandler())
	put("/ui/webhook", `{"format":"ntfy","goal":true,"address":"`+hook+`/zqtopic","token":"zqhooktoken"}`)
	put("/ui/phones/route", `{"https":"https://zqproxy.example","turn":"turn:zqturn.example:3478","username":"zqturnuser","password":"zqturnpass"}`)
	u.run(0, "rule", "never", "--site", "zqcasino.example")

	start := s.page("/zqpath", `<h1>zqheading</h1><form method=post action=/zqsend><label>zqlabel <input name=zqname></label><button>Send zqbutton</button></form>`)
	run, err := c.Start(t.Context(), api.RunRequest{
		Goal: "zqgoal for zq@zqmail.example with password zqsecret123", URL: start + "?token=zqtoken",
		Planner: &api.PlannerChoice{Kind: api.Scripted, Script: []api.Call{
			{Tool: "zqtool"},
			{Tool: "click", Args: json.RawMessage(`{"label":"zqmissing"}`)},
			{Tool: "ask_user", Args: json.RawMessage(`{"question":"zqquestion?"}`)},
			{Tool: "fill", Args: json.RawMessage(`{"fields":[{"label":"zqlabel","value":"zqvalue"}],"submit":"Send zqbutton"}`)},
		}},
	})
	must(t, err)
	for event, err := range c.Events(t.Context(), run.ID) {
		must(t, err)
		if event.Type == api.EventCard {
			answer := api.CardAnswer{Answer: api.Deny, Surface: "zqsurface"}
			if event.Card.Kind == api.Question {
				answer.Answer, answer.Text = api.Reply, "zqanswer"
			}
			_, err := c.Answer(t.Context(), event.Card.ID, answer)
			must(t, err)
		}
	}

	report, trail := u.run(0, "report").stdout.String(), u.run(0, "trail", "export").stdout.String()
	for _, private := range []string{"zqgoal", "zqmail", "zqheading", "zqtoken", "zqtool", "zqvalue", "zqanswer", "zqsurface", "zqcasino", s.name} {
		if !strings.Contains(trail, private) {
			t.Errorf("%s never reached Errand, so its absence shows nothing", private)
		}
	}
	for _, private := range []string{"zq", "127.0.0.1", "://", "@", u.root, run.ID} {
		if strings.Contains(strings.ToLower(report), private) {
			t.Errorf("the report holds %q:\n%s", private, report)
		}
	}
	for _, useful := range []string{
		"Qwen.gguf (llama-server)", "passphrase", "sound, ", "0 allow, 1 never", "Webhook            on", "HTTPS on, STUN off, TURN on", "1. denied, from ",
		"other (bad-args), click (not-found), [card: reply], ask_user, [card: deny], fill (approval-denied)",
	} {
		if !strings.Contains(report, useful) {
			t.Errorf("the report lacks %q:\n%s", useful, report)
		}
	}
}
