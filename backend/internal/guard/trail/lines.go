package trail

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"time"

	"gorm.io/gorm"

	"errand/backend/api"
)

// longestTitle bounds a Line's title, in characters. A result's may hold a whole summary.
const longestTitle = 240

// Filter picks entries. What is empty does not narrow.
type Filter struct {
	Run, Site, Kind string
}

// Line is an entry as a list shows it. All of it is read from what the chain covers.
type Line struct {
	Seq   int64     `json:"seq"`
	Time  time.Time `json:"time"`
	Run   string    `json:"run"`
	Kind  string    `json:"kind"`
	Title string    `json:"title"`
	Site  string    `json:"site,omitempty"`
	// Outcome is an answer, a result's status, or "failed" for a step.
	Outcome string `json:"outcome,omitempty"`
	Erased  bool   `json:"erased,omitempty"`
	Unkeyed bool   `json:"unkeyed,omitempty"`
}

// Lines is a stretch of the entries that a Filter picks, newest first.
type Lines struct {
	Lines []Line `json:"lines" nullable:"false"`
	// More is set if there are earlier ones.
	More bool `json:"more"`
	// Head is the number of the trail's last entry.
	Head int64 `json:"head"`
}

func (r row) line() Line {
	var body struct {
		Title, Site  string
		Card, Action struct{ Site string }
		Step         struct{ OK *bool }
		Answer       struct{ Answer string }
		Result       struct{ Status string }
	}
	_ = json.Unmarshal([]byte(r.Body), &body)     // a damaged body is for Verify to report
	at, _ := time.Parse(time.RFC3339Nano, r.Time) // and so is a damaged time
	l := Line{
		Seq: r.Seq, Time: at, Run: r.RunID, Kind: r.Kind, Title: body.Title, Site: cmp.Or(body.Site, body.Card.Site, body.Action.Site),
		Outcome: cmp.Or(body.Answer.Answer, body.Result.Status), Erased: r.Body == "", Unkeyed: r.KeyID == "",
	}
	if body.Step.OK != nil && !*body.Step.OK {
		l.Outcome = string(api.Failed)
	}
	if letters := []rune(l.Title); len(letters) > longestTitle {
		l.Title = string(letters[:longestTitle]) + "…"
	}
	return l
}

// Lines returns up to limit of the entries that f picks, from before the one
// numbered before, or from the end if that is 0.
func (t *Trail) Lines(ctx context.Context, f Filter, before int64, limit int) (Lines, error) {
	t.mu.Lock()
	page := Lines{Head: t.seq}
	t.mu.Unlock()
	var (
		found []int64
		floor int64
	)
	for _, q := range f.queries(t.db.WithContext(ctx)) {
		var seqs []int64
		if err := q.Where("seq > ? AND seq < ?", floor, cmp.Or(before, math.MaxInt64)).Limit(limit+1).Pluck("seq", &seqs).Error; err != nil {
			return page, err
		}
		found = append(found, seqs...)
		slices.SortFunc(found, func(a, b int64) int { return cmp.Compare(b, a) })
		// Nothing older than a full page's end can get onto it, so the next query stops there.
		if found = slices.Compact(found); len(found) > limit {
			page.More, floor = true, found[limit]
		}
	}
	var err error
	page.Lines, err = t.linesAt(ctx, found[:min(len(found), limit)])
	return page, err
}

// linesAt returns the entries with the given numbers, newest first.
func (t *Trail) linesAt(ctx context.Context, seqs []int64) ([]Line, error) {
	var rows []row
	err := t.db.WithContext(ctx).Where("seq IN ?", seqs).Order("seq DESC").Find(&rows).Error
	lines := make([]Line, len(rows))
	for i, r := range rows {
		lines[i] = r.line()
	}
	return lines, err
}

// queries together find what f picks, each newest first and along one index.
// A run's goal and result are under every site that the run has an entry on.
func (f Filter) queries(conn *gorm.DB) []*gorm.DB {
	own := f.scan(conn)
	if f.Site == "" {
		return []*gorm.DB{own}
	}
	var ends []*gorm.DB
	for _, kind := range []string{KindRun, KindResult} {
		if f.Kind == "" || f.Kind == kind {
			ends = append(ends, Filter{Run: f.Run, Kind: kind}.scan(conn).Where(runOnSite, f.Site))
		}
	}
	if f.Kind == KindRun || f.Kind == KindResult {
		return ends
	}
	return append([]*gorm.DB{own}, ends...)
}

// scan finds the entries that match f themselves. It names its index, as SQLite
// has no figures here to tell that a run has few entries and a kind has many.
func (f Filter) scan(conn *gorm.DB) *gorm.DB {
	index := ""
	for _, by := range []struct{ value, column, index string }{
		{f.Run, "run_id", "trail_run"}, {f.Site, siteSQL, "trail_site"}, {f.Kind, "kind", "trail_kind"},
	} {
		if by.value != "" {
			conn, index = conn.Where(by.column+" = ?", by.value), cmp.Or(index, "INDEXED BY "+by.index)
		}
	}
	return conn.Table("trail " + index).Order("seq DESC")
}

// ErasedSince returns the runs that were erased after the entry numbered seq.
func (t *Trail) ErasedSince(ctx context.Context, seq int64) ([]string, error) {
	runs := []string{}
	err := Filter{Kind: kindErase}.scan(t.db.WithContext(ctx)).Where("seq > ?", seq).Pluck("run_id", &runs).Error
	return runs, err
}
