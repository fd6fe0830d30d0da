package pulse

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

func TestABeatWakesEveryWatcherAndIsNeverMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Pulse
		woken := make(chan error, 3)
		watch := func() { woken <- p.Wait(t.Context(), 0) }
		go watch()
		go watch()
		if synctest.Wait(); len(woken) > 0 {
			t.Fatal("a watcher woke with no beat")
		}
		p.Beat()
		watch()
		if err := errors.Join(<-woken, <-woken, <-woken); err != nil {
			t.Error(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := p.Wait(ctx, p.Count()); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}
