package cards

import (
	"strings"
	"testing"

	"errand/backend/api"
)

func TestACardTakesOnlyTheCorrectionsAndRepliesThatFitIt(t *testing.T) {
	form := api.Card{Kind: api.Question, Details: make([]api.Detail, 2)}
	send := api.Card{Kind: api.Approval, Fields: make([]api.Value, 3), Correctable: []int{1}}
	correction := func(answer api.Answer, text string, fields ...int) api.CardAnswer {
		a := api.CardAnswer{Answer: answer}
		for _, field := range fields {
			a.Corrections = append(a.Corrections, api.Correction{Field: field, Text: text})
		}
		return a
	}
	for name, c := range map[string]struct {
		card   api.Card
		answer api.CardAnswer
		want   api.Code
	}{
		"a field emptied":             {send, correction(api.Correct, "", 1), ""},
		"a field that is not listed":  {send, correction(api.Correct, "x", 0), api.BadArgs},
		"no such field":               {send, correction(api.Correct, "x", -1), api.BadArgs},
		"a field twice":               {send, correction(api.Correct, "x", 1, 1), api.BadArgs},
		"nothing to correct":          {send, correction(api.Correct, "x"), api.BadArgs},
		"an approval of the old text": {send, correction(api.Approve, "x", 1), api.BadArgs},
		"a correction too long":       {send, correction(api.Correct, strings.Repeat("x", longestCorrection+1), 1), api.TooLarge},
		"one reply left empty":        {form, api.CardAnswer{Answer: api.Reply, Replies: []string{"", "b"}}, ""},
		"one text for all":            {form, api.CardAnswer{Answer: api.Reply, Text: "a and b"}, ""},
		"all left empty":              {form, api.CardAnswer{Answer: api.Reply, Replies: []string{" ", ""}}, api.BadArgs},
		"replies with an approval":    {send, api.CardAnswer{Answer: api.Approve, Replies: []string{"a"}}, api.BadArgs},
		"a reply too many":            {form, api.CardAnswer{Answer: api.Reply, Replies: []string{"a", "b", "c"}}, api.BadArgs},
	} {
		if _, err := fitted(c.card, c.answer); (err != nil || c.want != "") && !api.HasCode(err, c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
