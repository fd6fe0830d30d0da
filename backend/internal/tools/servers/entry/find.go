package entry

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/backend/internal/system/lazy"
)

// span is where a secret lies in a text.
type span struct{ start, end int }

// telling matches the end of the name of something secret.
const telling = `(?:key|token|secret|passw(?:or)?d|pass(?:phrase|code)|credentials?|authorization|cookie|bearer|signature|(?:\b|_)(?:pass|pwd|pw|pin|pat|auth|sig))`

var (
	secretName = lazy.Regexp(`(?i)` + telling + `(?:$|[_-])|webhook`)
	secretFlag = lazy.Regexp(`(?i)^--?[\w.-]*` + telling + `$`)
	scriptFlag = lazy.Regexp(`(?i)^(?:-[a-z]{0,2}c|/[ck]|-command|--eval|--call)$`)
	// steering are the variables that choose what code a program runs, or where it gets it. The user must see those.
	steering = lazy.Regexp(`(?i)^(?:(?:LD|DYLD|NPM_CONFIG|UV|PIP|GIT|DOCKER|BUN|DENO|NODE)_|PYTHON|PERL5|RUBY)|(?:^|_)(?:PATH|HOME|SHELL|OPTIONS|OPTS|PROXY|ENV|LEVEL|MODE|REGION|HOST|PROFILE|DEBUG|LANG|TZ|TRANSPORT)$`)
	setting  = lazy.Regexp(`(?i)^(?:true|false|yes|no|on|off|\d{0,5})$|^--?[a-z]|^[a-z][a-z0-9+.:-]*://`)
	pathLike = lazy.Regexp(`^(?:~|\.{1,2}|[A-Za-z]:)[/\\]|^/(?:[a-z]+|Users|Applications|Library|Volumes)(?:/|$)`)
	scheme   = lazy.Regexp(`(?i)^(?:bearer|basic|token|bot) +`)

	// In each of these, the one group that has matched is the secret.
	labelled = lazy.Regexp(`(?i)` + telling + `(?:"\s*:\s*"(?:bearer )?([^"]+)|=(?:"([^"]+)|'([^']+)))` +
		`|[?&][\w.-]*` + telling + `=([^&#\s]+)` +
		`|` + telling + `(?:=|: +)(?:(?:bearer|basic|token) +)?([^\s;"']+)` +
		`|\s--?[\w-]*` + telling + ` +([^\s"'-][^\s"']*)|\bbearer +([^\s"']+)`)
	leading  = lazy.Regexp(`(?i)^[\w.-]*` + telling + `(?:=|: *)(?:(?:bearer|basic|token) +)?(.+)`)
	password = lazy.Regexp(`(?i)https?://[^\s:/?#@]*:([^\s/?#]+)@|https?://([^\s:/?#@]{16,})@|https?://|[a-z]://[^\s:/@]*:(\S+)@`)
	branded  = lazy.Regexp(`\b((?:sk|pk|rk)[-_](?:live|test|proj|ant)[-_][\w-]{10,}|sk-[A-Za-z0-9]{20,}|(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sbp_|ntn_|hf_|figd_|lin_api_|tvly-|AKIA|AIza)[\w-]{16,}|eyJ[\w-]{10,}\.[\w-]+\.[\w-]*)`)
	webTail  = lazy.Regexp(`(?i)(?:^|[\s="'])https?://[^/?\s]+(\S*)`)
	token    = lazy.Regexp(`[\w+%-]{20,}=*`)
	uuid     = lazy.Regexp(`(?i)^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

// keyLike reports whether a word looks drawn at random: it changes between letters and digits, or cases, far more often than a name.
func keyLike(word string) bool {
	changes, digits := 0, 0
	var last rune
	for _, r := range word {
		if unicode.IsDigit(r) {
			digits++
		}
		if unicode.IsDigit(r) && unicode.IsLetter(last) || unicode.IsLetter(r) && unicode.IsDigit(last) || unicode.IsUpper(r) && unicode.IsLower(last) {
			changes++
		}
		last = r
	}
	return uuid().MatchString(word) || (digits > 0 && changes >= 5 && changes*5 >= len(word))
}

func matched(text string, patterns ...*regexp.Regexp) (found []span) {
	for _, pattern := range patterns {
		for _, m := range pattern.FindAllStringSubmatchIndex(text, -1) {
			for group := 2; group < len(m); group += 2 {
				if m[group] >= 0 && !pathLike().MatchString(text[m[group]:m[group+1]]) {
					found = append(found, span{m[group], m[group+1]})
				}
			}
		}
	}
	return found
}

// cut ends each span at the first of some characters. Dots must not hide code from the user who switches a server on.
func cut(text string, spans []span, at string) []span {
	for i, s := range spans {
		if end := strings.IndexAny(text[s.start:s.end], at); end >= 0 {
			spans[i].end = s.start + end
		}
	}
	return spans
}

// inText finds the secrets within an argument, a URL or a setting.
func inText(text string) []span {
	found := matched(text, password(), labelled(), branded())
	keys := func(from, to int) {
		for _, m := range token().FindAllStringIndex(text[from:to], -1) {
			if keyLike(text[from+m[0] : from+m[1]]) {
				found = append(found, span{from + m[0], from + m[1]})
			}
		}
	}
	for _, m := range webTail().FindAllStringSubmatchIndex(text, -1) {
		keys(m[2], m[3])
	}
	if token().FindString(text) == text {
		keys(0, len(text))
	}
	return found
}

// whole is all of a value, less a leading "Bearer".
func whole(text string) []span { return []span{{len(scheme().FindString(text)), len(text)}} }

func inArgument(before, text string) []span {
	if secretFlag().MatchString(before) && !strings.HasPrefix(before, "--no-") && !strings.HasPrefix(text, "--") && !pathLike().MatchString(text) {
		return whole(text)
	} else if scriptFlag().MatchString(before) || (before == "-e" && strings.Contains(text, "(")) {
		return cut(text, inText(text), " \t\n;|&<>$`()\\")
	}
	return append(inText(text), matched(text, leading())...)
}

// inVariable takes a value for a secret unless it is plainly a setting.
func inVariable(p Pair) []span {
	switch {
	case secretName().MatchString(p.Name) && !strings.HasSuffix(p.Name, "_PATH"):
	case steering().MatchString(p.Name):
		return cut(p.Value, inText(p.Value), " \t\n;|`")
	case setting().MatchString(p.Value), pathLike().MatchString(p.Value):
		return inText(p.Value)
	}
	return whole(p.Value)
}

func inHeader(p Pair) []span {
	if slices.Contains([]string{"accept", "content-type", "user-agent"}, strings.ToLower(p.Name)) {
		return nil
	}
	return whole(p.Value)
}
