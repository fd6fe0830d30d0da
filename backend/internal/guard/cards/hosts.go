package cards

import (
	"strings"
	"unicode"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/idna"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

const (
	hostChar = `[\p{L}\p{M}\p{N}-]`
	// unspaced are the scripts in which a sentence runs right up to an address.
	unspaced = `[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}ー]`
	// longestHost is what DNS allows.
	longestHost = 253
)

var (
	dotted = lazy.Regexp(`(@|://)?` + hostChar + `+([.．]` + hostChar + `+)+`)
	// wordsBefore and wordsAfter are those of a sentence that touch an ASCII host.
	wordsBefore = lazy.Regexp(`^[^.]*` + unspaced + `\b`)
	wordsAfter  = lazy.Regexp(`\b` + unspaced + `[^.]*$`)
	// In https://bank.example@other.example/, the host is the second.
	withUser = lazy.Regexp(`(?i)(https?://)([^\s/\\?#]*)@([^\s”]*)`)
	mailbox  = lazy.Regexp(`[\p{L}\p{N}._%+-]+@`)
)

// host returns a host, with or without a port, in ASCII.
func host(s string) string {
	if isASCII(s) {
		return visible(s)
	}
	if mapped, err := idna.Lookup.ToASCII(s); err == nil {
		return mapped
	}
	encoded, _ := idna.Punycode.ToASCII(strings.ToLower(s)) // on failure it returns what it could encode
	return visible(encoded)
}

// address returns a destination as the browser reads it, with its host first and in ASCII.
func address(s string) string {
	if u, err := whatwg.Parse(s); err == nil && u.Host() != "" && (!isASCII(s) || strings.ContainsAny(s, "@\\ \t\r\n")) {
		s = u.Href(false)
	}
	return withPlainHosts(visible(strings.Join(strings.Fields(s), " ")))
}

// withPlainHosts rewrites the hosts and email addresses in a text, so that none looks like another.
func withPlainHosts(text string) string {
	if !isASCII(text) {
		text = mailbox().ReplaceAllStringFunc(dotted().ReplaceAllStringFunc(text, plainHost), plainMailbox)
	}
	return withUserLast(text)
}

func withUserLast(text string) string {
	return withUser().ReplaceAllString(text, "$1$3 ‹with the user name $2›")
}

// plainHost takes a match of dotted, which without an @ or a scheme may be no host at all.
func plainHost(match string) string {
	found := strings.TrimLeft(match, "@:/")
	lead := match[:len(match)-len(found)]
	bare := lead == ""
	if bare {
		lead = wordsBefore().FindString(found)
		found = found[len(lead):]
	}
	after := wordsAfter().FindString(found)
	found = strings.TrimSuffix(found, after)
	// A path makes a host of a name that could be a file's, such as one in .app.
	if isASCII(found) || len([]rune(found)) > longestHost || (bare && len(site.Addresses(host(found)+"/")) == 0) {
		return match
	}
	return lead + host(found) + after
}

// plainMailbox spells out the Greek and Cyrillic letters in a name that also has Latin ones.
func plainMailbox(match string) string {
	if !strings.ContainsFunc(match, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
		return match
	}
	var out strings.Builder
	for _, r := range match {
		if unicode.In(r, unicode.Greek, unicode.Cyrillic) {
			out.WriteString(spelt(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}
