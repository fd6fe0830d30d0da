package page

import (
	"slices"
	"strings"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

// WallKind says what a Wall asks for.
type WallKind string

// The kinds of Wall.
const (
	PasswordWall WallKind = "password"
	// UsernameWall is the first page of a sign-in, which asks for the name alone.
	UsernameWall WallKind = "username"
	CodeWall     WallKind = "code"
	// PasskeyWall also stands for a security key, and for a prompt on the user's phone.
	PasskeyWall WallKind = "passkey"
	CaptchaWall WallKind = "captcha"
	// ConsentWall asks whether an app may use an account.
	ConsentWall WallKind = "consent"
	// RefusalWall says that the site signs nobody in with this browser.
	RefusalWall WallKind = "refusal"
)

// Wall is a step that only the user can take.
type Wall struct {
	Kind WallKind
	// Frame shows it, and its Doc names the document. The controls are all in that frame.
	Frame *Frame
	// Username, Password and Submit are nil where the wall has none.
	Username, Password, Submit *Control
	// Code is the field for a one-time code, or its row of boxes.
	Code []*Control
	// Aside is set for a sign-in box beside content that can be read without it.
	Aside bool
}

// Origin returns that of the wall's document, or "" if it has none of its own, as in a sandboxed frame.
func (w *Wall) Origin() string {
	if w.Frame.Sandboxed {
		return ""
	}
	return site.Origin(w.Frame.URL)
}

// Key is the same for a wall that is shown again.
func (w *Wall) Key() string {
	address := w.Frame.URL
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		address = address[:i]
	}
	return string(w.Kind) + " " + address
}

// Wants says what the wall asks of the user, as the end of a sentence that starts with its site.
func (w *Wall) Wants() string {
	return map[WallKind]string{ //nolint:gosec // these are no credentials
		PasswordWall: "asks for a sign-in", UsernameWall: "asks for a sign-in", CodeWall: "asks for a one-time code",
		PasskeyWall: "asks for a passkey or a second device", CaptchaWall: "shows a CAPTCHA",
		ConsentWall: "asks whether to allow access to an account", RefusalWall: "refuses a sign-in in this browser",
	}[w.Kind]
}

// Wall returns the step for the user that stands in the way on this page, or nil.
// It goes by the reading that a step has made anyway, and so costs no round trip.
func (p *Page) Wall() *Wall {
	if w := p.Refusal(); w != nil {
		return w
	}
	if i := slices.IndexFunc(p.Frames, func(f *Frame) bool { return f.passkey }); i >= 0 {
		return &Wall{Kind: PasskeyWall, Frame: p.Frames[i]}
	}
	if w := p.SignIn(); w != nil && !w.Aside {
		return w
	}
	if w := p.Captcha(); w != nil {
		return w
	}
	return p.prompt()
}

// mostBare is the most text of a page that is there only to ask one thing.
const mostBare = 1800

// bare returns the wording of a frame's content, or of a modal dialog over it. It is empty if there is more than a prompt has.
func (p *Page) bare(f *Frame) (headings, all wording) {
	var heads, texts []string
	size, modal := 0, p.HasModal()
	for _, l := range p.lines {
		text, in := l.text, l.frame
		if l.control != nil {
			text, in = l.control.Name, l.control.Frame
		}
		if in != f || (modal && (l.region == nil || l.region.kind != "modal")) || (!modal && l.region != nil) {
			continue
		}
		if size += len(text); size > mostBare {
			return "", ""
		}
		if strings.HasPrefix(l.mark, "#") || len(texts) == 0 {
			heads = append(heads, text)
		}
		texts = append(texts, text)
	}
	return worded(heads...), worded(texts...)
}

// Refusal returns the wall of a page that turns the browser itself away, or nil.
func (p *Page) Refusal() *Wall {
	for _, f := range p.Frames {
		if heads, all := p.bare(f); all.has("refuses") && (heads.has("refuses") || heads.has("signs-in") || heads.has("fails")) {
			return &Wall{Kind: RefusalWall, Frame: f}
		}
	}
	return nil
}

// prompt returns the wall of a page that has no field, and asks in words.
func (p *Page) prompt() *Wall {
	for _, f := range p.Frames {
		heads, all := p.bare(f)
		if all == "" || slices.ContainsFunc(p.Controls, func(c *Control) bool { return c.Frame == f && takesText(c) && !p.Aside(c) }) {
			continue
		}
		allow := slices.IndexFunc(p.Controls, func(c *Control) bool {
			return c.Frame == f && c.Role == "button" && worded(c.Name).starts("allows") && !p.InBanner(c)
		})
		authorizes := strings.Contains(f.URL, "client_id=") && (strings.Contains(f.URL, "auth") || strings.Contains(f.URL, "redirect_uri="))
		switch {
		case allow >= 0 && (authorizes || all.only("wants-access", "sensors") && all.has("account")) && !AboutCookies(string(heads)):
			return &Wall{Kind: ConsentWall, Frame: f, Submit: p.Controls[allow]}
		case heads.starts("device") && !worded(p.Title).has("about"), heads.starts("phone") && (all.has("second-step") || all.has("signs-in")):
			return &Wall{Kind: PasskeyWall, Frame: f}
		case heads.starts("human") && f == p.Top && !f.solved && len(all) < mostBare/3 && !slices.ContainsFunc(p.Controls, (*Control).Toggles):
			return &Wall{Kind: CaptchaWall, Frame: f}
		}
	}
	return nil
}

// Signing reports whether someone who began to sign in is still at it on this page, though it need be no Wall: they may be resetting their password.
func (p *Page) Signing() bool {
	if heads, _ := p.bare(p.Top); heads.has("on-the-way") {
		return true
	}
	return p.Wall() != nil || slices.ContainsFunc(p.Controls, func(c *Control) bool { return c.Secret == "password" && p.small(c.Frame) && !p.Aside(c) })
}

// Brief reports whether the page has no more content than a prompt.
func (p *Page) Brief() bool { return p.small(p.Top) }

func (p *Page) small(f *Frame) bool {
	_, all := p.bare(f)
	return all != ""
}

// SignsIn reports whether a text, such as a goal, speaks of signing in.
func SignsIn(text string) bool { return worded(text).has("signs-in") }

// BeginsSignIn reports whether a button's name says that it starts a sign-in, and nothing else.
func BeginsSignIn(name string) bool {
	w := worded(name)
	return len(name) < 60 && (w.starts("signs-in") || withProvider().MatchString(name))
}

// withProvider matches a button that names an identity provider.
var withProvider = lazy.Regexp(`^((Continue|Proceed) with|Weiter mit|Continuer avec|Continuar co[nm]|Continua con|Doorgaan met) (\p{Lu}|(a )?passkey)|^Mit .* (anmelden|fortfahren)$|(?i:^(use )?(a )?(single sign-on|sso|passkey)$)`)

// SignsOut reports whether a text speaks of signing out.
func SignsOut(text string) bool { return worded(text).has("signs-out") }
