package arm

import (
	"context"
	"encoding/json"
	"errors"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
)

// input is a browser's channel for trusted input and for its dialogs.
type input interface {
	// mouse, keys and evaluate return errNoChannel if they cannot reach the tab.
	mouse(ctx context.Context, t *Tab, f *page.Frame, moves []move) error
	keys(ctx context.Context, t *Tab, f *page.Frame, chords []Chord) error
	// evaluate returns the JSON of an expression's value in the page.
	evaluate(ctx context.Context, t *Tab, code string) (json.RawMessage, error)
	// picture returns a PNG of the viewport or, if it is not nil, of a part of the page.
	picture(ctx context.Context, t *Tab, part *extent) ([]byte, error)
	// keepDrawing makes a tab draw though it is behind another, or lets it stop.
	keepDrawing(ctx context.Context, t *Tab, on bool)
	// raise brings forward a tab's window, where the extension cannot.
	raise(ctx context.Context, t *Tab)
	// halt stops, as far as it can, a script that does not end, or else a load.
	halt(ctx context.Context, t *Tab, script bool)
	// unseenDialog returns an open dialog that the extension cannot see, or nil.
	unseenDialog(ctx context.Context, t *Tab) *Dialog
	answer(ctx context.Context, t *Tab, accept bool, text string) error
	// unlessDialog runs work, but fails with api.DialogOpen if a dialog holds it up.
	unlessDialog(ctx context.Context, t *Tab, work func(context.Context) error) error
}

var errNoChannel = errors.New("there is no channel for trusted input")

// point is a place in the top frame's viewport, in CSS pixels.
type point struct {
	X int `json:"x"`
	Y int `json:"y"`
	// left and top are where the frame that it was found in begins.
	left, top int
}

func (p point) plus(x, y int) point {
	p.X, p.Y = p.X+x, p.Y+y
	return p
}

// move takes the mouse to a point, and there may press or release its button.
type move struct {
	point
	down, up bool
}

// Dialog is an alert, a confirm or a prompt that a page has opened.
type Dialog struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

func errDialog(d *Dialog) error {
	says := ""
	if d != nil {
		says = " that says " + page.Quote(page.Clip(d.Message, 300))
	}
	return api.Errorf(api.DialogOpen, "The page shows a dialog%s. Answer it with the dialog tool.", says)
}

// Dialog returns the dialog that is open in the tab, or nil.
func (t *Tab) Dialog(ctx context.Context) (*Dialog, error) {
	s, err := t.State(ctx)
	return s.Dialog, err
}

// Answer accepts or dismisses the open dialog, and waits for what follows.
func (t *Tab) Answer(ctx context.Context, accept bool, text string) (State, error) {
	if err := t.begin(ctx, nil); err != nil {
		return State{}, err
	}
	if err := t.arm.input.answer(ctx, t, accept, text); err != nil {
		return State{}, err
	}
	return t.settle(ctx, &page.Frame{}, false)
}
