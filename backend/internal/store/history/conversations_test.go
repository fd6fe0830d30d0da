package history

import (
	"fmt"
	"testing"

	"errand/backend/api"
)

func TestConversationsAreListedByTheirLatestRunsAndSearchedAsPeopleType(t *testing.T) {
	h := newHistory(t)
	for _, run := range []api.Run{
		{ID: "a", Conversation: "a", Goal: "Book Café Größe", Summary: "Booked for Thursday"},
		{ID: "b", Conversation: "b", Goal: "Check the price", Summary: "It is 100% off at 東京タワー"},
		{ID: "c", Conversation: "a", Goal: "Now the same for Friday"},
		{ID: "d", Conversation: "d", Goal: "Отправить ПИСЬМО"},
	} {
		if err := h.SaveRun(t.Context(), run, api.Event{}); err != nil {
			t.Fatal(err)
		}
	}
	listed := func(words string, before int64, limit int) (text string) {
		found, err := h.Conversations(t.Context(), words, before, limit)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range found {
			text += fmt.Sprintf("%s%d%s;", c.ID, c.Runs, c.Match)
		}
		return text
	}
	for words, want := range map[string]string{
		"": "d1;a2;b1;", " cafe\u00a0": "a2;", "CAFE\u0301": "a2;", "fri book": "a2Now the same for Friday;", "friday price": "", "письмо": "d1;",
		"東京": "b1It is 100% off at 東京タワー;", "%": "b1It is 100% off at 東京タワー;", "_": "", `"' OR 1=1 --`: "", "\u200bprice": "b1;", "\u200b": "d1;a2;b1;",
	} {
		if got := listed(words, 0, 10); got != want {
			t.Errorf("%q found %q, want %q", words, got, want)
		}
	}
	if got := listed("", 0, 2) + listed("", 3, 2); got != "d1;a2;b1;" {
		t.Errorf("in pages: %q", got)
	}
	if got := ids(h.RunsWith(t.Context(), "c")); got != "ac" {
		t.Errorf("the runs with c are %q", got)
	}
}
