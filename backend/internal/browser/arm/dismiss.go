package arm

import (
	"context"
	"time"
)

const (
	// A page may open one dialog after another. mostDismissed of them are dismissed, within dismissLimit.
	mostDismissed = 3
	dismissLimit  = 5 * time.Second
)

// AtDialog reports whether the tab showed a dialog when it was last asked.
func (t *Tab) AtDialog() bool { return t.atDialog }

// Dismiss closes the dialog at which a run ends. It freezes its page, and in Chromium no
// later run could answer it. No card can be raised any more, so what the page then writes is blocked.
func (t *Tab) Dismiss(ctx context.Context) {
	if !t.atDialog {
		return
	}
	t.arm.mu.Lock()
	delete(t.arm.guards, t.ID)
	t.arm.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, dismissLimit)
	defer cancel()
	for range mostDismissed {
		if t.arm.input.answer(ctx, t, false, "") != nil { // the user may have answered it
			return
		}
		if s, _ := t.Settle(ctx); s.Dialog == nil {
			return
		}
	}
}
