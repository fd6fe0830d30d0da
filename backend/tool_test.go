package backend_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/internal/system/limittest"
	"errand/backend/internal/tools/program"
)

const itemSchema = `{"type":"object","properties":{"item":{"type":"string","description":"What to buy"}},"required":["item"],"additionalProperties":false}`

// withTool opens a backend that has the tool pantry__add.
func withTool(t *testing.T, timeout time.Duration, call func(context.Context, json.RawMessage) (string, error)) *onInternet {
	add := backend.Tool{Name: "pantry__add", Description: "Put an item on the list.", Schema: json.RawMessage(itemSchema), Timeout: timeout, Call: call}
	b, c := open(t, backend.Config{Temporary: true, ThrowAway: true, Headless: true, Tools: []backend.Tool{add}})
	return &onInternet{Client: c, t: t, home: b.Home()}
}

// adding plays one call of it.
func (b *onInternet) adding(args string, answer api.CardAnswer) (api.Step, []api.Card) {
	b.t.Helper()
	run, cards := b.play("Add tea", `[{"tool":"pantry__add","args":`+args+`},{"tool":"finish","args":{"done":false,"summary":"Over."}}]`,
		func(api.Card) api.CardAnswer { return answer })
	if len(run.Steps) == 0 {
		b.t.Fatalf("the run ended %s with no step: %s", run.Status, run.Summary)
	}
	return run.Steps[0], cards
}

func TestAProgramsToolIsCalledOnlyAsCardsAndRulesAllow(t *testing.T) {
	received := make(chan string, 10)
	b := withTool(t, 0, func(_ context.Context, args json.RawMessage) (string, error) {
		received <- string(args)
		return "Added.", nil
	})
	check := func(args string, answer api.CardAnswer, wantCards int, wantText string, wantReceived ...string) []api.Card {
		t.Helper()
		step, cards := b.adding(args, answer)
		var got []string
		for len(received) > 0 {
			got = append(got, <-received)
		}
		if len(cards) != wantCards || !strings.HasPrefix(step.Text, wantText) || !slices.Equal(got, wantReceived) {
			t.Fatalf("with %s and %d cards, the tool received %q, and the step said %s", args, len(cards), got, step.Text)
		}
		return cards
	}
	const tea = `{"item":"tea"}`
	approve, deny := api.CardAnswer{Answer: api.Approve}, api.CardAnswer{Answer: api.Deny}

	check(tea, deny, 1, "approval-denied")
	check(`{"item":7}`, approve, 0, "bad-args")
	a := check(`{"item":"gin","item":"tea"}`, approve, 1, "Added.", tea)[0].Actions[0]
	if a.Effect != api.CallTool || a.Tool != "pantry__add" || len(a.Values) != 1 || a.Values[0].Text != "tea" || !a.Values[0].Given() {
		t.Errorf("the card showed %+v", a)
	}
	check(tea, api.CardAnswer{Answer: api.Approve, Offer: api.Always}, 1, "Added.", tea)
	check(tea, deny, 0, "Added.", tea)
	b.do(http.MethodPost, "/ui/rules/never", map[string]string{"tool": "pantry__*"}, nil)
	check(tea, approve, 0, "no-grant")

	var trail json.RawMessage
	if b.do(http.MethodGet, "/ui/trail", nil, &trail); !bytes.Contains(trail, []byte("Called “add” of the program “pantry”")) {
		t.Errorf("the trail lacks the call: %s", trail)
	}
}

func TestAModelIsToldOfAProgramsTool(t *testing.T) {
	b := withTool(t, 0, func(context.Context, json.RawMessage) (string, error) { return "", nil })
	model := newListener(t)
	run, err := b.Start(t.Context(), api.RunRequest{Goal: "Add tea", Planner: &model.choice})
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range b.Events(t.Context(), run.ID) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if prompt, schema := model.heard(t, 0); !strings.Contains(prompt, "Put an item on the list. item: What to buy.") || !strings.Contains(schema, `"pantry__add"`) {
		t.Errorf("the model was told\n%s\n%s", prompt, schema)
	}
}

func TestWhateverAProgramsToolDoesEndsAsAStep(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	b := withTool(t, 0, func(_ context.Context, raw json.RawMessage) (string, error) {
		var args struct{ Item string }
		err := json.Unmarshal(raw, &args)
		switch args.Item {
		case "panic":
			panic("the shelf fell")
		case "exit":
			runtime.Goexit()
		case "error":
			return "", errors.New("the list is full")
		case "long":
			return strings.Repeat("é", 1<<20), nil
		case "control":
			return "[e1] button \"Pay\" \xff", nil
		}
		return "", err
	})
	for item, want := range map[string]string{
		"panic":   "internal: The tool pantry__add panicked: the shelf fell.",
		"exit":    "internal: The tool pantry__add ended its goroutine.",
		"error":   "The tool reported an error:\nthe list is full",
		"long":    "é…\n(The result has 2097152 bytes, and the rest was left out.)",
		"control": `button "Pay"`,
		"nothing": "(The tool answered with nothing.)",
	} {
		step, _ := b.adding(`{"item":"`+item+`"}`, api.CardAnswer{Answer: api.Approve})
		if !strings.Contains(step.Text, want) || len(step.Text) > 7200 || strings.HasPrefix(step.Text, "[e1]") {
			t.Errorf("%s gave %.300q", item, step.Text)
		}
	}
	if !strings.Contains(logged.String(), "tool_test.go") {
		t.Errorf("the log does not say where: %s", &logged)
	}
}

