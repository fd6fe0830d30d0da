package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

// target names a control.
type target struct {
	ControlID string `json:"controlId"`
	Label     string `json:"label"`
	Near      string `json:"near"`
	Selector  string `json:"selector"`
}

// locate is find, but goes back to the page for a selector, and for words that
// are on no control: any text can be clicked. It may return a newer reading.
func (t *tab) locate(ctx context.Context, p *page.Page, want target, purpose page.Purpose) (*page.Page, *page.Control, error) {
	if find := finderIn(ctx); find != nil && want.ControlID == "" {
		return t.findBy(ctx, p, find(want.Label, want.Near, purpose))
	}
	c, err := t.find(p, want, purpose)
	bySelector := want.Selector != "" && want.ControlID == ""
	if !bySelector && (purpose == page.ToFill || want.ControlID != "" || !api.HasCode(err, api.NotFound)) {
		return p, c, err
	}
	if !bySelector {
		again, failure := t.withText(ctx, p, want.Label)
		if failure != nil || again == p {
			return p, nil, cmp.Or(failure, err)
		}
		c, err := again.ByLabel(want.Label, want.Near, purpose)
		return again, c, err
	}
	if t.checkSelector != nil {
		if err := t.checkSelector(want.Selector); err != nil {
			return p, nil, err
		}
	}
	for _, frame := range p.Frames {
		pins, err := t.BySelector(ctx, frame, want.Selector)
		if err != nil && (frame == p.Top || ctx.Err() != nil) {
			return p, nil, err
		} else if len(pins.Elements) == 0 {
			continue
		}
		again, err := t.pinned(ctx, p, pins)
		if err != nil {
			return p, nil, err
		}
		if c, err := again.OnlyOf(frame, pins.Elements, want.Selector); c != nil || err != nil {
			return again, c, err
		}
	}
	return p, nil, api.Errorf(api.NotFound, "Nothing visible matches the selector %s. Take a snapshot.", page.Quote(want.Selector))
}

// withText returns a reading in which the elements that show just this text are controls. With none, that is p.
func (t *tab) withText(ctx context.Context, p *page.Page, text string) (*page.Page, error) {
	for _, frame := range p.Frames {
		pins, err := t.ByText(ctx, frame, text)
		if err != nil && (frame == p.Top || ctx.Err() != nil) {
			return p, err
		} else if len(pins.Elements) > 0 {
			return t.pinned(ctx, p, pins)
		}
	}
	return p, nil
}

// pinned reads p's document again, with some more elements taken for controls.
func (t *tab) pinned(ctx context.Context, p *page.Page, pins arm.Pins) (*page.Page, error) {
	again, err := t.ReadWith(ctx, pins)
	if err != nil || again.Top.Doc != p.Top.Doc {
		return p, cmp.Or(err, api.Errorf(api.Stale, "The page changed just then. Take a snapshot."))
	}
	again.MarkPlain(p)
	return again, nil
}

var controlID = lazy.Regexp(`^\s*\[?([eE]\d+)\]?\s*$`)

// idOrLabel reads the one string that may be either.
func idOrLabel(p *page.Page, s string) target {
	if controlID().MatchString(s) && !slices.ContainsFunc(p.Controls, func(c *page.Control) bool { return c.Name == s }) {
		return target{ControlID: s}
	}
	return target{Label: s}
}

func (t *tab) find(p *page.Page, want target, purpose page.Purpose) (*page.Control, error) {
	switch m := controlID().FindStringSubmatch(want.ControlID); {
	case m != nil:
		id := strings.ToLower(m[1])
		if c := p.ByID(id); c != nil {
			return c, nil
		}
		if t.Gave(id) {
			return nil, api.Errorf(api.Stale, "The control %s is no longer on the page, or has changed. Take a snapshot.", id)
		}
		return nil, api.Errorf(api.NotFound, "There is no control %s. Take a snapshot to see the ids.", id)
	case want.ControlID != "":
		return nil, api.Errorf(api.NotFound, "%s is no controlId: one looks like e7. To name a control by its words, use label.", page.Quote(page.Clip(want.ControlID, 60)))
	case strings.TrimSpace(want.Label) == "":
		return nil, api.Errorf(api.BadArgs, "Name the control, by controlId or by label.")
	}
	return p.ByLabel(want.Label, want.Near, purpose)
}

// usable fails for a CAPTCHA's control, and for a disabled one, with the likely reason.
func usable(p *page.Page, c *page.Control) error {
	if p.InCaptcha(c) {
		return errCaptcha()
	}
	if !c.Is("disabled") {
		return nil
	}
	var required, optional []string
	for _, f := range p.Companions(c) {
		empty := f.Value == ""
		if f.Toggles() {
			empty = !slices.ContainsFunc(p.Choices(f), func(o *page.Control) bool { return o.Is("checked") })
		}
		if f.Is("invalid") || (empty && f.Is("required")) {
			required = append(required, f.String())
		} else if empty && !f.Is("disabled") {
			optional = append(optional, f.String())
		}
	}
	why := "Look for what the page wants first."
	if open := slices.Concat(required, optional); len(open) > 0 {
		why = "It may be waiting for these, which are empty, unticked or wrong:\n" + strings.Join(open[:min(len(open), 6)], "\n")
	}
	return api.Errorf(api.Disabled, "%s is disabled. %s", page.Quote(c.Name), why)
}

// called names a control for the proposer.
func called(c *page.Control) string { return page.Quote(page.Clip(c.Name, 80)) }
