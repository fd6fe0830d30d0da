package page

import (
	"slices"
	"strings"

	"errand/backend/internal/system/lazy"
)

// Banner is the Form of a Target in a cookie banner.
const Banner = "Cookie banner"

var (
	aboutCookies = lazy.Regexp(`(?i)cookie`)
	// asksConsent matches what tells a banner from a page about biscuits.
	asksConsent = lazy.Regexp(`(?i)\b(uses?|using|stores?|sets?|consent|privacy|verwenden|verwendet|nutz(t|en)|utili[sz]\w+|usa\w*|gebruik\w*)\b.*\bcookies\b|\bcookies? (policy|settings|preferences|consent|notice)\b`)
	declines    = lazy.Regexp(`(?i)^\W*((reject|decline|refuse|deny)( all| optional| non-essential| additional)?( cookies)?|no,? thanks|continue without accepting|` +
		`((use|accept|allow) )?(only (strictly )?(essential|necessary|required)( cookies)?|(strictly )?(essentials?|necessary|required)( cookies)? only)|` +
		`(alle )?ablehnen|nur (notwendige|essenzielle)( cookies)?|(tout )?refuser|continuer sans accepter|rechazar( todas?| todo)?|rifiuta( tutt[io])?|(alles )?weigeren|rejeitar( tudo| todos)?)\W*$`)
	dismisses = lazy.Regexp(`(?i)^(\W*(close|dismiss|got it|ok(ay)?|understood|i understand|schließen|fermer|cerrar)\W*|[×✕✖x])$`)
	accepts   = lazy.Regexp(`(?i)^\W*((i )?(accept|agree|allow)( all)?( cookies)?( (and|&) (close|continue))?|(alle )?akzeptieren|(tout )?accepter|aceptar( todas?| todo)?|accetta( tutt[io])?)\W*$`)
)

// Consent is what a button of a cookie banner says to it.
type Consent int

// The answers to a banner, from the one that gives least away.
const (
	Declines Consent = iota + 1
	Dismisses
	Accepts
)

// ConsentOf returns what a button's name would say to a banner, or 0.
func ConsentOf(name string) Consent {
	switch {
	case declines().MatchString(name):
		return Declines
	case dismisses().MatchString(name):
		return Dismisses
	case accepts().MatchString(name):
		return Accepts
	}
	return 0
}

// AboutCookies reports whether a text speaks of cookies.
func AboutCookies(text string) bool { return aboutCookies().MatchString(text) }

// InBanner reports whether a control answers a cookie banner. Text about cookies has to lead up to it, with no field between.
func (p *Page) InBanner(c *Control) bool {
	if c.Role != "button" || c.Is("disabled") || ConsentOf(c.Name) == 0 {
		return false
	} else if AboutCookies(c.Name) {
		return true
	}
	reach := 6
	for _, before := range slices.Backward(p.lines[:c.line]) {
		switch o := before.control; {
		case o == nil && before.text == "":
			continue
		case asksConsent().MatchString(before.text):
			return true
		case strings.HasPrefix(before.mark, "#") || o != nil && o.IsField():
			return false
		}
		if reach--; reach == 0 {
			break
		}
	}
	return false
}

// BannerButton returns the button of a cookie banner for the first of these answers that it offers, or nil.
func (p *Page) BannerButton(answers ...Consent) *Control {
	for _, answer := range answers {
		if i := slices.IndexFunc(p.Controls, func(c *Control) bool { return c.Role == "button" && ConsentOf(c.Name) == answer && p.InBanner(c) }); i >= 0 {
			return p.Controls[i]
		}
	}
	return nil
}
