package history

import (
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/internal/store/db/dbtest"
)

func second[T any](_ T, err error) error { return err }

// A run's record is a kilobyte of JSON, so reading all of them takes seconds.
func TestNothingReadsEveryRun(t *testing.T) {
	h, ctx := newHistory(t), t.Context()
	run, ofRow := api.Run{ID: "a", Conversation: "a", Status: api.Done}, api.Run{ID: "b", Conversation: "b", Status: api.Done, Sheet: "s"}
	const told, one = "runs USING COVERING INDEX runs_told", "conversations_now"
	for _, c := range []struct {
		what  string
		work  func() error
		scans []string
	}{
		{"saving", func() error { return h.SaveRun(ctx, run, api.Event{}) }, []string{one}},
		{"saving a step", func() error { return h.SaveRun(ctx, run, api.Event{}) }, nil},
		{"saving a row's run", func() error { return h.SaveRun(ctx, ofRow, api.Event{}) }, []string{one}},
		{"a run", func() error { return second(h.Run(ctx, "a")) }, nil},
		{"earlier runs", func() error { return second(h.Runs(ctx, "b", 10)) }, nil},
		{"runs under way", func() error { return second(h.Unended(ctx)) }, nil},
		{"waiting cards", func() error { return second(h.WaitingCards(ctx)) }, nil},
		{"the day", func() error { return second(h.EndedSince(ctx, time.Now(), 10, api.Done, api.Failed)) }, nil},
		{"a conversation", func() error { return second(h.RunsWith(ctx, "a")) }, nil},
		{"a search", func() error { return second(h.Conversations(ctx, "two words", 0, 10)) }, []string{"conversations"}},
		{"a note's runs", func() error { return second(h.RunsWithNote(ctx, "n", "a", "words")) }, []string{told}},
		{"counting those", func() error { return second(h.CountWithNote(ctx, "n", "a", "words")) }, []string{told}},
		{"blanking", func() error { return h.Blank(ctx, run) }, []string{one}},
		{"deleting a file's runs", func() error { return h.RemoveRunsOfSheet(ctx, "s") }, []string{one}},
		{"deleting", func() error { return h.DeleteRuns(ctx, "a") }, []string{one}},
	} {
		dbtest.WantScans(t, c.what, dbtest.Plans(t, h.db, c.work), c.scans...)
	}
}
