// Package webhook posts notices to an address that the user gave. It does not
// decide when, or what they say. No error of its own holds the address or the token.
package webhook

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

// Format is the shape of the request.
type Format string

// The formats.
const (
	// Ntfy is plain text, with ntfy's headers.
	Ntfy Format = "ntfy"
	JSON Format = "json"
)

// longest is the most bytes in an address or a token.
const longest = 2000

// Target is where notices go. All of it is secret: a topic's name is its password.
type Target struct {
	Address string `json:"address"`
	// Authorization is the value of that header, if any.
	Authorization string `json:"authorization,omitempty"`
}

var (
	ntfyTopic = lazy.Regexp(`/[-\w]{1,64}$`)
	// A token that was pasted with its scheme, or as the whole header.
	schemed = lazy.Regexp(`(?i)^(?:authorization:\s*)?(bearer|basic)\s+(\S+)$`)
	visible = lazy.Regexp(`^[!-~]+$`)
)

// Parse reads an address and a token as people type them. The token may be "name:password", or stand in the address.
func Parse(format Format, address, token string) (Target, error) {
	if len(address) > longest || len(token) > longest {
		return Target{}, api.Errorf(api.TooLarge, "An address or a token may hold %d characters at most. Check what you pasted.", longest)
	}
	whole, err := site.Resolve(address, "")
	u, _ := url.Parse(whole)
	if err != nil || u == nil || (u.Scheme != "https" && u.Scheme != "http") {
		return Target{}, api.Errorf(api.BadArgs, "That is not a web address. Write one like https://ntfy.sh/your-topic.")
	}
	if token = strings.TrimSpace(token); u.User != nil {
		if token != "" {
			return Target{}, api.Errorf(api.BadArgs, "The address holds a name and password, and there is a token too. Remove one of the two.")
		}
		password, _ := u.User.Password()
		token = "Basic " + basic(u.User.Username()+":"+password)
	}
	u.User, u.Fragment, u.RawFragment = nil, "", ""
	if format == Ntfy {
		if u.Path, u.RawPath = strings.TrimRight(u.Path, "/"), ""; !ntfyTopic().MatchString(u.Path) {
			return Target{}, api.Errorf(api.BadArgs, "An ntfy address ends in a topic of up to 64 letters, digits, - and _, as in https://ntfy.sh/your-topic.")
		}
	}
	authorization, err := authorizationOf(token)
	return Target{u.String(), authorization}, err
}

func authorizationOf(token string) (string, error) {
	scheme := "Bearer"
	switch found := schemed().FindStringSubmatch(token); {
	case token == "":
		return "", nil
	case found != nil:
		scheme, token = cmp.Or(map[string]string{"basic": "Basic"}[strings.ToLower(found[1])], scheme), found[2]
	case strings.Contains(token, ":") && !strings.ContainsAny(token, "\r\n"):
		scheme, token = "Basic", basic(token)
	}
	if !visible().MatchString(token) {
		return "", api.Errorf(api.BadArgs, "A token has no spaces or special letters. Paste it again, or write name:password.")
	}
	return scheme + " " + token, nil
}

func basic(pair string) string { return base64.StdEncoding.EncodeToString([]byte(pair)) }

var keyInQuery = lazy.Regexp(`(?i)[?&][^=&]*(auth|token|key|secret|passw|sig)[^=&]*=`)

// HoldsToken reports whether the target has a token, in its header or in its query.
func (t Target) HoldsToken() bool {
	return t.Authorization != "" || keyInQuery().MatchString(t.Address)
}

// Exposed reports whether requests would cross a network unencrypted.
func (t Target) Exposed() bool {
	return strings.HasPrefix(t.Address, "http:") && !site.IsLocal(site.Host(t.Address))
}
