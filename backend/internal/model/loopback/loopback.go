// Package loopback reads server addresses and makes an HTTP client that can
// reach this computer alone. It uses no proxy and asks no name server.
package loopback

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"errand/backend/api"
)

const maxRedirects = 5

// ForeignError reports an attempt to reach another computer.
type ForeignError struct{ Host string }

func (e *ForeignError) Error() string { return e.Host + " is not this computer" }

// BaseURL turns an address as people type it ("localhost:8080/v1/") into the
// base of a server's routes. An address with neither scheme nor port gets
// defaultPort. One that is malformed or not local is an api.BadArgs error.
func BaseURL(typed, defaultPort string) (string, error) {
	typed = strings.Trim(typed, " \t\r\n\u00a0\"'")
	text := typed
	if _, err := strconv.ParseUint(text, 10, 16); err == nil {
		text = ":" + text
	}
	if strings.Contains(text, "://") {
		defaultPort = ""
	} else {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || !validPort(u.Port()) {
		return "", api.Errorf(api.BadArgs, "%.100q is not the address of a model server. Write it like http://127.0.0.1:8080.", typed)
	}
	if u.User != nil {
		return "", api.Errorf(api.BadArgs, "The model server's address holds a user name or a password. Write it like http://127.0.0.1:8080.")
	}
	host := strings.ToLower(u.Hostname())
	// Servers print the address that they listen on, and people copy it.
	if ip, err := netip.ParseAddr(host); host == "" || err == nil && ip.IsUnspecified() {
		host = "127.0.0.1"
	}
	if len(resolve(host)) == 0 {
		return "", api.Errorf(api.BadArgs, "%.100s is not this computer, and Errand sends your goals and pages only to a model on this computer. Use a loopback address, such as http://127.0.0.1:8080.", host)
	}
	base := url.URL{
		Scheme: u.Scheme,
		Host:   strings.TrimSuffix(net.JoinHostPort(host, cmp.Or(u.Port(), defaultPort)), ":"),
		Path:   trimRoute(u.Path),
	}
	return base.String(), nil
}

func validPort(port string) bool {
	n, err := strconv.ParseUint(port, 10, 16)
	return port == "" || err == nil && n > 0
}

// trimRoute drops the route that an address copied from an example ends in.
func trimRoute(path string) string {
	path = strings.TrimRight(path, "/")
	for _, route := range []string{"/v1/chat/completions", "/v1/models", "/v1", "/api/chat", "/api/generate", "/api/tags", "/api"} {
		if cut := len(path) - len(route); cut >= 0 && strings.EqualFold(path[cut:], route) {
			return strings.TrimRight(path[:cut], "/")
		}
	}
	return path
}

// resolve returns the loopback addresses that host stands for, if any. Names
// are resolved here, since a name server would learn them and could lie.
func resolve(host string) []netip.Addr {
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
	}
	if ip, err := netip.ParseAddr(host); err == nil && ip.Unmap().IsLoopback() {
		return []netip.Addr{ip.Unmap()}
	}
	return nil
}

// Client returns a client whose every connection, a redirect's included, goes
// to a loopback address. Any other fails with a *ForeignError before it opens.
// It keeps no idle connection, so it needs no closing.
func Client() *http.Client {
	return &http.Client{
		Transport: &http.Transport{Proxy: nil, DialContext: dial, DisableKeepAlives: true},
		CheckRedirect: func(_ *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return errors.New("too many redirects")
			}
			return nil
		},
	}
}

func dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	ips := resolve(host)
	if len(ips) == 0 {
		return nil, &ForeignError{Host: host}
	}
	dialer := net.Dialer{Timeout: 10 * time.Second}
	var first error
	for _, ip := range ips {
		conn, err := dialer.DialContext(ctx, network, net.JoinHostPort(ip.String(), port))
		if err == nil {
			return conn, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}
