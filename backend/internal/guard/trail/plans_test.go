package trail

import (
	"fmt"
	"strings"
	"testing"

	"errand/backend/internal/store/db/dbtest"
)

func second[T any](_ T, err error) error { return err }

// A body is kilobytes of JSON, so reading all of them takes many seconds.
func TestActivityFindsItsEntriesAlongIndexes(t *testing.T) {
	f, ctx := errands(t), t.Context()
	for _, run := range []string{"", "a"} {
		for _, site := range []string{"", "shop.example"} {
			for _, kind := range []string{"", KindStep, KindRun} {
				filter := Filter{run, site, kind}
				plans := dbtest.Plans(t, f.db, func() error { return second(f.Lines(ctx, filter, 0, 5)) })
				if dbtest.WantScans(t, fmt.Sprint(filter), plans); run == "" && strings.Contains(plans, "TEMP B-TREE") {
					t.Errorf("%v sorts all that it finds:\n%s", filter, plans)
				}
			}
		}
	}
	const goals = "trail USING INDEX trail_goal"
	for _, c := range []struct {
		what  string
		work  func() error
		scans []string
	}{
		{"the sites", func() error { return second(f.Sites(ctx, "")) }, []string{"CONSTANT ROW", "found", "found"}},
		{"the kinds", func() error { return second(f.Kinds(ctx, "")) }, []string{"CONSTANT ROW", "found", "found"}},
		{"a run's sites", func() error { return second(f.Sites(ctx, "a")) }, nil},
		{"a search", func() error { return second(f.Goals(ctx, "", "bill", 5)) }, []string{goals}},
		{"a search on a site", func() error { return second(f.Goals(ctx, "shop.example", "bill", 5)) }, []string{goals}},
		{"what was erased", func() error { return second(f.ErasedSince(ctx, 1)) }, nil},
		{"erasing", func() error { return f.Erase(ctx, "a") }, nil},
	} {
		dbtest.WantScans(t, c.what, dbtest.Plans(t, f.db, c.work), c.scans...)
	}
}
