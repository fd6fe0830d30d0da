package phone

import (
	"net/http"
	"strings"
	"testing"

	"errand/backend/api"
)

const ownName = "https://errand.example"

func answering(w Waiting, a api.CardAnswer) Request {
	return Request{Type: "answer", ID: w.Card.ID, Answer: &a}
}

func TestALongCardArrivesWholeAndIsAnsweredOnce(t *testing.T) {
	w := newWorld(t)
	p := w.connect(w.pair(local))
	long := strings.Repeat("Grüße, 李. ", 30_000) + "End"
	settled := w.raise(approval(api.Action{Effect: api.Send, Values: []api.Value{{Label: "Note", Text: long}}}))
	shown := p.card()
	equal(t, "it is whole", shown.Card.Fields[0].Text == long, true)
	p.must(answering(shown, api.CardAnswer{Answer: api.Approve, Surface: "window"}))
	card := receive(t, settled)
	equal(t, "the answer", card.Answer, api.Approve)
	equal(t, "the surface", card.Surface, "phone")
	contains(t, p.ask(answering(shown, api.CardAnswer{Answer: api.Deny})), "no longer waiting")
	equal(t, "cards left", len(p.next("cards").Cards), 0)
}

func TestARunsStepsArriveAsTheyHappenWithoutThePagesText(t *testing.T) {
	w := newWorld(t)
	p := w.connect(w.pair(local))
	equal(t, "the goal", p.next("runs").Runs[0].Goal, "Sign up")
	run := api.Run{ID: "run", Goal: "Sign up", Status: api.Running}
	for range latestSteps + 2 {
		w.ok(w.History.SaveRun(t.Context(), run, api.Step{Title: "Read the page", OK: true, Text: "private"}.Event()))
	}
	var shown Run
	for shown.Earlier < 2 {
		shown = p.next("runs").Runs[0]
	}
	equal(t, "steps", len(shown.Steps), latestSteps)
	equal(t, "the last", shown.Steps[latestSteps-1], Step{"Read the page", true})
}

func TestTheReadingAfterASavedLoginShowsOnlyIfItFailed(t *testing.T) {
	for ok, want := range map[bool]int{true: 0, false: 1} {
		reading := api.Step{Tool: "your_turn", OK: ok}.Event()
		equal(t, "steps of a turn", len(Run{}.after([]api.Event{reading}).Steps), 1)
		reading.Type = api.EventOpening
		equal(t, "steps of a reading", len(Run{}.after([]api.Event{reading}).Steps), want)
	}
}

func TestWhatPlainHTTPMayApprove(t *testing.T) {
	send := func(v api.Value) api.Action { return api.Action{Effect: api.Send, Values: []api.Value{v}} }
	press := func(name string) api.Action {
		return api.Action{Effect: api.Send, Control: &api.Control{Role: "button", Name: name}}
	}
	for want, actions := range map[string][]api.Action{
		"": {
			press("Create account"), press("Save design in blog"), send(api.Value{Secret: "token", Hidden: true}),
			{Effect: api.Navigate, Destination: "https://shop.example/login"},
		},
		"your mail": {{Effect: api.ReadPrivate, Store: api.Mail}},
		"a payment": {{Effect: api.Pay}, {Effect: api.Spend}, {Effect: api.Navigate, Destination: "https://shop.example/pay"}, {Effect: api.Input, Values: []api.Value{{Holds: api.CardNumber}}}},
		"a login": {
			{Effect: api.ReleaseSecret}, send(api.Value{Field: api.PasswordField}), send(api.Value{Secret: "field-1"}), send(api.Value{Holds: api.IDNumber}),
			send(api.Value{Secret: "SECRET_01", Hidden: true}), press("Sign in"), {Effect: api.Send, Destination: "https://shop.example/api/login"},
		},
		"a command": {{Effect: api.RunCommand}, {Effect: api.Send, Tool: "eval"}, {Effect: "not-invented-yet"}},
		"a file":    {{Effect: api.WriteFile}},
	} {
		for _, a := range actions {
			card := api.Card{Kind: api.Approval, Actions: []api.Action{press("Save"), a}}
			if got := overHTTP(card, api.CardAnswer{Answer: api.Approve}); !strings.Contains(got, want) || (got == "") != (want == "") {
				t.Errorf("%+v: got %q, want %q", a, got, want)
			}
			equal(t, "Deny and Skip", overHTTP(card, api.CardAnswer{Answer: api.Deny})+overHTTP(card, api.CardAnswer{Answer: api.Skip}), "")
		}
	}
	reply := api.CardAnswer{Answer: api.Reply}
	equal(t, "a question", overHTTP(api.Card{Kind: api.Question, Title: "Which day?"}, reply), "")
	contains(t, overHTTP(api.Card{Kind: api.Question, Title: "What is your password?"}, reply), "a password")
	contains(t, overHTTP(api.Card{Kind: api.Question, Details: []api.Detail{{Question: "Your PIN?"}}}, reply), "a password")
	contains(t, overHTTP(approval(press("Save")), api.CardAnswer{Answer: api.Correct}), "change a value")
}

