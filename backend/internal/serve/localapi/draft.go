package localapi

import (
	"context"
	"sync/atomic"
)

// Draft is a goal that the user has begun to write.
type Draft struct {
	Text string `json:"text" maxLength:"100000"`
}

// draftRoutes keep the goal box's text while the window is closed. It may hold
// a password, so it stays in memory, and ends with the backend.
func (s *Server) draftRoutes() {
	var draft atomic.Pointer[Draft]
	draft.Store(&Draft{})
	route(s, "GET /ui/draft", "Read the half-written goal", func(context.Context, *nothing) (Draft, error) {
		return *draft.Load(), nil
	})
	command(s, "PUT /ui/draft", "Keep the half-written goal, in memory", func(_ context.Context, in *withBody[Draft]) error {
		draft.Store(&in.Body)
		return nil
	})
}
