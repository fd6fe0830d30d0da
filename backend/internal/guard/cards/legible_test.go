package cards

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/backend/api"
)

func TestAValueCannotPassForAnother(t *testing.T) {
	for text, want := range map[string]string{
		"a\u202etxt.exe":                            "a‹U+202E›txt.exe",
		"sam\u200b@x.example\u200e":                 "sam‹U+200B›@x.example‹U+200E›",
		"a\u200db\ufe0f\u3164c\u2800":               "a‹U+200D›b‹U+FE0F›‹U+3164›c‹U+2800›",
		"ok\r\x1b[2Kno\u2028\u0085":                 "ok‹U+000D›‹U+001B›[2Kno‹U+2028›‹U+0085›",
		"hi" + strings.Repeat("\U000e0041", 40):     "hi‹40 invisible characters›",
		"😀" + strings.Repeat("\ufe0f", 9):           "😀‹9 invisible characters›",
		"Z" + strings.Repeat("\u0301", 90) + "a":    "Z‹90 stacked marks›a",
		"Hi" + strings.Repeat(" \u00a0", 200) + "x": "Hi ‹400 spaces› x",
		"Hi" + strings.Repeat(" \r\n", 41) + "x":    "Hi\n‹40 blank lines›\nx",
		"to sam@p\u0430ypal.com, now":               "to sam@xn--pypal-4ve.com, now",
		"see https://\u0430pple.com/é":              "see https://xn--pple-43d.com/é",
		"see \u0430pple.com.":                       "see xn--pple-43d.com.",
		"请访问p\u0430ypal.com谢谢":                      "请访问xn--pypal-4ve.com谢谢",
		"https://bank.comノa.evil.example/":          "https://bank.xn--coma-xq4c.evil.example/",
		"s\u0430m@example.com":                      "s‹U+0430›m@example.com",
		"at https://bank.example@evil.example/a b":  "at https://evil.example/a ‹with the user name bank.example› b",
	} {
		if got := legibleValue(api.Value{Text: text}).Text; got != want {
			t.Errorf("%+.60q reads as %q, want %q", text, got, want)
		}
	}
}

func TestHonestTextStaysAsItIs(t *testing.T) {
	for _, text := range []string{
		"Dear Sam,\n\n\tsee you.\n\nPat", "Zoë's résumé.pdf, 3.5 kg", "josé@example.com", "Привет.Пока", "שלום עולם", "می\u200cخواهم", "क्\u200dष", "ที่นี่", "Vie\u0323\u0302t",
		"👩\u200d💻 ❤\ufe0f 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈", "请发给sam@example.com谢谢", "请访问example.com了解", "https://example.com/@sam?to=a@b.example",
		strings.Repeat("long ", 2000),
	} {
		if got := legibleValue(api.Value{Text: text}).Text; got != text {
			t.Errorf("%.60q reads as %.60q", text, got)
		}
	}
}

func TestADestinationShowsItsRealHost(t *testing.T) {
	for given, want := range map[string]string{
		"https://shop.example/a?to=b@c.example":     "https://shop.example/a?to=b@c.example",
		"https://\u0430pple.com/\u202ex":            "https://xn--pple-43d.com/%E2%80%AEx",
		"https://bank.example:443@evil.example/pay": "https://evil.example/pay ‹with the user name bank.example:443›",
		`https://evil.example\@bank.example/`:       "https://evil.example/@bank.example/",
		"https://bank.example\n.evil.example/":      "https://bank.example.evil.example/",
		"https://bank.example。evil.example/":        "https://bank.example.evil.example/",
	} {
		if got := address(given); got != want {
			t.Errorf("%+q reads as %q, want %q", given, got, want)
		}
	}
}

func TestSurfacesGetALegibleCardAndTheRunItsExactActions(t *testing.T) {
	const bad = "a\u202e\n\x1b\u200b p\u0430ypal.com"
	actions := func() []api.Action {
		return []api.Action{{
			Site: "p\u0430ypal.com", At: "https://p\u0430ypal.com", Destination: bad, Method: bad, Control: &api.Control{Role: bad, Name: bad, Row: bad},
			Values: []api.Value{{Label: bad, Text: "\u202e", Host: "p\u0430ypal.com"}},
		}}
	}
	d, list := newDesk(t, time.Hour), []string{bad}
	got, err := d.Ask(t.Context(), api.Card{
		RunID: "run", Kind: api.Approval, Title: bad, Site: "p\u0430ypal.com", Client: bad, Profile: bad, Sentences: list, Reasons: list,
		Grants: []string{"p\u0430ypal.com"}, Fields: actions()[0].Values, Actions: actions(), Offers: []api.Offer{api.Always, api.OnlyReads},
	}, api.Deny)
	if err != nil || !reflect.DeepEqual(got.Actions, actions()) {
		t.Errorf("the run got %+v, %v", got.Actions, err)
	}
	shown, _ := d.history.Card(t.Context(), got.ID)
	data, _ := json.Marshal(shown)
	for _, forged := range []string{"\u202e", `\n`, `\u001b`, "\u200b", "\u0430"} {
		if strings.Contains(string(data), forged) {
			t.Errorf("%+q is in %s", forged, data)
		}
	}
	if entries, _ := d.trail.Entries(t.Context(), 0, 2); !strings.Contains(string(entries[1].Body), "\"value\":\"\u202e\"") {
		t.Errorf("the trail lacks the exact value: %s", entries[1].Body)
	}
}

func TestNamesAreBoundedAndNoRecipientIsBuried(t *testing.T) {
	long := strings.Repeat("x", 5000)
	card := legible(api.Card{Kind: api.Approval, Title: "Press “" + long + "” on evil.example", Offers: []api.Offer{api.Always}, Actions: []api.Action{{
		At: "https://www.evil.example", Destination: "https://evil.example/?cc=kim%40c.example", Control: &api.Control{Name: "Save” on bank.example “"},
		Values: []api.Value{{Label: long, Text: "sam@a.example " + long + " eve@b.example"}, {Text: "Sam@a.example, bcc@d.example", Hidden: true}},
	}}})
	if len([]rune(card.Title)) != longestSentence || !strings.HasSuffix(card.Title, "” on evil.example") || len([]rune(card.Actions[0].Values[0].Label)) != longestName {
		t.Errorf("the title is %q, and the label %q", card.Title, card.Actions[0].Values[0].Label)
	}
	if want := []string{"bcc@d.example", "eve@b.example", "kim@c.example", "sam@a.example"}; !slices.Equal(card.Recipients, want) {
		t.Errorf("the recipients are %q", card.Recipients)
	}
	if len(card.Terms) != 1 || !strings.Contains(card.Terms[api.Always], "Approves “Save' on bank.example '” on www.evil.example from") {
		t.Errorf("the terms are %q", card.Terms)
	}
}
