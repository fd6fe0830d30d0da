// Package traffic describes the requests that a page tries to make, and is the
// seam between the arm, which holds them, and whoever rules on them. It holds no policy.
package traffic

import (
	"context"
	"time"
)

// Kind says what a Request is for.
type Kind string

// The kinds of Request.
const (
	// Page loads a tab, and Frame a frame, perhaps by sending a form.
	Page  Kind = "page"
	Frame Kind = "frame"
	// Script is a fetch or an XMLHttpRequest.
	Script Kind = "script"
	Beacon Kind = "beacon"
	// Other loads an image, a script, a style and the like.
	Other Kind = "other"
)

// Request is a request that has not left the browser. The extension's
// waiting.ts holds the other half of this type.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Kind   Kind   `json:"kind"`
	// From is the address or origin of the document that made it, where the browser tells.
	From       string `json:"from"`
	Redirected bool   `json:"redirected"`
	// Aside is set if it came from the address bar, or from a worker that tabs share.
	Aside bool `json:"aside"`
	// Body is in pieces. Unread is set if there is more: a file, a stream, or what lies past 2 MiB.
	Body   [][]byte `json:"body"`
	Unread bool     `json:"unread"`
	// Headers holds their values, but for cookies. Firefox tells them only after a
	// request has passed, and then shows it again as HeadersOnly.
	Headers     string `json:"headers"`
	HeadersOnly bool   `json:"headersOnly"`
}

// Ruling is what becomes of a Request.
type Ruling string

// The rulings. Hold is followed by one of the others.
const (
	Pass  Ruling = "pass"
	Block Ruling = "block"
	Hold  Ruling = "hold"
)

// Rule gives a Ruling on one Request, and does not block. After a Pass, the channel
// tells whether the request left: its page may have given up on it meanwhile.
type Rule func(Ruling) (left <-chan bool)

// Guard rules on the requests of one run's tabs. Screen, Touched and Lost are
// called from the link, and must not block. The run's goroutine calls the rest.
// So a card is raised from the loop that waits for the page, which can restart its
// time limits afterwards, and the link shares nothing of a run but the Guard.
type Guard interface {
	// Screen is shown a request, and calls rule now or later.
	Screen(r Request, rule Rule)
	// Touched is told that a key or a mouse button was pressed in a tab, by whomever.
	Touched(at time.Time)
	// Lost is told that the browser has taken away the means to hold requests.
	Lost()

	// Begin is told that a step is about to act on a page.
	Begin()
	// Wary reports whether it must see every request, and not only those that can write or open a page.
	Wary() bool
	// Serve asks the user about the requests that it holds, and reports whether there were any.
	Serve(ctx context.Context) bool
	// Refused reports whether it has kept a page from loading since Begin.
	Refused() bool
}

type guardKey struct{}

// With returns a context under which every step in a browser is guarded by g.
func With(ctx context.Context, g Guard) context.Context { return context.WithValue(ctx, guardKey{}, g) }

// GuardOf returns the context's Guard, or nil for what the user does by hand.
func GuardOf(ctx context.Context) Guard {
	g, _ := ctx.Value(guardKey{}).(Guard)
	return g
}

// Serve has the context's Guard, if any, ask about what it holds, and reports whether it did.
func Serve(ctx context.Context) bool {
	g := GuardOf(ctx)
	return g != nil && g.Serve(ctx)
}

// Refused reports whether the context's Guard, if any, has kept a page from loading in this step.
func Refused(ctx context.Context) bool {
	g := GuardOf(ctx)
	return g != nil && g.Refused()
}
