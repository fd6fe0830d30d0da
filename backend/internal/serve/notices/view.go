package notices

import (
	"context"
	"maps"
	"time"
)

const (
	// holdLimit ends a held report before anything between here and the page would.
	holdLimit = 25 * time.Second
	// renewal is how long the page then has to send the next.
	renewal = 3 * time.Second
)

// Sight is a page's report of whether the user has it in view.
type Sight struct {
	// Page tells the window and the tabs of `serve --ui` apart.
	Page string `json:"page" maxLength:"40"`
	// Turn rises with each report, as they may overtake one another.
	Turn   int64 `json:"turn"`
	InView bool  `json:"inView"`
}

// sighting is a page's latest report.
type sighting struct {
	turn int64
	// until is when the page left the view, or will count as gone.
	until time.Time
	// replaced is closed by its next report.
	replaced chan struct{}
}

// Look takes a page's report. One of a page in view is held open for a while,
// and counts only so long: a page that is closed or killed is out of view at
// once, and one that hangs is within half a minute.
func (n *Notifier) Look(ctx context.Context, sight Sight) {
	seen := n.sighted(sight)
	if seen == nil || !sight.InView {
		return
	}
	select {
	case <-seen.replaced:
	case <-time.After(holdLimit):
	case <-ctx.Done():
		n.mu.Lock()
		defer n.mu.Unlock()
		seen.until = time.Now()
		n.stir()
	}
}

// sighted returns nil for a report that a later one has overtaken.
func (n *Notifier) sighted(sight Sight) *sighting {
	n.mu.Lock()
	defer n.mu.Unlock()
	now := time.Now()
	seen := &sighting{turn: sight.Turn, until: now, replaced: make(chan struct{})}
	if before := n.pages[sight.Page]; before != nil {
		if before.turn >= sight.Turn {
			return nil
		}
		close(before.replaced)
	}
	if sight.InView {
		seen.until = now.Add(holdLimit + renewal)
		n.agenda.looked()
	}
	maps.DeleteFunc(n.pages, func(_ string, old *sighting) bool { return now.Sub(old.until) > time.Minute })
	n.pages[sight.Page] = seen
	n.stir()
	return seen
}

// inViewUntil returns when the last page left the view, or will count as gone. n.mu is held.
func (n *Notifier) inViewUntil() (until time.Time) {
	for _, seen := range n.pages {
		until = later(until, seen.until)
	}
	return until
}
