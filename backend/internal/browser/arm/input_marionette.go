package arm

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/marionette"
)

// marionetteInput goes through Firefox's Marionette. With no session, there is no channel.
type marionetteInput struct {
	session *marionette.Session

	mu sync.Mutex // the session has one current tab
	// handles are Marionette's names for tabs, and current is the one that it is on.
	handles map[int]string
	current string
}

// Trust gives a Firefox's arm another session for trusted input, or with nil, none.
func (a *Arm) Trust(session *marionette.Session) {
	if m, ok := a.input.(*marionetteInput); ok {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.session, m.handles, m.current = session, map[int]string{}, ""
	}
}

// on runs a command in a tab.
func (m *marionetteInput) on(ctx context.Context, t *Tab, command string, p params, result any) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.session == nil {
		return errNoChannel
	}
	if m.handles[t.ID] == "" {
		if err := m.find(ctx, t); err != nil {
			return err
		}
	}
	err := m.enter(ctx, m.handles[t.ID])
	if err == nil {
		err = m.session.Call(ctx, command, p, result)
	}
	switch {
	case marionette.Is(err, "unexpected alert open"):
		return errDialog(nil)
	case marionette.Is(err, "no such window"), marionette.Is(err, "no such frame"):
		m.current = ""
		return caused{api.Errorf(api.Stale, "The page changed just then. Take a snapshot."), errPageLeft}
	case errors.Is(err, context.DeadlineExceeded):
		return errHung()
	}
	return err
}

func (m *marionetteInput) enter(ctx context.Context, handle string) error {
	if m.current == handle {
		return nil
	}
	m.current = ""
	err := m.session.Call(ctx, "WebDriver:SwitchToWindow", params{"handle": handle, "focus": false}, nil)
	if err == nil {
		m.current = handle
	}
	return err
}

// find learns Marionette's name for a tab. Where only one name is not yet
// known, it is that one; else the page script marks the tab's document.
func (m *marionetteInput) find(ctx context.Context, t *Tab) error {
	var handles []string
	if err := m.session.Call(ctx, "WebDriver:GetWindowHandles", nil, &handles); err != nil {
		return errNoChannel
	}
	for id, known := range m.handles {
		if i := slices.Index(handles, known); i >= 0 {
			handles = slices.Delete(handles, i, i+1)
		} else {
			delete(m.handles, id)
		}
	}
	if len(handles) == 1 {
		m.handles[t.ID] = handles[0]
		return nil
	}
	setMark := func(mark string) error {
		return t.callWithin(ctx, frameLimit, "page.call", params{"frameId": 0, "op": "mark", "args": params{"mark": mark}}, nil)
	}
	mark := rand.Text()
	if setMark(mark) != nil {
		return errNoChannel
	}
	defer setMark("") //nolint:errcheck // a mark that stays does no harm
	for _, handle := range slices.Backward(handles) {
		var found struct{ Value string }
		look, cancel := context.WithTimeout(ctx, frameLimit)
		err := m.enter(look, handle)
		if err == nil {
			err = m.session.Call(look, "WebDriver:ExecuteScript", params{"script": "return document.documentElement.dataset.errand", "sandbox": "errand"}, &found)
		}
		cancel()
		if err == nil && found.Value == mark {
			m.handles[t.ID] = handle
			return nil
		}
	}
	return errNoChannel
}

func (m *marionetteInput) perform(ctx context.Context, t *Tab, source params) error {
	err := m.on(ctx, t, "WebDriver:PerformActions", params{"actions": []params{source}}, nil)
	if marionette.Is(err, "move target out of bounds") {
		return errNoChannel
	}
	return err
}

func (m *marionetteInput) mouse(ctx context.Context, t *Tab, moves []move) error {
	var actions []params
	for _, mv := range moves {
		actions = append(actions, params{"type": "pointerMove", "x": mv.X, "y": mv.Y, "duration": 0})
		if mv.down {
			actions = append(actions, params{"type": "pointerDown", "button": 0})
		}
		if mv.up {
			actions = append(actions, params{"type": "pointerUp", "button": 0})
		}
	}
	return m.perform(ctx, t, params{"type": "pointer", "id": "mouse", "parameters": params{"pointerType": "mouse"}, "actions": actions})
}

func (m *marionetteInput) dialog(ctx context.Context, t *Tab) (*Dialog, error) {
	var text struct{ Value string }
	err := m.on(ctx, t, "WebDriver:GetAlertText", nil, &text)
	if err != nil {
		return nil, ctx.Err() // "no such alert", or no way to tell
	}
	return &Dialog{Message: text.Value}, nil
}

