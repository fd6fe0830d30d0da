// Package pulse tells any number of watchers that something changed. It
// carries no data, so nothing can be dropped: watchers read the store.
package pulse

import (
	"context"
	"sync"
)

// Pulse counts changes. The zero value is ready for use.
type Pulse struct {
	mu    sync.Mutex
	count int64
	next  chan struct{}
}

// Beat records a change and wakes every watcher.
func (p *Pulse) Beat() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.count++
	if p.next != nil {
		close(p.next)
		p.next = nil
	}
}

// Count returns the number of changes so far. Read it before the store, so
// that a change in between ends the next Wait.
func (p *Pulse) Count() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.count
}

// Wait blocks while the count equals seen, or until ctx ends.
func (p *Pulse) Wait(ctx context.Context, seen int64) error {
	p.mu.Lock()
	if p.count != seen {
		p.mu.Unlock()
		return nil
	}
	if p.next == nil {
		p.next = make(chan struct{})
	}
	next := p.next
	p.mu.Unlock()
	select {
	case <-next:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
