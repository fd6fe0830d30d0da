package trail

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glebarez/sqlite"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/store/db"
)

// errands writes two runs: "a" moves from a shop to a bank, and "b" stays at the shop.
func errands(t *testing.T) *folder {
	f, ctx := newFolder(t, ours), t.Context()
	a, b := api.Run{Goal: "Pay the ÉCLAIR bill", URL: "https://www.shop.example/"}, api.Run{Goal: "Find 100% of it"}
	f.must(f.Append(ctx, "a", KindRun, "1", a))
	f.must(f.AppendAt(ctx, "a", "shop.example", KindStep, "2", api.Step{OK: true}))
	f.must(f.Append(ctx, "b", KindRun, "3", b))
	f.must(f.Append(ctx, "a", KindCard, "4", api.Card{Site: "bank.example"}))
	f.must(f.AppendAt(ctx, "b", "shop.example", KindStep, "5", api.Step{}))
	f.must(f.Append(ctx, "a", KindAnswer, "6", api.CardAnswer{Answer: api.Approve}))
	f.must(f.Append(ctx, "a", KindAction, "7", api.Action{Effect: api.Navigate, Site: "shop.example", Destination: "https://my.bank.example/"}))
	f.must(f.Append(ctx, "a", KindStep, "8", api.Step{Tool: "finish", OK: true}))
	f.must(f.Append(ctx, "a", KindResult, "9", a))
	f.must(f.Append(ctx, "", KindSetting, "10", "a rule"))
	return f
}

// picked pages through what a Filter picks, two at a time.
func (f *folder) picked(filter Filter) (seqs []int64) {
	for before, more := int64(0), true; more; {
		page, err := f.Lines(f.t.Context(), filter, before, 2)
		f.must(err)
		for _, line := range page.Lines {
			seqs, before = append(seqs, line.Seq), line.Seq
		}
		more = page.More
	}
	return seqs
}

func (f *folder) wantPicked(cases map[Filter][]int64) {
	f.t.Helper()
	for filter, want := range cases {
		if got := f.picked(filter); !slices.Equal(got, want) {
			f.t.Errorf("%+v picks %v, want %v", filter, got, want)
		}
	}
}

func TestFiltersCombine(t *testing.T) {
	errands(t).wantPicked(map[Filter][]int64{
		{}:                                       {10, 9, 8, 7, 6, 5, 4, 3, 2, 1},
		{Run: "b"}:                               {5, 3},
		{Kind: KindStep}:                         {8, 5, 2},
		{Site: "bank.example"}:                   {9, 8, 7, 6, 4, 1},
		{Site: "shop.example"}:                   {9, 5, 3, 2, 1},
		{Site: "shop.example", Kind: KindRun}:    {3, 1},
		{Site: "shop.example", Kind: KindStep}:   {5, 2},
		{Site: "shop.example", Run: "a"}:         {9, 2, 1},
		{"a", "bank.example", KindAnswer}:        {6},
		{Site: "bank.example", Run: "b"}:         nil,
		{Site: "%"}:                              nil,
		{Run: "' OR 1 --", Kind: "?", Site: "?"}: nil,
	})
}

