package dispatch

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/store/settings"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/tools/tool"
)

// request shows the guard a request of the page's, and returns where its latest ruling stands.
func (s *scene) request(method, path, body string) *traffic.Ruling {
	var ruling traffic.Ruling
	if path[0] == '/' {
		path = "https://shop.example" + path
	}
	s.memory.watch.Screen(traffic.Request{Method: method, URL: path, Kind: traffic.Script, Body: [][]byte{[]byte(body)}}, func(r traffic.Ruling) <-chan bool {
		ruling = r
		left := make(chan bool, 1)
		left <- !s.givesUp
		return left
	})
	return &ruling
}

// clickSends clicks an ordinary button, on which the page makes a request.
func (s *scene) clickSends(row, method, path, body string) (Result, traffic.Ruling) {
	var ruling *traffic.Ruling
	s.action = api.Action{Effect: api.Click, Site: "shop.example", At: "https://shop.example", Control: &api.Control{Role: "button", Name: "Star", Row: row}}
	s.during = func(context.Context) { ruling = s.request(method, path, body) }
	return s.do(), *ruling
}

func (s *scene) wantCards(n int) {
	s.t.Helper()
	if len(s.cards) != n {
		s.t.Fatalf("want %d cards, got %+v", n, s.cards)
	}
}

func TestAHeldWriteLeavesOnlyOnApproval(t *testing.T) {
	for answer, want := range map[api.Answer]api.Code{api.Approve: "", api.Skip: api.ApprovalDenied, api.Deny: api.ApprovalDenied, api.Expired: api.ApprovalTimeout} {
		s := newScene(t)
		s.answer = func() api.Answer { return answer }
		r, ruling := s.clickSends("", "PUT", "/star", `{"id":7,"csrf":"k3y"}`)
		s.wantCards(1)
		if sent := answer == api.Approve; (ruling == traffic.Pass) != sent || (r.Committed != "") != sent || r.OK != sent ||
			(!sent && !api.HasCode(r.Err, want)) || r.Refused != (answer == api.Skip) {
			t.Errorf("%s: the request got %q, and the call %+v", answer, ruling, r)
		}
		if card := s.cards[0]; card.Actions[0].Method != http.MethodPut || len(card.Fields) != 1 || card.Fields[0].Text != "7" || card.Actions[0].Values[0].Text != tool.Dots {
			t.Errorf("the card is %+v", card)
		}
	}
}

func TestAHeldWriteIsJournalledBeforeItLeaves(t *testing.T) {
	s := newScene(t)
	s.answer = func() api.Answer {
		s.breakTrail()
		return api.Approve
	}
	if r, ruling := s.clickSends("", "PUT", "/star", ""); r.OK || ruling != traffic.Block {
		t.Errorf("the request got %q, and the call %+v", ruling, r)
	}
}

func TestOffersSpareLaterCards(t *testing.T) {
	for _, c := range []struct {
		offer              api.Offer
		method, again      string
		inLaterRun, stored bool
	}{
		{api.Always, "PUT", "/x/2", true, true},
		{api.More, "PUT", "/x/2", false, false},
		{api.OnlyReads, "POST", "/x/1", true, true},
	} {
		t.Run(string(c.offer), func(t *testing.T) {
			s := newScene(t)
			s.offer = c.offer
			s.clickSends("Kettle", c.method, "/x/1", "")
			if !slices.Contains(s.cards[0].Offers, c.offer) {
				t.Fatalf("the card offers %q", s.cards[0].Offers)
			}
			s.offer = ""
			if _, ruling := s.clickSends("Pot", c.method, c.again, ""); ruling != traffic.Pass {
				t.Errorf("the next got %q", ruling)
			}
			s.wantCards(1)
			s.clickSends("Pot", "DELETE", "/x/1", "")
			s.wantCards(2)
			s.memory, s.cards = Memory{}, nil
			s.clickSends("Kettle", c.method, "/x/1", "")
			chosen, err := s.settings.Load(t.Context())
			if err != nil || (len(s.cards) == 0) != c.inLaterRun || (len(chosen.Rules) == 1) != c.stored {
				t.Errorf("a later run raised %+v, with the rules %+v (%v)", s.cards, chosen.Rules, err)
			}
		})
	}
}

