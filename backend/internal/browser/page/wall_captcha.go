package page

import (
	"slices"

	"errand/backend/internal/system/lazy"
)

var (
	// challengeAddress matches the frames in which the common services ask for something to be done.
	challengeAddress = lazy.Regexp(`(?i)^https?://[^?#]*(/recaptcha/(api2|enterprise)/(anchor|bframe)|hcaptcha[^?#]*[?#].*frame=(checkbox|challenge)|` +
		`challenges\.cloudflare\.com/|/turnstile/|arkoselabs\.com/|funcaptcha\.com/|captcha-delivery\.com/|/captcha\b)`)
	badgeAddress = lazy.Regexp(`(?i)/anchor\?.*\bsize=invisible|frame=checkbox-invisible|/invisible/`)
)

// challenge is a frame's element that shows a CAPTCHA.
type challenge struct {
	in            *Frame
	element, line int
	region        *block
}

func isChallenge(f *FrameFact) bool {
	address := f.Src
	if f.Document != nil && f.Document.URL != "about:blank" {
		address = f.Document.URL
	}
	return challengeAddress().MatchString(address) && !badgeAddress().MatchString(address)
}

// InCaptcha reports whether a control is part of a CAPTCHA.
func (p *Page) InCaptcha(c *Control) bool {
	for f := c.Frame; f.Parent != nil; f = f.Parent {
		if slices.ContainsFunc(p.challenges, func(ch challenge) bool { return ch.in == f.Parent && ch.element == f.Element }) {
			return true
		}
	}
	return c.Toggles() && worded(c.Name).starts("human") || c.Widget == Text && c.Type != "textarea" && c.wording().has("captcha")
}

// Captcha returns the wall of a CAPTCHA that is due, or nil. One at the end of a form is due once that is filled in, since its answer soon expires.
func (p *Page) Captcha() *Wall {
	for _, c := range p.Controls {
		if !c.IsField() || !p.InCaptcha(c) {
			continue
		}
		switch {
		case c.Toggles() && c.Is("checked") && worded(c.Name).starts("human"):
			return nil
		case c.Toggles() && !c.Is("checked") || c.Widget == Text && (c.Value == "" || c.Is("focused")):
			region := p.lines[c.line].region
			if len(p.challenges) == 0 && p.due(c.Frame, c.line, region) && (c.Frame.Parent == nil || p.due(c.Frame.Parent, c.line, region)) {
				return &Wall{Kind: CaptchaWall, Frame: p.Top}
			}
		}
	}
	for _, ch := range p.challenges {
		if p.due(ch.in, ch.line, ch.region) {
			return &Wall{Kind: CaptchaWall, Frame: ch.in}
		}
	}
	return nil
}

// due reports whether a CAPTCHA at a line stands in the way.
func (p *Page) due(f *Frame, line int, in *block) bool {
	if f.solved {
		return false
	}
	var fields, filled, required int
	for _, l := range p.lines[max(0, line-3*reach):line] {
		c := l.control
		if c == nil || c.Frame != f || !takesText(c) || l.region != in || p.InCaptcha(c) {
			continue
		}
		if c.Is("required") {
			if required++; c.Value == "" {
				return false
			}
		}
		if fields++; c.Value != "" {
			filled++
		}
	}
	switch {
	case fields > 0: // where a form marks no field as required, most of them are
		return required > 0 || 2*filled > fields
	case in != nil:
		return in.kind == "modal"
	}
	return p.contentBeside(line, line) < leastReadable
}
