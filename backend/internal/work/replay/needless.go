package replay

import (
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

// Some moves answer what a site asks only now and then.

var (
	signsIn   = lazy.Regexp(`(?i)^\W*((sign|log) ?(in|on)|continue|next|verify|submit|anmelden|einloggen|weiter|se connecter|connexion|iniciar sesión|accedi|entrar)\b`)
	proves    = lazy.Regexp(`(?i)pass(word|wort|code|phrase)|contraseña|mot de passe|senha|\bpin\b|(verification|one-time|authentication|login|sign-in) code|^code$`)
	setsAnew  = lazy.Regexp(`(?i)\b(new|confirm|repeat|retype|create|choose|current|old)\b`)
	namesUser = lazy.Regexp(`(?i)user|mail|log ?in|account|\bid\b|phone|remember|signed in|member|customer|benutzer|^name$`)
)

// InBanner reports whether a move answers a cookie banner.
func InBanner(m api.Move) bool {
	t := m.Target
	if m.Op != api.OpClick || t == nil || page.ConsentOf(t.Name) == 0 {
		return false
	}
	return page.AboutCookies(t.Name+t.Form) || !m.Sends && t.Row == "" && wholesale().MatchString(t.Name)
}

var wholesale = lazy.Regexp(`(?i)\b(all|alle|tout|essentials?|necessary|got it)\b`)

// signIn returns how many of the first moves do nothing but sign in, or 0.
func signIn(moves []api.Move) (n int) {
	proved := false
	for i, m := range moves {
		switch t := m.Target; {
		case t == nil:
			return n
		case m.Op == api.OpSignIn && proves().MatchString(t.Name) && !setsAnew().MatchString(t.Name):
			proved = true
		case m.Op == api.OpFill && namesUser().MatchString(t.Name) && n == 0:
		case m.Op == api.OpClick && signsIn().MatchString(t.Name), m.Op == api.OpPress && m.Value == "Enter":
			if proved {
				n, proved = i+1, false
			} else if n > 0 {
				return n
			}
		default:
			return n
		}
	}
	return n
}

// Needless returns how many of the first moves the page does not ask for: the answer to a cookie
// banner that is not there, or a sign-in where the user is signed in. What follows them has to fit.
func Needless(p *page.Page, moves []api.Move) int {
	if p == nil {
		return 0
	}
	absent := func(m api.Move) bool {
		c, err := Find(p, m, nil, false)
		return api.HasCode(err, api.NotFound) || err == nil && InBanner(m) && !p.InBanner(c) && m.Target.Form == page.Banner
	}
	if InBanner(moves[0]) && absent(moves[0]) {
		return 1 // one that comes later is declined when it is in the way
	}
	n := signIn(moves)
	if n == 0 || n == len(moves) || slices.ContainsFunc(p.Controls, func(c *page.Control) bool { return c.Type == "password" }) {
		return 0
	}
	// The first page of a sign-in may ask for the name alone.
	form := moves[:slices.IndexFunc(moves, func(m api.Move) bool { return !Fills(m) })+1]
	if !slices.ContainsFunc(form, absent) || !Fits(p, moves, n) {
		return 0
	}
	return n
}

// Entered returns how many of the first moves the user has made for a secret field that was left to them:
// its own if it holds something, or with the rest of its form if they have sent that too.
func Entered(p *page.Page, moves []api.Move, asked bool) int {
	c, err := Find(p, moves[0], nil, false)
	switch {
	case err == nil && c.Value != "":
		return 1
	case !asked || !api.HasCode(err, api.NotFound):
		return 0
	}
	press := slices.IndexFunc(moves, func(m api.Move) bool { return !Fills(m) })
	if press < 0 {
		return len(moves)
	} else if op := moves[press].Op; op == api.OpClick || op == api.OpPress {
		return press + 1
	}
	return press
}

// Fits reports whether one of some moves can be made on the page as it is.
func Fits(p *page.Page, moves []api.Move, at int) bool {
	if m := moves[at]; m.Op == api.OpRead && m.Target != nil {
		_, err := Read(p, *m.Target)
		return err == nil
	}
	_, err := Next(p, moves, at, false)
	return err == nil
}