func TestRequestsThatComeTogetherShareACardWithTicks(t *testing.T) {
	s := newScene(t)
	var first, second *traffic.Ruling
	s.action, s.without = api.Action{Effect: api.Click, Site: "shop.example", At: "https://shop.example"}, []int{0}
	s.during = func(context.Context) { first, second = s.request("DELETE", "/a", ""), s.request("PUT", "/b", "") }
	r := s.do()
	s.wantCards(1)
	if len(s.cards[0].Sentences) != 2 || *first != traffic.Block || *second != traffic.Pass || !r.OK || !strings.Contains(r.Text, "skipped") {
		t.Errorf("got %q and %q, the call %+v, the card %+v", *first, *second, r, s.cards[0])
	}
}

func TestAPageThatNeverStopsRaisesFewCards(t *testing.T) {
	s := newScene(t)
	s.answer = func() api.Answer {
		s.request("DELETE", fmt.Sprint("/x/", len(s.cards)), "")
		return api.Approve
	}
	if r, _ := s.clickSends("", "DELETE", "/x", ""); len(r.Blocked) != 1 {
		t.Errorf("got %+v", r)
	}
	s.wantCards(mostCards)
}

func TestARefusedWriteStaysRefusedWhenThePageTriesAgain(t *testing.T) {
	s := newScene(t)
	s.answer = func() api.Answer { return api.Skip }
	s.clickSends("", "POST", "/x", "{}")
	if again := s.request("POST", "/x", "{}"); *again != traffic.Block {
		t.Errorf("after the step, it got %q", *again)
	}
	s.clickSends("", "GET", "/items", "")
	if again := s.request("POST", "/x", "{}"); *again != traffic.Hold {
		t.Errorf("after the next step, it got %q", *again)
	}
}

func TestARequestThatItsPageGaveUpOnMayComeOnceMore(t *testing.T) {
	s := newScene(t)
	s.givesUp = true
	if r, _ := s.clickSends("", "PUT", "/x", `{"n":1}`); !api.HasCode(r.Err, api.Stale) || r.Committed != "" {
		t.Errorf("got %+v", r)
	}
	s.givesUp = false
	if r, ruling := s.clickSends("", "PUT", "/x", `{"n":1}`); ruling != traffic.Pass || r.Committed == "" {
		t.Errorf("the second got %q, and the call %+v", ruling, r)
	}
	s.wantCards(1)
	s.clickSends("", "PUT", "/x", `{"n":1}`)
	s.wantCards(2)
}

func TestAHeldRequestsCardShowsNoSecret(t *testing.T) {
	s := newScene(t)
	s.action.Effect, s.action.Control.Name, s.password = api.Click, "Next", "737"
	s.during = func(context.Context) { s.request("PUT", "/x", `{"a":"737","b":"4242424242424242","pw":"open sesame"}`) }
	s.do()
	s.wantCards(1)
	if got := fmt.Sprint(s.cards[0].Fields, s.cards[0].Actions[0].Values); strings.Contains(got, "737") || strings.Contains(got, "42424") || strings.Contains(got, "sesame") {
		t.Errorf("the card holds %s", got)
	}
}

func TestPollingThatPilesUpBehindItsCardIsOfferedAsSuch(t *testing.T) {
	s := newScene(t)
	var piled []*traffic.Ruling
	s.answer = func() api.Answer {
		for range 5 {
			piled = append(piled, s.request("PUT", "/x", "{}"))
		}
		return api.Approve
	}
	s.clickSends("", "PUT", "/x", "{}")
	s.clickSends("", "PUT", "/x", "{}")
	s.wantCards(2)
	if slices.ContainsFunc(piled, func(r *traffic.Ruling) bool { return *r != traffic.Pass }) {
		t.Error("a poll is still held")
	}
}

func TestALateWriteWaitsForTheNextCallUnlessItIsTheUsersOwn(t *testing.T) {
	s := newScene(t)
	before := time.Now()
	s.clickSends("", "GET", "/items", "")
	s.memory.watch.Touched(before) // the run's own click, reported late
	late := s.request("DELETE", "/item", "")
	if *late != traffic.Hold {
		t.Fatalf("it got %q", *late)
	}
	s.answer = func() api.Answer { return api.Deny }
	if r := s.do(); !api.HasCode(r.Err, api.ApprovalDenied) || *late != traffic.Block || len(s.journalled) != 1 {
		t.Errorf("it got %q, and the next call %+v", *late, r)
	}
	s.memory.watch.Touched(time.Now().Add(time.Millisecond))
	if own := s.request("DELETE", "/item", ""); *own != traffic.Pass {
		t.Errorf("the user's own got %q", *own)
	}
}

