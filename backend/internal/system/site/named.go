package site

import (
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/publicsuffix"

	"errand/backend/internal/system/lazy"
)

var (
	// A word is an email address in quotes, a URL with a path, in which commas and brackets end nothing, or any other.
	words = lazy.Regexp(`"[^"]*"@\S+|(?i:https?)://[^\s/?#,;()]+[/?#][^\s<>"“”‘’，。、「」—…]*|[^\s<>"“”‘’(),;，。、「」—…]+`)
	email = lazy.Regexp(`[\p{L}\p{N}._%+'-]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+`)
	// A bare host has a dotted name, a full IPv4 address or localhost, and then perhaps a port and a path.
	bareHost = lazy.Regexp(`^(?i:([\p{L}\p{N}-]+\.)+\p{L}[\p{L}\p{N}-]+|(\d{1,3}\.){3}\d{1,3}|localhost)(:\d+)?([/?#].*)?$`)
)

// fileEndings are top-level domains that more often end a file's name. Such a
// word names a site only with a scheme, a "www." or a path.
var fileEndings = []string{"zip", "mov", "md", "py", "sh", "rs", "pl", "ps", "so", "ml", "cc", "pm", "mk", "tf", "java", "cab", "map", "pub", "run", "data", "docs", "ai", "app"}

// reserved are top-level domains that no registry lists.
var reserved = []string{"example", "test", "localhost", "internal", "local"}

// Addresses returns the web addresses that text names by a URL or a bare
// host, in order. An email address or a file's name is neither.
func Addresses(text string) []string {
	var found []string
	for _, word := range words().FindAllString(text, -1) {
		word = unpunctuated(word)
		if i := strings.Index(strings.ToLower(word), "http"); i >= 0 && strings.Contains(word[i:], "://") {
			word = word[i:]
		} else if !namesHost(word) {
			continue
		}
		if address, err := Resolve(word, ""); err == nil && Of(address) != "" {
			found = append(found, address)
		}
	}
	return found
}

// unpunctuated returns a word without what the sentence put around it.
func unpunctuated(word string) string {
	const marks = ".,;:!?']*`"
	word = strings.TrimRight(strings.TrimLeft(word, "'[*`"), marks)
	for strings.HasSuffix(word, ")") && strings.Count(word, ")") > strings.Count(word, "(") {
		word = strings.TrimRight(word[:len(word)-1], marks)
	}
	if strings.Contains(word, "/") {
		return word
	}
	return strings.TrimSuffix(word, "'s")
}

func namesHost(word string) bool {
	if !bareHost().MatchString(word) {
		return false
	}
	u, err := whatwg.Parse("http://" + word)
	if err != nil {
		return false
	}
	host := u.Hostname()
	ending := host[strings.LastIndex(host, ".")+1:]
	if u.IsIPv4() || slices.Contains(reserved, ending) {
		return true
	}
	if slices.Contains(fileEndings, ending) && !strings.HasPrefix(host, "www.") && !strings.Contains(word, "/") {
		return false
	}
	_, listed := publicsuffix.PublicSuffix("x." + ending)
	return listed
}

// Named returns the sites of text's Addresses.
func Named(text string) []string {
	var sites []string
	for _, address := range Addresses(text) {
		if s := Of(address); !slices.Contains(sites, s) {
			sites = append(sites, s)
		}
	}
	return sites
}

// Emails returns the email addresses in text, in lower case.
func Emails(text string) []string {
	found := email().FindAllString(strings.ToLower(text), -1)
	for i := range found {
		found[i] = strings.TrimLeft(found[i], "'")
	}
	return found
}
