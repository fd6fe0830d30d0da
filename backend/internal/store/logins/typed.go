package logins

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

// The limits of a login's parts, in characters.
const (
	MaxPassword = 1024
	maxUsername = 320
	maxName     = 200
)

var (
	webScheme = lazy.Regexp(`(?i)^https?:`)
	// userinfo is the "name:password@" of an address with no scheme, which would pass for one.
	userinfo = lazy.Regexp(`^[^/:@]+:[^/]*@`)
)

// unseen reports whether a character comes along with a paste without showing.
func unseen(r rune) bool {
	return r == '\u200b' || r == '\ufeff' || r == '\u00ad' || r == '\u2060' || unicode.Is(unicode.Bidi_Control, r)
}

func tidy(typed string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unseen(r) {
			return -1
		}
		return r
	}, typed))
}

// Origin returns the exact origin of a site as people type one. Its errors quote
// no more than a host, since an address can hold a password.
func Origin(typed string) (string, error) {
	typed = strings.Trim(tidy(typed), `"'<>“”‘’`)
	if typed == "" {
		return "", api.Errorf(api.BadArgs, "The site is missing. Give the address of its sign-in page, such as https://bank.example.")
	}
	bare := !webScheme().MatchString(typed)
	if bare {
		typed = userinfo().ReplaceAllString(typed, "")
	}
	address, err := site.Resolve(typed, "")
	if api.HasCode(err, api.TooLarge) {
		return "", err
	}
	origin := site.Origin(address)
	scheme, host, _ := strings.Cut(origin, "://")
	if bare { // the full stop of a sentence
		host = strings.TrimSuffix(host, ".")
	}
	authority, _, _ := strings.Cut(typed, "/")
	switch {
	// Without a scheme, a single word is a name, and one with an @ is an email address.
	case origin == "" || !strings.HasPrefix(address, "http"), bare && (strings.Contains(authority, "@") || (!strings.ContainsAny(host, ".:") && !site.IsLocal(host))):
		return "", api.Errorf(api.BadArgs, "The site is not a web address. Give that of its sign-in page, such as https://bank.example.")
	case scheme == "http" && !site.IsLocal(host):
		return "", api.Errorf(api.BadArgs, "%s is plain HTTP, which others on the network can read, and is not on this computer. Use its https:// address.", origin)
	}
	return scheme + "://" + host, nil
}

// checkLine refuses what no one-line field could take.
func checkLine(what, text string, most int) error {
	switch {
	case utf8.RuneCountInString(text) > most:
		return api.Errorf(api.TooLarge, "The %s is longer than %d characters. Check what was pasted.", what, most)
	case strings.ContainsRune(text, utf8.RuneError):
		return api.Errorf(api.BadArgs, "The %s has a letter that was lost on its way here. Give it as UTF-8.", what)
	case strings.ContainsFunc(text, unicode.IsControl):
		return api.Errorf(api.BadArgs, "The %s holds a line break or another control character. Give it as one line.", what)
	}
	return nil
}

// apply checks a change and makes it. A password is kept exactly as it is given.
func (r *row) apply(s *Secrets, c Change) (err error) {
	if c.Site != nil {
		if r.Origin, err = Origin(*c.Site); err != nil {
			return err
		}
	}
	if c.Username != nil {
		r.Username = norm.NFC.String(tidy(*c.Username)) // else two accounts could look the same
	}
	if c.Name != nil {
		r.Name = strings.Join(strings.Fields(tidy(*c.Name)), " ")
	}
	if c.Submit != nil {
		r.Submit = *c.Submit
	}
	if c.Password != nil {
		s.Password, r.Made = *c.Password, c.made
	}
	if s.Password == "" {
		return api.Errorf(api.BadArgs, "The password is empty. Give the one that the site takes.")
	}
	for _, err := range []error{checkLine("username", r.Username, maxUsername), checkLine("name", r.Name, maxName), checkLine("password", s.Password, MaxPassword)} {
		if err != nil {
			return err
		}
	}
	if c.TOTP != nil {
		s.totp, err = parseTOTP(*c.TOTP)
	}
	return err
}
