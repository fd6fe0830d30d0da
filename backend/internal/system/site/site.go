// Package site says which site an address belongs to, and which sites a text
// names. It decides nothing.
package site

import (
	"net"
	"net/netip"
	"net/url"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/publicsuffix"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// MaxURL is the most bytes that an address given to Errand may hold.
const MaxURL = 8192

// Of returns the site of a web address: its registrable domain in ASCII, or
// for an IP address or localhost, the host and port. It returns "" for any
// other scheme. The address is read as a browser reads it, so that no
// spelling means one site here and another there.
func Of(address string) string {
	u, err := whatwg.Parse(strings.TrimPrefix(address, "blob:"))
	if err != nil || (u.Scheme() != "http" && u.Scheme() != "https") {
		return ""
	}
	host := strings.TrimSuffix(u.Hostname(), ".")
	if u.IsIPv4() || u.IsIPv6() || host == "localhost" {
		return strings.TrimSuffix(host+":"+u.Port(), ":")
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}

// Origin returns the scheme, host and port of a web address, or "" for any other.
func Origin(address string) string {
	u, err := whatwg.Parse(strings.TrimPrefix(address, "blob:"))
	if err != nil || (u.Scheme() != "http" && u.Scheme() != "https") {
		return ""
	}
	return u.Scheme() + "://" + u.Host()
}

// Host returns the host of a web address, without "www.". Like a site, it has
// its port only if it is an IP address or localhost.
func Host(address string) string {
	of := Of(address)
	u, err := whatwg.Parse(strings.TrimPrefix(address, "blob:"))
	if err != nil || !strings.HasSuffix(strings.TrimSuffix(u.Hostname(), "."), "."+of) {
		return of
	}
	return strings.TrimPrefix(strings.TrimSuffix(u.Hostname(), "."), "www.")
}

var (
	hasScheme = lazy.Regexp(`^[a-zA-Z][a-zA-Z0-9+-]*:(\D|$)|^[a-zA-Z][a-zA-Z0-9+.-]*://`)
	relative  = lazy.Regexp(`^(\.{0,2}/|[?#])`)
)

// Resolve turns an address as people type it ("shop.example/cart", "/cart")
// into a whole one. base is the open page, or empty.
func Resolve(typed, base string) (string, error) {
	typed = strings.Trim(typed, " \t\r\n\u00a0\ufeff\"'<>“”‘’")
	if len(typed) > MaxURL {
		return "", api.Errorf(api.TooLarge, "An address may hold %d bytes at most.", MaxURL)
	}
	var (
		u   *whatwg.Url
		err error
	)
	switch {
	case relative().MatchString(typed):
		u, err = whatwg.ParseRef(base, typed)
	case hasScheme().MatchString(typed):
		u, err = whatwg.Parse(typed)
	default:
		if u, err = whatwg.Parse("http://" + typed); err == nil && !IsLocal(u.Hostname()) {
			u, err = whatwg.Parse("https://" + typed)
		}
	}
	if err != nil || (strings.HasPrefix(u.Scheme(), "http") && strings.ContainsAny(u.Hostname(), `!$&'()*+,;="{}`)) {
		return "", api.Errorf(api.BadArgs, "%q is not a web address. Write one like https://example.com/page.", typed)
	}
	return u.Href(false), nil
}

// IsLocal reports whether host, with or without a port, names this computer.
func IsLocal(host string) bool {
	if h, _, err := net.SplitHostPort(host); err == nil {
		host = h
	}
	host = strings.TrimSuffix(strings.Trim(host, "[]"), ".")
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().IsLoopback() || ip.IsUnspecified()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// Same reports whether two addresses name one document, fragments aside.
func Same(a, b string) bool {
	a, _, _ = strings.Cut(a, "#")
	b, _, _ = strings.Cut(b, "#")
	return a == b
}

// Port returns the port of a web address, the scheme's own if it has none.
func Port(address string) string {
	u, err := url.Parse(address)
	switch {
	case err != nil:
		return ""
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "https":
		return "443"
	}
	return "80"
}

var percent = lazy.Regexp(`(%[0-9a-fA-F]{2})+`)

// Unescape decodes the percent escapes in text, and leaves a stray "%" as it is.
func Unescape(text string) string {
	return percent().ReplaceAllStringFunc(text, func(escaped string) string {
		plain, _ := url.PathUnescape(escaped) // the pattern admits only valid escapes
		return plain
	})
}
