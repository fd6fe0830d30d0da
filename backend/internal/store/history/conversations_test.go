package history

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/store/db"
	"errand/backend/internal/system/pulse"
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

func TestTheSearchFollowsEachChangeAndKeepsNoDeletedWord(t *testing.T) {
	path, ctx := filepath.Join(t.TempDir(), "errand.db"), t.Context()
	conn, err := db.Open(ctx, path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close(conn)
	h := New(conn, &pulse.Pulse{})
	put := func(id, conversation, sheet, goal, summary string) error {
		run := api.Run{ID: id, Conversation: conversation, Sheet: sheet, Status: api.Done, Goal: goal, Summary: summary, Notes: []api.Note{{ID: "n", Text: goal}}}
		return h.SaveRun(ctx, run, api.Event{})
	}
	after := func(err error, words, want string) {
		t.Helper()
		found, failure := h.Conversations(ctx, words, 0, 10)
		got := ""
		for _, c := range found {
			got += fmt.Sprintf("%s%d;", c.ID, c.Runs)
		}
		if err != nil || failure != nil || got != want {
			t.Errorf("%q found %q, want %q (%v, %v)", words, got, want, err, failure)
		}
	}
	after(put("a", "a", "", "Aardvark", ""), "aardvark", "a1;")
	after(put("a", "a", "", "Aardvark", "Bandicoot"), "bandicoot", "a1;")
	after(put("b", "b", "", "Capybara", ""), "", "b1;a1;")
	after(put("c", "a", "", "Dormouse", ""), "aardvark dormouse", "a2;")
	after(put("d", "a", "", "Kept", ""), "", "a3;b1;")
	after(put("e", "e", "file", "Echidna", ""), "echidna", "")
	after(put("f", "e", "", "Follows", ""), "echidna", "e2;")
	after(h.RemoveRunsOfSheet(ctx, "file"), "echidna", "")
	after(h.Blank(ctx, api.Run{ID: "c", Conversation: "a", Goal: "Erased"}), "dormouse", "")
	after(h.DeleteRuns(ctx, "a"), "bandicoot", "")
	after(h.DeleteRuns(ctx, "b"), "", "e1;a2;")

	stored, err := os.ReadFile(path)
	for _, word := range []string{"ardvark", "andicoot", "apybara", "ormouse", "chidna", "kept"} {
		if held := bytes.Contains(stored, []byte(word)); err != nil || held != (word == "kept") {
			t.Errorf("the file holds %q: %t (%v)", word, held, err)
		}
	}
}

func TestANotesRunsAreThoseThatWereToldIt(t *testing.T) {
	h, ctx := newHistory(t), t.Context()
	for _, run := range []api.Run{
		{ID: "a", Notes: []api.Note{{ID: "other"}, {ID: "note"}}}, {ID: "b"}, {ID: "c", Goal: "Say: The Key Is Blue"},
		{ID: "d", Goal: "note", Notes: []api.Note{{ID: "notes", Text: `"id":"note"`}}},
	} {
		if err := h.SaveRun(ctx, run, api.Event{}); err != nil {
			t.Fatal(err)
		}
	}
	for words, want := range map[string]string{"": "ba", "the key is blue": "cba"} {
		count, err := h.CountWithNote(ctx, "note", "b", words)
		if got := ids(h.RunsWithNote(ctx, "note", "b", words)); got != want || count != len(want) {
			t.Errorf("with %q they are %q, and %d (%v)", words, got, count, err)
		}
	}
}
