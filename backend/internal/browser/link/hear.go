package link

import (
	"context"
	"encoding/json"
	"time"

	"errand/backend/api"
)

// answerLimit bounds the work on one request of the arm's.
const answerLimit = 30 * time.Second

var errUnknown = api.Errorf(api.NotFound, "This Errand does not know how to do that. Update Errand.")

// On sets the one function that hears an event of the arm's. It has run before
// any later message is read, so it must not wait for the link.
func On[P any](l *Link, event string, hear func(P)) {
	l.hear(event, func(m message) {
		var params P
		if json.Unmarshal(m.Params, &params) == nil {
			hear(params)
		}
	})
}

// Serve sets the one function that does what the arm asks for by a name. It may call the arm.
func Serve[P any](l *Link, name string, serve func(context.Context, P) error) {
	l.hear(name, func(m message) {
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
			defer cancel()
			var params P
			err := json.Unmarshal(m.Params, &params)
			if err == nil {
				err = serve(ctx, params)
			}
			l.answer(m, err)
		}()
	})
}

func (l *Link) hear(name string, hearer func(message)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hearers[name] = hearer
}

func (l *Link) answer(to message, err error) {
	l.post(map[string]any{"answer": to.Ask, "error": api.AsError(err)})
}