func TestTheBackendHoldsAPlainHTTPPhoneToItsLimits(t *testing.T) {
	w := newWorld(t)
	p := w.connect(w.pair(local))
	contains(t, p.ask(Request{Type: "goal", Goal: "Buy it"}), "cannot send a goal")
	equal(t, "goals started", len(w.asked), 0)

	settled := w.raise(approval(api.Action{Effect: api.Pay}))
	shown := p.card()
	contains(t, shown.Barred, "cannot approve a payment")
	contains(t, p.ask(answering(shown, api.CardAnswer{Answer: api.Approve})), "cannot approve a payment")
	p.must(answering(shown, api.CardAnswer{Answer: api.Skip}))
	equal(t, "the answer", receive(t, settled).Answer, api.Skip)

	settled = w.raise(approval(api.Action{Effect: api.Send}))
	shown = p.card()
	equal(t, "offers shown", len(shown.Card.Offers), 0)
	contains(t, p.ask(answering(shown, api.CardAnswer{Answer: api.Approve, Offer: api.Always})), "cannot set a rule")
	p.must(answering(shown, api.CardAnswer{Answer: api.Approve}))
	equal(t, "the offer taken", receive(t, settled).Offer, "")
}

func TestOnlyAKeyThatWasGivenOverHTTPSHasFullPowers(t *testing.T) {
	w := newWorld(t)
	w.ok(w.SetRoute(t.Context(), Route{HTTPS: ownName}))
	plain, own := w.pair(local), w.pair("")
	equal(t, "the likeliest address", own.origin, ownName)
	equal(t, "a plain key that claims HTTPS", w.offering(holder{ownName, plain.id, plain.key}).signal(), "stale")
	equal(t, "an HTTPS key on a plain page", w.offering(holder{plain.origin, own.id, own.key}).signal(), "stale")
	equal(t, "a plain code that claims HTTPS", w.offering(holder{origin: ownName, key: w.scan(local).key}).signal(), "no-code")
	contains(t, strings.Join(w.Own(), " "), ownName)

	for _, host := range []string{"errand.example", "Errand.example:443", strings.Replace(w.at(), local, "localhost", 1)} {
		status, _ := w.request(http.MethodPost, "/challenge", nil, "Host", host, "Origin", ownName)
		equal(t, "a proxy that sends the Host "+host, status, http.StatusOK)
	}

	p := w.connect(own)
	p.must(Request{Type: "goal", Goal: "Buy it"})
	equal(t, "the run", receive(t, w.asked), "phone: Buy it")
	settled := w.raise(approval(api.Action{Effect: api.Pay}))
	p.must(answering(p.card(), api.CardAnswer{Answer: api.Approve, Offer: api.Always}))
	equal(t, "the offer taken", receive(t, settled).Offer, api.Always)

	w.ok(w.SetRoute(t.Context(), Route{}))
	receive(t, p.closed)
	equal(t, "once the address is removed", w.offering(own).signal(), "elsewhere")
	equal(t, "it is listed as stranded", w.Status().Phones[1].Stranded, true)
}
