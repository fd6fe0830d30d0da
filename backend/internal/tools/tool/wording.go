package tool

import (
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

// Quoted puts a page's words into a sentence for the user.
func Quoted(s string) string {
	return "“" + strings.NewReplacer("“", `"`, "”", `"`).Replace(page.Clip(s, 80)) + "”"
}

// InRow names a control for the user, with its row if it has twins.
func InRow(c api.Control) string {
	if c.Row != "" {
		return Quoted(c.Name) + " by " + Quoted(c.Row)
	}
	return Quoted(c.Name)
}

var tokenName = lazy.Regexp(`(?i)csrf|xsrf|token|nonce|session|secret|viewstate|captcha|passw`)

// IsToken reports whether a field that no person sees is named as holding a key
// to the user's session. Whatever its name, one that holds an email address is none.
func IsToken(name, value string) bool {
	return tokenName().MatchString(name) && len(site.Emails(value)) == 0
}