func TestPickersOfferWhatExists(t *testing.T) {
	f, ctx := errands(t), t.Context()
	want := func(want string) func([]string, error) {
		return func(got []string, err error) {
			t.Helper()
			if strings.Join(got, " ") != want || err != nil {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
		}
	}
	runs := func(site, find string) (ids []string, err error) {
		lines, err := f.Goals(ctx, site, find, 5)
		for _, line := range lines {
			ids = append(ids, line.Run)
		}
		return ids, err
	}
	want("bank.example shop.example")(f.Sites(ctx, ""))
	want("shop.example")(f.Sites(ctx, "b"))
	want("setting result step action answer card run")(f.Kinds(ctx, ""))
	want("step run")(f.Kinds(ctx, "b"))
	want("b a")(runs("", ""))
	want("a")(runs("bank.example", ""))
	want("a")(runs("", " bill éclair "))
	want("b")(runs("", "%"))

	f.must(f.Erase(ctx, "a"))
	want("shop.example")(f.Sites(ctx, ""))
	want("b")(runs("", ""))
	want("a")(f.ErasedSince(ctx, 10))
	want("")(f.ErasedSince(ctx, 11))
}

func TestErasingARunErasesItsSites(t *testing.T) {
	f := errands(t)
	f.must(f.Erase(t.Context(), "a"))
	f.must(db.Scrub(t.Context(), f.db))
	f.wantPicked(map[Filter][]int64{{Site: "bank.example"}: nil, {Site: "shop.example"}: {5, 3}})
	f.wantSound(11, "Erased")
	var path string
	f.must(f.db.Raw("SELECT file FROM pragma_database_list WHERE name = 'main'").Scan(&path).Error)
	file, err := os.ReadFile(path)
	if f.must(err); strings.Contains(string(file), "bank.example") || !strings.Contains(string(file), "shop.example") {
		t.Error("the database's file should hold the shop, and not the bank")
	}
}

func TestASiteCannotBeChangedUnnoticed(t *testing.T) {
	f := errands(t)
	f.exec("DROP INDEX trail_site; CREATE INDEX trail_site ON trail (iif(seq = 2, 'bank.example', ''))")
	f.wantPicked(map[Filter][]int64{{Site: "bank.example", Kind: KindStep}: {8}})
	f.exec("UPDATE trail SET body = replace(body, 'bank.example', 'shop.example') WHERE seq = 6")
	if r := f.report(); r.OK {
		t.Errorf("got %+v", r)
	}
}

func TestWatchersHearOfASettingOnceItIsListed(t *testing.T) {
	f := newFolder(t, ours)
	var listed []int64
	f.Changed = func() { listed = f.picked(Filter{}) }
	if f.must(f.Append(t.Context(), "", KindSetting, "Added a rule", "")); len(listed) != 1 {
		t.Errorf("a watcher saw %v", listed)
	}
}

func TestNoFilterReadsTheWholeTrail(t *testing.T) {
	f := errands(t)
	for _, filter := range []Filter{{Run: "a"}, {Site: "s"}, {Kind: "k"}, {Site: "s", Kind: "k"}, {Run: "a", Site: "s"}, {"a", "s", KindRun}} {
		for _, q := range filter.queries(f.db.Session(&gorm.Session{DryRun: true})) {
			statement := q.Pluck("seq", &[]int64{}).Statement
			var plan []struct{ Detail string }
			f.must(f.db.Raw("EXPLAIN QUERY PLAN "+statement.SQL.String(), statement.Vars...).Scan(&plan).Error)
			text := fmt.Sprint(plan)
			sorts := strings.Contains(text, "TEMP") && filter.Run == "" // one run's entries are few enough to sort
			if sorts || !strings.Contains(text, "SEARCH") || strings.Contains(text, "SCAN") {
				t.Errorf("%+v: %s", filter, text)
			}
		}
	}
}

func TestATrailFromBeforeTheFiltersIsUpgraded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "errand.db")
	old := openWithMigrations(t, path, 2)
	f := (&folder{&Trail{db: old, headFile: path + ".head"}, t}).reopen(ours)
	for _, e := range []struct {
		kind   string
		record any
	}{{KindRun, api.Run{}}, {KindCard, api.Card{Site: "shop.example"}}, {KindAction, api.Action{Site: "shop.example"}}, {KindStep, api.Step{}}} {
		f.must(f.append(t.Context(), "a", e.kind, map[string]any{"title": "Old", e.kind: e.record}, func(*gorm.DB) error { return nil }))
	}
	f.add("gone").must(f.Erase(t.Context(), "gone"))
	before := f.export()
	f.exec("INSERT INTO trail SELECT 99, time, run_id, kind, key_id, salt, '{damaged', digest, mac, hash FROM trail WHERE seq = 4")
	f.must(db.Close(old))

	var err error
	f.db, err = db.Open(t.Context(), path)
	f.must(err)
	defer func() { f.must(db.Close(f.db)) }()
	f.wantPicked(map[Filter][]int64{{Site: "shop.example"}: {3, 2, 1}, {Kind: KindStep}: {99, 5, 4}})
	f.exec("DELETE FROM trail WHERE seq = 99")
	f.reopen(ours).wantSound(6, "Erased")
	if !slices.Equal(f.export(), before) {
		t.Error("the upgrade changed the export")
	}
}

// openWithMigrations makes a database as the version that had the first n migrations did.
func openWithMigrations(t *testing.T, path string, n int64) *gorm.DB {
	conn, err := gorm.Open(sqlite.Open(path), &gorm.Config{})
	if err != nil {
		t.Fatal(err)
	}
	plain, _ := conn.DB()
	provider, err := goose.NewProvider(goose.DialectSQLite3, plain, os.DirFS("../../store/db/migrations"))
	if err == nil {
		_, err = provider.UpTo(t.Context(), n)
	}
	if err != nil {
		t.Fatal(err)
	}
	return conn
}

func TestACardForTheUsersMailIsOnNoSite(t *testing.T) {
	f, ctx := newFolder(t, ours), t.Context()
	f.must(f.AppendAt(ctx, "a", "shop.example", KindStep, "Opened", api.Step{OK: true}))
	f.must(f.Append(ctx, "a", KindCard, "Asked", api.Card{Actions: []api.Action{{Effect: api.ReadPrivate, Store: api.Mail}}}))
	f.must(f.Append(ctx, "a", KindAnswer, "Approved", api.CardAnswer{Answer: api.Approve}))
	if got, err := f.Lines(ctx, Filter{Site: "shop.example"}, 0, 10); len(got.Lines) != 1 || got.Lines[0].Title != "Opened" {
		t.Errorf("the site has %+v, %v", got.Lines, err)
	}
}
