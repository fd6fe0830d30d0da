package localapi

import (
	"io"
	"net/http"
	"sync/atomic"

	"errand/backend/api"
	"errand/backend/internal/system/pulse"
)

// seat is the place of a data folder's one window. The window holds a request
// open, and gets a line on it each time that another is turned away.
type seat struct {
	taken  atomic.Bool
	knocks pulse.Pulse
}

func (s *seat) take(w http.ResponseWriter, r *http.Request) {
	seen := s.knocks.Count()
	if !s.taken.CompareAndSwap(false, true) {
		s.knocks.Beat()
		writeError(w, api.Errorf(api.Busy, "Errand's window is open already."))
		return
	}
	defer s.taken.Store(false)
	for stream := http.NewResponseController(w); stream.Flush() == nil && s.knocks.Wait(r.Context(), seen) == nil; {
		seen = s.knocks.Count()
		_, _ = io.WriteString(w, "raise\n") // the flush fails too
	}
}
