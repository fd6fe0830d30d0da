package localapi

import (
	"context"
	"io"
	"net/http"
	"sync"

	"errand/backend/api"
	"errand/backend/internal/system/pulse"
)

// seat is the place of a data folder's one window, or of its one tray. The face
// holds a request open, and gets a line on it each time that it is called for:
// the place to show, which may be empty.
type seat struct {
	calls pulse.Pulse

	mu    sync.Mutex
	taken bool
	place string
}

// Showing names a place in the window, such as "chat/run/ID". With none, the window stays where it is.
type Showing struct {
	Place string `json:"place,omitempty" maxLength:"200" pattern:"^[A-Za-z0-9_/-]*$"`
}

func (s *Server) seatRoutes() {
	command(s, "POST /ui/show", "Raise the window at a place, or have the tray open it", func(_ context.Context, in *withBody[Showing]) error {
		if !s.Show(in.Body.Place) {
			return api.Errorf(api.NotFound, "Errand has no window or tray open. Start `errand` first.")
		}
		return nil
	})
}

// Show raises the window at a place, or has the tray open it there. It reports whether either is running.
func (s *Server) Show(place string) bool { return s.window.call(place) || s.tray.call(place) }

// WindowOpen reports whether the native window exists. Changes beats when that changes.
func (s *Server) WindowOpen() bool { return s.window.isTaken() }

// hold returns the route on which a face keeps its seat.
func (s *Server) hold(seat *seat, refusal string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		seen := seat.calls.Count()
		if !seat.set(true) {
			writeError(w, api.Errorf(api.Busy, "%s", refusal))
			return
		}
		s.Changes.Beat()
		defer s.Changes.Beat()
		defer seat.set(false)
		for stream := http.NewResponseController(w); stream.Flush() == nil && seat.calls.Wait(r.Context(), seen) == nil; {
			var place string
			seen, place = seat.latest()
			_, _ = io.WriteString(w, place+"\n") // the flush fails too
		}
	}
}

// set reports whether it changed anything.
func (s *seat) set(taken bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := s.taken != taken
	s.taken = taken
	return changed
}

func (s *seat) isTaken() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.taken
}

func (s *seat) call(place string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken {
		s.place = place
		s.calls.Beat()
	}
	return s.taken
}

func (s *seat) latest() (int64, string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls.Count(), s.place
}
