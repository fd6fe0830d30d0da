package arm

import (
	"context"

	"errand/backend/api"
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

func (d debuggerInput) mouse(ctx context.Context, t *Tab, moves []move) error {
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

func (debuggerInput) dialog(ctx context.Context, t *Tab) (*Dialog, error) {
	s, err := t.State(ctx)
	return s.Dialog, err
}

func (debuggerInput) answer(ctx context.Context, t *Tab, accept bool, text string) error {
	p := params{"accept": accept}
	if text != "" {
		p["promptText"] = text
	}
	return t.call(ctx, "tab.debug", params{"duringDialog": true, "commands": []command{{"Page.handleJavaScriptDialog", p}}}, nil)
}

// unlessDialog only adds the dialog's words: the extension itself cuts work short.
func (d debuggerInput) unlessDialog(ctx context.Context, t *Tab, work func(context.Context) error) error {
	err := work(ctx)
	if api.HasCode(err, api.DialogOpen) {
		open, _ := d.dialog(ctx, t)
		return errDialog(open)
	}
	return err
}
