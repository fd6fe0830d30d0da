package dbtest

import (
	"strings"
	"testing"

	"gorm.io/gorm"
)

// Plans returns how SQLite goes about each statement that work makes through conn, a step to a line.
// SQLite has no figures on Errand's tables, so it plans alike for few rows and for many.
func Plans(t testing.TB, conn *gorm.DB, work func() error) string {
	t.Helper()
	var plans strings.Builder
	explain := func(tx *gorm.DB) {
		if tx.DryRun { // a subquery
			return
		}
		rows, err := conn.ConnPool.QueryContext(t.Context(), "EXPLAIN QUERY PLAN "+tx.Statement.SQL.String(), tx.Statement.Vars...)
		if err != nil {
			t.Fatal(err)
		}
		defer rows.Close()
		for rows.Next() {
			var (
				skipped int
				step    string
			)
			if err := rows.Scan(&skipped, &skipped, &skipped, &step); err != nil {
				t.Fatal(err)
			}
			plans.WriteString(step + "\n")
		}
	}
	const name = "plans"
	on := conn.Callback()
	for _, kind := range []interface {
		Register(string, func(*gorm.DB)) error
		Remove(string) error
	}{on.Query(), on.Row(), on.Raw(), on.Update(), on.Delete()} {
		if err := kind.Register(name, explain); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = kind.Remove(name) }() // it was just added
	}
	if err := work(); err != nil {
		t.Fatal(err)
	}
	return plans.String()
}

// WantScans fails unless the plans read through just these tables or indexes, each named as SQLite does after "SCAN".
func WantScans(t testing.TB, what, plans string, want ...string) {
	t.Helper()
	var got []string
	for step := range strings.Lines(plans) {
		if scanned, ok := strings.CutPrefix(strings.TrimSpace(step), "SCAN "); ok {
			got = append(got, scanned)
		}
	}
	if plans == "" || strings.Contains(plans, "AUTOMATIC") || strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("%s is to scan %q, and goes like this:\n%s", what, want, plans)
	}
}
