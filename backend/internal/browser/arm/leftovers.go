package arm

import (
	"context"
	"slices"
	"time"
)

// mostLeft is how many tabs with the results of ended runs stay open behind others.
const mostLeft = 5

// leftover is a tab that a run opened and left.
type leftover struct {
	// TabInfo is the tab as it was left. It is Active if its page brought it forward, and it has stayed there.
	TabInfo
	at time.Time
}

// Leave is Release for a tab that a run opened, and whose page is its result. So
// that they do not pile up, the oldest is closed, unless the user has been to it since.
func (t *Tab) Leave(ctx context.Context) {
	t.Release(ctx)
	a := t.arm
	tabs, err := a.allTabs(ctx)
	if err != nil { // a tab that cannot be judged stays
		return
	}
	var due int
	a.mu.Lock()
	a.left, due = leave(a.left, tabs, t.ID, time.Now())
	a.mu.Unlock()
	if due != 0 {
		_ = a.call(ctx, frameLimit, "tabs.close", params{"tabId": due}, nil) // it may have just closed
	}
}

// leave adds a tab to the leftovers, and forgets those that are closed or have become the user's. due is one to close, or 0.
func leave(left []leftover, tabs []TabInfo, id int, now time.Time) (kept []leftover, due int) {
	open := map[int]TabInfo{}
	for _, info := range tabs {
		open[info.ID] = info
	}
	for _, l := range left {
		switch info, found := open[l.ID]; {
		case !found:
		case !l.Active:
			if !info.Active && info.UsedAt <= float64(l.at.UnixMilli()) {
				kept = append(kept, l)
			}
		case info.URL != l.URL:
		case info.Active:
			kept = append(kept, l)
		case open[id].Active: // this run's page took its place, and not the user
			kept = append(kept, leftover{info, now})
		}
	}
	if info, found := open[id]; found {
		kept = append(kept, leftover{info, now})
	}
	behind := slices.DeleteFunc(slices.Clone(kept), func(l leftover) bool { return l.Active })
	if len(behind) > mostLeft {
		due = behind[0].ID
	}
	return slices.DeleteFunc(kept, func(l leftover) bool { return l.ID == due }), due
}
