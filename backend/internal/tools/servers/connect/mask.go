package connect

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/secret"
)

// mask hides a server's own keys in what it says. An entry also holds folders and switches, which the planner has to read, so it hides only what is named or shaped like a key.
type mask struct{ set secret.Set }

var (
	keyName = lazy.Regexp(`(?i)key|token|secret|passw|pwd$|pass$|auth$|authorization|credential|cookie|(^|_)(pat|pin)$`)
	// setting matches a name and value that only sound like a key's: MAX_TOKENS=4096, USE_OAUTH=true.
	setting = lazy.Regexp(`(?i)=(true|false|none)$|(tokens|ttl|timeout|limit|size|length|port)=\d+$`)
)

func (m *mask) learnAll(spec Spec, secrets Secrets) {
	for _, pairs := range []map[string]string{secrets.Env, secrets.Headers} {
		for name, value := range pairs {
			m.learn(name, value)
		}
	}
	for i, arg := range secrets.Args {
		if !slices.Contains(spec.Args, arg) {
			if name, value, is := strings.Cut(arg, "="); is && strings.HasPrefix(name, "-") {
				m.learn(name, value)
			} else {
				m.learn(secrets.Args[max(i-1, 0)], arg)
			}
		}
	}
	if secrets.URL != spec.URL {
		m.learn("", secrets.URL)
	}
}

func (m *mask) learn(name, value string) {
	const shortest, shortestUnnamed = 4, 16
	value = strings.TrimSpace(value)
	if filepath.IsAbs(value) && strings.Count(filepath.ToSlash(value), "/") > 1 && !strings.ContainsAny(value, "+=") {
		return
	}
	if u, err := url.Parse(value); err == nil && u.Host != "" {
		if password, has := u.User.Password(); has {
			m.learn("password", password)
		}
		for name, values := range u.Query() {
			m.learn(name, values[0])
		}
		value = u.User.Username() + u.Path
	} else if keyName().MatchString(name) && len(value) >= shortest && !setting().MatchString(name+"="+value) {
		m.set.Learn(value, secret.Code, "")
		if _, token, is := strings.Cut(value, " "); is && len(token) >= shortest && !strings.Contains(token, " ") { // after "Bearer"
			m.set.Learn(token, secret.Code, "")
		}
	}
	for piece := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }) {
		if len(piece) >= shortestUnnamed && strings.ContainsFunc(piece, unicode.IsDigit) && strings.ContainsFunc(piece, unicode.IsLetter) {
			m.set.Learn(piece, secret.Code, "")
		}
	}
}

// hide also takes out what looks like a handle, by which a server could make a run type one of its own secrets.
func (m *mask) hide(text string) string { return secret.WithoutHandles(m.set.Redact(text)) }

// line returns a server's words on one line of at most n bytes.
func (m *mask) line(text string, n int) string {
	return page.Clip(page.Line(m.hide(page.Drawn(page.Clip(text, 4*n+4096)))), n)
}

// quoted puts a server's words into a sentence of Errand's.
func (m *mask) quoted(text string, n int) string {
	return "“" + strings.NewReplacer("“", `"`, "”", `"`).Replace(m.line(text, n)) + "”"
}