func (m *marionetteInput) answer(ctx context.Context, t *Tab, accept bool, text string) error {
	if !accept {
		return m.on(ctx, t, "WebDriver:DismissAlert", nil, nil)
	}
	if text != "" {
		// Only a prompt takes text, and Chromium ignores it for the others too.
		if err := m.on(ctx, t, "WebDriver:SendAlertText", params{"text": text}, nil); err != nil && !marionette.Is(err, "element not interactable") {
			return err
		}
	}
	return m.on(ctx, t, "WebDriver:AcceptAlert", nil, nil)
}

// unlessDialog looks for a dialog while work takes its time. The extension cannot see one in Firefox.
func (m *marionetteInput) unlessDialog(ctx context.Context, t *Tab, work func(context.Context) error) error {
	working, cancel := context.WithCancelCause(ctx)
	looked := make(chan struct{})
	go func() {
		defer close(looked)
		for pause(working, 150*time.Millisecond) == nil {
			if open, _ := m.dialog(working, t); open != nil {
				cancel(errDialog(open))
			}
		}
	}()
	err := work(working)
	cancel(nil)
	<-looked
	if cause := context.Cause(working); err != nil && api.HasCode(cause, api.DialogOpen) {
		return cause
	}
	return err
}

func (m *marionetteInput) keys(ctx context.Context, t *Tab, chords []Chord) error {
	var actions []params
	for _, c := range chords {
		down := append(c.modifierGlyphs(), c.glyph)
		for _, glyph := range down {
			actions = append(actions, params{"type": "keyDown", "value": glyph})
		}
		for _, glyph := range slices.Backward(down) {
			actions = append(actions, params{"type": "keyUp", "value": glyph})
		}
	}
	return m.perform(ctx, t, params{"type": "key", "id": "keyboard", "actions": actions})
}

func (m *marionetteInput) evaluate(ctx context.Context, t *Tab, code string) (json.RawMessage, error) {
	var reply struct{ Value json.RawMessage }
	// Marionette runs a function's body, which has no value of its own. So code is
	// tried as an expression, and else, if the page's CSP allows, given to eval.
	err := m.on(ctx, t, "WebDriver:ExecuteScript", params{"script": "return (" + strings.TrimRight(code, "; \n") + "\n)"}, &reply)
	if thrown, ok := errors.AsType[*marionette.Error](err); ok && strings.HasPrefix(thrown.Message, "SyntaxError") && !strings.Contains(thrown.Message, "JSON") {
		err = m.on(ctx, t, "WebDriver:ExecuteScript", params{"script": "return eval(arguments[0])", "args": []string{code}}, &reply)
	}
	if thrown, ok := errors.AsType[*marionette.Error](err); ok {
		return nil, errScript(thrown.Message)
	}
	return reply.Value, err
}

func (*marionetteInput) picture(ctx context.Context, t *Tab, part *extent) ([]byte, error) {
	p := params{}
	if part != nil {
		p["rect"] = params{"x": 0, "y": 0, "width": part.Width, "height": part.Height}
	}
	var png []byte
	err := t.call(ctx, "tab.capture", p, &png)
	return png, err
}

// halt does nothing: Firefox has no way to stop a script from outside, and the next navigation ends a load.
func (*marionetteInput) halt(context.Context, *Tab, bool) {}

// activate runs in the browser's own window. A tab in front stays active either way.
const activate = `const [id, on] = arguments;
const { ExtensionParent } = ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
const tab = ExtensionParent.apiManager.global.tabTracker.getTab(id);
tab.linkedBrowser.docShellIsActive = on || tab.selected;`

// keepDrawing needs a Firefox that was started with system access. In any
// other it fails, and a tab behind another draws about once a second.
func (m *marionetteInput) keepDrawing(ctx context.Context, t *Tab, on bool) {
	if m.session == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), frameLimit)
	defer cancel()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.session.Call(ctx, "Marionette:SetContext", params{"value": "chrome"}, nil) == nil {
		_ = m.session.Call(ctx, "WebDriver:ExecuteScript", params{"script": activate, "args": []any{t.ID, on}}, nil)
	}
	back, cancel := context.WithTimeout(context.WithoutCancel(ctx), frameLimit)
	defer cancel()
	_ = m.session.Call(back, "Marionette:SetContext", params{"value": "content"}, nil)
}
