package arm

import (
	"context"
	"slices"
	"time"
)

// mostLeft is how many tabs with the results of ended runs stay open.
const mostLeft = 5

// leftover is a tab that a run opened and left.
type leftover struct {
	id int
	at time.Time
}

// Leave is Release for a tab that a run opened, and whose page is its result. So
// that they do not pile up, the oldest is closed, unless the user has been to it since.
func (t *Tab) Leave(ctx context.Context) {
	t.Release(ctx)
	a := t.arm
	a.mu.Lock()
	a.left = append(a.left, leftover{t.ID, time.Now()})
	oldest, over := a.left[0], len(a.left) > mostLeft
	if over {
		a.left = a.left[1:]
	}
	a.mu.Unlock()
	if !over {
		return
	}
	tabs, _ := a.allTabs(ctx) // a tab that cannot be judged stays
	untouched := func(info TabInfo) bool {
		return info.ID == oldest.id && !info.Active && info.UsedAt <= float64(oldest.at.UnixMilli())
	}
	if slices.ContainsFunc(tabs, untouched) {
		_ = a.call(ctx, frameLimit, "tabs.close", params{"tabId": oldest.id}, nil) // it may have just closed
	}
}
