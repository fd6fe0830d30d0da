package arm

import (
	"context"
	"errors"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
)

// input is a browser's channel for trusted input and for its dialogs.
type input interface {
	// mouse returns errNoChannel if it cannot reach the tab.
	mouse(ctx context.Context, t *Tab, moves []move) error
	// dialog returns the dialog that is open in the tab, or nil.
	dialog(ctx context.Context, t *Tab) (*Dialog, error)
	answer(ctx context.Context, t *Tab, accept bool, text string) error
	// unlessDialog runs work, but fails with api.DialogOpen if a dialog holds it up.
	unlessDialog(ctx context.Context, t *Tab, work func(context.Context) error) error
}

var errNoChannel = errors.New("there is no channel for trusted input")

// point is a place in the top frame's viewport, in CSS pixels.
type point struct {
	X int `json:"x"`
	Y int `json:"y"`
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
func (t *Tab) Dialog(ctx context.Context) (*Dialog, error) { return t.arm.input.dialog(ctx, t) }

// Answer accepts or dismisses the open dialog, and waits for what follows.
func (t *Tab) Answer(ctx context.Context, accept bool, text string) (State, error) {
	if err := t.call(ctx, "tab.begin", nil, nil); err != nil {
		return State{}, err
	}
	if err := t.arm.input.answer(ctx, t, accept, text); err != nil {
		return State{}, err
	}
	return t.settle(ctx, &page.Frame{}, false)
}

// aimLimit is how long a control may take to come to rest or to be uncovered,
// as it does when a menu fades.
const aimLimit = 1200 * time.Millisecond

// aim scrolls the control clear and returns its point, or nil if it has no area.
func (t *Tab) aim(ctx context.Context, c *page.Control, guarded bool) (*point, error) {
	for began := time.Now(); ; {
		var at struct {
			Point  *point `json:"point"`
			Moving bool   `json:"moving"`
		}
		err := t.in(ctx, c.Frame, "aim", params{"id": c.Element, "guarded": guarded}, &at)
		for f := c.Frame; err == nil && at.Point != nil && f.Parent != nil; f = f.Parent {
			err = t.in(ctx, f.Parent, "throughFrame", params{"id": f.Element, "point": at.Point}, at.Point)
		}
		if (!at.Moving && !api.HasCode(err, api.Covered)) || time.Since(began) > aimLimit {
			return at.Point, err
		}
		if err := pause(ctx, quiet); err != nil {
			return nil, err
		}
	}
}

// Click clicks a control, with trusted input where there is a channel for it.
// It is for use inside Step.
func (t *Tab) Click(ctx context.Context, c *page.Control) error {
	at, err := t.aim(ctx, c, true)
	if err != nil {
		return err
	}
	if at != nil {
		if err := t.arm.input.mouse(ctx, t, []move{{point: *at, down: true, up: true}}); err != nil && !errors.Is(err, errNoChannel) {
			return interrupted(err)
		}
		var state string
		err := t.in(ctx, c.Frame, "landed", nil, &state)
		if state == "landed" || api.HasCode(err, api.Stale) {
			return nil
		}
		if err != nil {
			return interrupted(err)
		}
		// The page script kept the click from going anywhere else, so this is no second one.
	}
	return interrupted(t.in(ctx, c.Frame, "click", params{"id": c.Element}, nil))
}

// Entry is a value for one field, and the primitive that puts it there.
type Entry struct {
	Element int `json:"id"`
	// Op is "type", "search" (type, and stay in the field), "set", "choose" or "check".
	Op    string `json:"op"`
	Value string `json:"value"`
	// Options are the values of the options to choose.
	Options []string `json:"options,omitempty"`
}

// Enter fills in fields of one frame, in order, and returns how many it
// reached before one had left the page. It is for use inside Step.
func (t *Tab) Enter(ctx context.Context, f *page.Frame, entries []Entry) (int, error) {
	var result struct{ Done int }
	if err := t.in(ctx, f, "fill", params{"entries": entries}, &result); err != nil {
		return len(entries), interrupted(err)
	}
	return result.Done, nil
}

// Holds reports whether a field holds exactly text, without reading it out of the page.
func (t *Tab) Holds(ctx context.Context, c *page.Control, text string) (bool, error) {
	var holds bool
	err := t.in(ctx, c.Frame, "holds", params{"id": c.Element, "value": text}, &holds)
	return holds, err
}

// Submission is what pressing a button would send. Action is empty if it is in no form.
type Submission struct {
	Action  string `json:"action"`
	Method  string `json:"method"`
	Entries []struct {
		Element int    `json:"id"`
		Name    string `json:"name"`
		Value   string `json:"value"`
		Secret  bool   `json:"secret"`
	} `json:"entries"`
	// Invalid are the fields for which the browser would refuse to send the form.
	Invalid []struct {
		Element int    `json:"id"`
		Name    string `json:"name"`
		Message string `json:"message"`
	} `json:"invalid"`
	// Secrets holds the text of the password fields asked for, by element.
	Secrets map[int]string `json:"secrets"`
}

// Sends returns what pressing a button would send.
func (t *Tab) Sends(ctx context.Context, button *page.Control, secrets []int) (Submission, error) {
	var s Submission
	err := t.in(ctx, button.Frame, "sends", params{"id": button.Element, "secrets": append([]int{}, secrets...)}, &s)
	return s, err
}