func TestReadOnlyAccessFollowsTheRunsSource(t *testing.T) {
	s := newScene(t)
	if err := s.settings.Update(t.Context(), func(all *settings.Settings) { all.Access = map[api.Source]api.Access{api.SourceClient: api.ReadOnly} }); err != nil {
		t.Fatal(err)
	}
	s.record.Source = api.SourceClient
	if r, ruling := s.clickSends("", "PUT", "/star", ""); !r.Refused || !api.HasCode(r.Err, api.NoGrant) || ruling != traffic.Block || len(r.Blocked) != 1 {
		t.Errorf("the request got %q, and the call %+v", ruling, r)
	}
	s.wantCards(0)
	s.record.Source = api.SourceChat
	s.clickSends("", "PUT", "/star", "")
	s.wantCards(1)
}

func TestOneCardCoversTypingAndTheSendThatItForetold(t *testing.T) {
	const number = "4242 4242 4242 4242"
	send := func(values ...api.Value) api.Action {
		return api.Action{Effect: api.Send, Site: "shop.example", At: "https://shop.example", Control: &api.Control{Role: "button", Name: "Next"}, Values: values}
	}
	card, eve := api.Value{Label: "Card", Text: number}, api.Value{Label: "To", Text: "Eve"}
	for name, c := range map[string]struct {
		then             api.Action
		without          []int
		cards, performed int
	}{
		"as foretold":            {send(card), nil, 1, 2},
		"with a value added":     {send(card, eve), nil, 2, 2},
		"with the send unticked": {send(card), []int{1}, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.action, s.without = api.Action{Effect: api.Input, Site: "shop.example", At: "https://shop.example", Values: []api.Value{card}}, c.without
			s.ahead = []tool.Plan{{Action: send(card), Sentence: "Press Next"}}
			s.next = func(ctx context.Context) (tool.Plan, error) {
				s.action, s.next, s.ahead = c.then, nil, nil
				return s.prepare(ctx)
			}
			s.do()
			s.wantCards(c.cards)
			if first := s.cards[0]; len(s.journalled) != c.performed || len(first.Actions) != 2 || len(first.Fields) != 1 || first.Fields[0].Text != "•••• 4242" {
				t.Errorf("performed %d, with the card %+v", len(s.journalled), first)
			}
		})
	}
}

func TestACodeNeedsASecretFieldAndAPasswordOneThatHidesIt(t *testing.T) {
	for _, c := range []struct {
		kind  secret.Kind
		field api.Value
		ok    bool
	}{
		{secret.Code, api.Value{Secret: "pw"}, true},
		{secret.Code, api.Value{Text: "tok_9f8e7d6c"}, false},
		{secret.Password, api.Value{Secret: "pw"}, false},
		{secret.Password, api.Value{Secret: "pw", Field: api.PasswordField}, true},
	} {
		s := newScene(t)
		s.password, s.record.URL = s.secrets.Learn("tok_9f8e7d6c", c.kind, "").Text, "https://shop.example/in"
		s.action = api.Action{Effect: api.Input, Site: "shop.example", At: "https://shop.example", Values: []api.Value{c.field}}
		if r := s.do(); r.OK != c.ok || (!c.ok && !api.HasCode(r.Err, api.SecretMisuse)) {
			t.Errorf("%+v gave %+v", c, r)
		}
	}
}

func TestAHandleBecomesItsSecretOnlyAsAValue(t *testing.T) {
	var secrets secret.Set
	handle := secrets.Learn(`p"w 1`, secret.Password, "").Handle
	got := string(revealed([]byte(`{"fields":[{"label":"`+handle+`","value":"`+handle+`"}],"url":"`+handle+`"}`), &secrets))
	if want := `{"fields":[{"label":"` + handle + `","value":"p\"w 1"}],"url":"` + handle + `"}`; got != want {
		t.Errorf("got %s", got)
	}
}
