package arm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
)

// debuggerInput goes through Chromium's debugger, which the extension attaches to a held tab.
type debuggerInput struct{}

type command struct {
	Method string `json:"method"`
	Params params `json:"params,omitempty"`
}

func (debuggerInput) send(ctx context.Context, t *Tab, commands []command, result any) error {
	if s, err := t.State(ctx); err != nil {
		return err
	} else if !s.Attached {
		return errNoChannel
	}
	return t.call(ctx, "tab.debug", params{"commands": commands}, result)
}

func (d debuggerInput) mouse(ctx context.Context, t *Tab, _ *page.Frame, moves []move) error {
	var commands []command
	buttons := 0
	event := func(kind string, at point, clicks int) {
		button := "none"
		if clicks > 0 || buttons > 0 {
			button = "left"
		}
		commands = append(commands, command{"Input.dispatchMouseEvent", params{
			"type": kind, "x": at.X, "y": at.Y, "button": button, "buttons": buttons, "clickCount": clicks,
		}})
	}
	for _, m := range moves {
		event("mouseMoved", m.point, 0)
		if m.down {
			buttons = 1
			event("mousePressed", m.point, 1)
		}
		if m.up {
			buttons = 0
			event("mouseReleased", m.point, 1)
		}
	}
	return d.send(ctx, t, commands, nil)
}

func (debuggerInput) unseenDialog(context.Context, *Tab) *Dialog { return nil }

func (debuggerInput) answer(ctx context.Context, t *Tab, accept bool, text string) error {
	p := params{"accept": accept}
	if text != "" {
		p["promptText"] = text
	}
	return t.call(ctx, "tab.debug", params{"duringDialog": true, "commands": []command{{"Page.handleJavaScriptDialog", p}}}, nil)
}

// unlessDialog only adds the dialog's words: the extension itself cuts work short.
func (debuggerInput) unlessDialog(ctx context.Context, t *Tab, work func(context.Context) error) error {
	err := work(ctx)
	if api.HasCode(err, api.DialogOpen) {
		open, _ := t.Dialog(ctx)
		return errDialog(open)
	}
	return err
}

func (d debuggerInput) keys(ctx context.Context, t *Tab, _ *page.Frame, chords []Chord) error {
	var commands []command
	for _, c := range chords {
		p := params{"type": "keyDown", "key": c.key, "code": c.code, "windowsVirtualKeyCode": c.number, "modifiers": c.held}
		up := maps.Clone(p)
		up["type"] = "keyUp"
		if p["text"] = c.text(); c.text() == "" {
			p["type"] = "rawKeyDown"
		}
		commands = append(commands, command{"Input.dispatchKeyEvent", p}, command{"Input.dispatchKeyEvent", up})
	}
	return d.send(ctx, t, commands, nil)
}

func (d debuggerInput) evaluate(ctx context.Context, t *Tab, code string) (json.RawMessage, error) {
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct {
			Text      string
			Exception struct{ Description string }
		}
	}
	p := params{"expression": code, "returnByValue": true, "awaitPromise": true, "timeout": (callLimit - time.Second).Milliseconds()}
	if err := d.send(ctx, t, []command{{"Runtime.evaluate", p}}, &reply); err != nil {
		if api.HasCode(err, api.Internal) { // a value that cannot be copied, or a script that was cut off
			err = errScript(api.AsError(err).Message)
		}
		return nil, err
	}
	if thrown := reply.ExceptionDetails; thrown != nil {
		return nil, errScript(cmp.Or(thrown.Exception.Description, thrown.Text))
	}
	return reply.Result.Value, nil
}

func (d debuggerInput) picture(ctx context.Context, t *Tab, part *extent) ([]byte, error) {
	p := params{"format": "png"}
	if part != nil {
		p["captureBeyondViewport"], p["clip"] = true, params{"x": 0, "y": 0, "width": part.Width, "height": part.Height, "scale": 1}
	}
	var reply struct{ Data []byte }
	err := d.send(ctx, t, []command{{"Page.captureScreenshot", p}}, &reply)
	if errors.Is(err, errNoChannel) {
		s, _ := t.State(ctx)
		return nil, api.Errorf(api.Disabled, "A screenshot needs the browser's debugger, which cannot attach (%s). Use snapshot.", s.DebuggerProblem)
	}
	return reply.Data, err
}

// halt leaves a script alone: Chromium lets no extension stop one.
func (debuggerInput) halt(ctx context.Context, t *Tab, script bool) {
	if !script {
		_ = t.callWithin(ctx, time.Second, "tab.debug", params{"commands": []command{{Method: "Page.stopLoading"}}}, nil) // the caller reports the timeout either way
	}
}

func (debuggerInput) raise(context.Context, *Tab) {}

// keepDrawing does nothing: the extension sees to it while the debugger is attached.
func (debuggerInput) keepDrawing(context.Context, *Tab, bool) {}