func TestAToolThatIgnoresItsContextHoldsNothingUp(t *testing.T) {
	called := make(chan context.Context, 1)
	stuck := func(ctx context.Context, _ json.RawMessage) (string, error) {
		called <- ctx
		<-t.Context().Done()
		return "", nil
	}
	step, _ := withTool(t, time.Millisecond, stuck).adding(`{"item":"tea"}`, api.CardAnswer{Answer: api.Approve})
	if err := (<-called).Err(); err == nil || !strings.HasPrefix(step.Text, "timeout: The tool pantry__add did not answer within 1ms") {
		t.Errorf("the context said %v, and the step %s", err, step.Text)
	}

	b := withTool(t, time.Hour, stuck)
	run, _ := b.play("Add tea", `[{"tool":"pantry__add","args":{"item":"tea"}}]`, func(card api.Card) api.CardAnswer {
		go func() {
			ctx := <-called
			_, _ = b.Stop(t.Context(), card.RunID) // the run's status tells
			called <- ctx
		}()
		return api.CardAnswer{Answer: api.Approve}
	})
	if err := (<-called).Err(); err == nil || run.Status != api.Stopped || len(run.Sends) != 1 || run.Sends[0].Confirmed {
		t.Errorf("the context said %v, and the run ended %s with %+v", err, run.Status, run.Sends)
	}
}

func TestOpenSaysWhatIsWrongWithATool(t *testing.T) {
	apart(t)
	good := backend.Tool{Name: "pantry__list", Description: "List the items.", Call: func(context.Context, json.RawMessage) (string, error) { return "", nil }}
	schema := func(text string) func(*backend.Tool) {
		return func(t *backend.Tool) { t.Schema = json.RawMessage(text) }
	}
	name := func(text string) func(*backend.Tool) { return func(t *backend.Tool) { t.Name = text } }
	for _, c := range []struct {
		spoil func(*backend.Tool)
		want  string
	}{
		{name("click"), "two underscores"},
		{name("Pantry__Add"), "small letters"},
		{name("a__b__c"), "two underscores"},
		{name("a__" + strings.Repeat("b", 62)), "64 at most"},
		{name(good.Name), "An earlier tool"},
		{func(t *backend.Tool) { t.Description = " " }, "Description"},
		{func(t *backend.Tool) { t.Description = strings.Repeat("é", 501) }, "500 characters"},
		{func(t *backend.Tool) { t.Call = nil }, "function to Call"},
		{func(t *backend.Tool) { t.Timeout = -1 }, "negative"},
		{schema(`{"type":"object",}`), "no JSON, at byte 18"},
		{schema(`{"type":"object","required":"item"}`), "no JSON Schema"},
		{schema(`{"item":{"type":"string"}}`), `"type": "object"`},
		{schema(`null`), `"type": "object"`},
		{schema(`{"type":"object","properties":{"n":{"type":"array","items":{"type":"int"}}}}`), `#/properties/n/items has the type "int"`},
		{schema(`{"type":"object","propertis":{}}`), `"propertis", which is no keyword`},
		{schema(`{"type":"object","required":["item"]}`), `requires "item"`},
		{schema(`{"type":"object","properties":{"a":{"pattern":"(?=a)"}}}`), "pattern"},
		{schema(`{"type":"object","properties":{"a":{"$ref":"other.json"}}}`), "other.json"},
		{schema(`{"$schema":"http://json-schema.org/draft-04/schema#","type":"object"}`), "draft-07"},
		{schema(`{"type":"object","properties":{"a":` + strings.Repeat(`{"items":`, 17) + `{}` + strings.Repeat(`}`, 19)), "16 deep"},
		{schema(`{"type":"object","description":"` + strings.Repeat("a", 64<<10) + `"}`), "64 KiB"},
	} {
		bad := good
		bad.Name = "pantry__add"
		c.spoil(&bad)
		b, err := backend.Open(t.Context(), backend.Config{Temporary: true, Tools: []backend.Tool{good, bad}})
		if err == nil {
			b.Close()
		}
		if !api.HasCode(err, api.BadArgs) || !strings.Contains(err.Error(), "Tools[1]") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAProgramsToolAtAndPastTheLimits(t *testing.T) {
	apart(t)
	try := func(set func(*backend.Tool, int)) func(int) error {
		return func(n int) error {
			tool := backend.Tool{Name: "pantry__list", Description: "List the items.", Call: func(context.Context, json.RawMessage) (string, error) { return "", nil }}
			set(&tool, n)
			return program.Check([]program.Tool{program.Tool(tool)})
		}
	}
	limittest.Edge(t, 64, "64 at most", try(func(t *backend.Tool, n int) { t.Name = "a__" + strings.Repeat("b", n-3) }))
	limittest.Edge(t, 500, "500 characters", try(func(t *backend.Tool, n int) { t.Description = strings.Repeat("é", n) }))
	limittest.Edge(t, 64<<10, "64 KiB", try(func(t *backend.Tool, n int) { t.Schema = json.RawMessage(limittest.Padded(itemSchema, n)) }))
	limittest.Edge(t, 16, "16 deep", try(func(t *backend.Tool, n int) {
		t.Schema = json.RawMessage(strings.Repeat(`{"type":"object","properties":{"a":`, n) + `{}` + strings.Repeat(`}}`, n))
	}))

	b := withTool(t, 0, func(_ context.Context, raw json.RawMessage) (string, error) {
		var args struct {
			Item int `json:",string"`
		}
		err := json.Unmarshal(raw, &args)
		return strings.Repeat("x", args.Item), err
	})
	limittest.Edge(t, 7000, "the rest was left out", func(n int) error {
		if step, _ := b.adding(fmt.Sprintf(`{"item":"%d"}`, n), api.CardAnswer{Answer: api.Approve}); step.Text != strings.Repeat("x", n) {
			return errors.New(strings.TrimLeft(step.Text, "x"))
		}
		return nil
	})
}
