package localapi

import (
	"context"
	"net/http"
	"sync"

	"errand/backend/api"
	"errand/backend/internal/system/pulse"
)

// Presence counts clients. Each holds one request open for as long as it
// lives, so one that is killed is counted out too.
type Presence struct {
	changes *pulse.Pulse

	mu      sync.Mutex
	clients int
	closed  bool
}

func (p *Presence) hold(w http.ResponseWriter, r *http.Request) {
	if !p.add(1) {
		writeError(w, api.Errorf(api.Busy, "Errand is closing."))
		return
	}
	defer p.changes.Beat()
	defer p.add(-1)
	if http.NewResponseController(w).Flush() == nil {
		<-r.Context().Done()
	}
}

func (p *Presence) add(n int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return false
	}
	p.clients += n
	return true
}

// WaitUnused blocks until there is no client and idle reports true, and from
// then on turns clients away.
func (p *Presence) WaitUnused(ctx context.Context, idle func() bool) error {
	for {
		seen := p.changes.Count()
		p.mu.Lock()
		p.closed = p.clients == 0 && idle()
		closed := p.closed
		p.mu.Unlock()
		if closed {
			return nil
		}
		if err := p.changes.Wait(ctx, seen); err != nil {
			return err
		}
	}
}
