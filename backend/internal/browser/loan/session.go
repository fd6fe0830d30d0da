package loan

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

const (
	callLimit = 45 * time.Second
	// mostOrigins is how many of a site's origins have their local storage copied.
	mostOrigins = 4
)

type params = map[string]any

// Site is one that a browser could lend.
type Site struct {
	Site string
	// Tabs and Cookies count the site's. Title is that of the tab that was used last.
	Tabs, Cookies int
	Title         string
}

// holdings are what a browser has of its sites, with no value.
type holdings struct {
	// Tabs come with the one that was used last first.
	Tabs []heldTab
	// Cookies counts those of each domain.
	Cookies map[string]int
}

type heldTab struct {
	ID         int
	URL, Title string
	// Store is the tab's container in Firefox.
	Store string
}

// Sites lists what a browser could lend: the sites of its tabs, the one used last first, and then those that have cookies.
func Sites(ctx context.Context, from profile.Linked) ([]Site, error) {
	var has holdings
	if err := call(ctx, from.Link, "session.list", nil, &has); err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for domain, n := range has.Cookies {
		counts[siteOfDomain(domain)] += n
	}
	sites := []Site{}
	for _, tab := range has.Tabs {
		of := site.Of(tab.URL)
		if i := slices.IndexFunc(sites, func(s Site) bool { return s.Site == of }); i >= 0 {
			sites[i].Tabs++
		} else if of != "" {
			sites = append(sites, Site{Site: of, Tabs: 1, Title: tab.Title, Cookies: counts[cookieSite(of)]})
		}
	}
	for _, of := range slices.Sorted(maps.Keys(counts)) {
		// A cookie has no port, so a site that needs one is known only by its tab.
		if of != "" && !needsPort(of) && !slices.ContainsFunc(sites, func(s Site) bool { return s.Site == of }) {
			sites = append(sites, Site{Site: of, Cookies: counts[of]})
		}
	}
	return sites, nil
}

func siteOfDomain(domain string) string {
	if domain = strings.TrimPrefix(domain, "."); strings.Contains(domain, ":") {
		domain = "[" + strings.Trim(domain, "[]") + "]"
	}
	return site.Of("http://" + domain)
}

// cookieSite returns a site as its cookies name it, with no port.
func cookieSite(of string) string { return siteOfDomain(hostname("http://" + of)) }

func needsPort(of string) bool {
	_, err := netip.ParseAddr(hostname("http://" + of))
	return err == nil || site.IsLocal(of)
}

// session is the copy of one site's. It lives in memory alone, and no error holds a part of it.
type session struct {
	// cookies are in the browser's own words, so that no attribute is lost on the way.
	cookies []json.RawMessage
	// storage has the items of each origin.
	storage map[string]map[string]string
	secrets []string
	home    string
	// unread are the origins whose local storage could not be read.
	unread []string
}

// Copied says how much of a session a Place was given.
type Copied struct {
	Cookies, Items int
	// Missed names each cookie, and each origin's local storage, that could not be copied.
	Missed []string
}

func take(ctx context.Context, from *link.Link, of string) (*session, error) {
	var has holdings
	if err := call(ctx, from, "session.list", nil, &has); err != nil {
		return nil, err
	}
	tabs := slices.DeleteFunc(has.Tabs, func(tab heldTab) bool { return site.Of(tab.URL) != of })
	s, store := &session{storage: map[string]map[string]string{}}, ""
	if len(tabs) > 0 {
		s.home, store = tabs[0].URL, tabs[0].Store
	}
	hosts, err := s.takeCookies(ctx, from, store, of)
	if err != nil {
		return nil, err
	}
	var origins []string
	for _, tab := range tabs {
		if origin := site.Origin(tab.URL); tab.Store == store && !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	if len(tabs) == 0 && len(s.cookies) > 0 {
		origins = likelyOrigins(of, hosts)
		s.home = origins[0] + "/"
	}
	for _, origin := range origins[:min(len(origins), mostOrigins)] {
		s.takeStorage(ctx, from, store, origin)
	}
	if len(s.cookies)+len(s.storage) == 0 {
		return nil, cmp.Or(ctx.Err(), api.Errorf(api.NotFound, "That browser holds no sign-in for %s. Open the site there, sign in, and lend it again.", of))
	}
	return s, nil
}

// takeCookies returns the hosts that have a cookie of their own.
func (s *session) takeCookies(ctx context.Context, from *link.Link, store, of string) (hosts []string, err error) {
	var all []json.RawMessage
	if err := call(ctx, from, "session.cookies", params{"store": store, "domain": cookieSite(of)}, &all); err != nil {
		return nil, err
	}
	for _, raw := range all {
		var cookie struct {
			Domain, Value string
			HostOnly      bool
		}
		// Below a domain there may be other sites, as on a hosting service.
		if json.Unmarshal(raw, &cookie) != nil || siteOfDomain(cookie.Domain) != cookieSite(of) {
			continue
		}
		s.cookies = append(s.cookies, raw)
		s.keepSecret(cookie.Value)
		if cookie.HostOnly && !slices.Contains(hosts, cookie.Domain) {
			hosts = append(hosts, cookie.Domain)
		}
	}
	return hosts, nil
}

// likelyOrigins guesses where a site with no open tab keeps its local storage.
// Runs start on the first, so the site's front comes before a host that may only serve its API.
func likelyOrigins(of string, hosts []string) (origins []string) {
	if needsPort(of) {
		return []string{"http://" + of}
	}
	front := slices.DeleteFunc(slices.Clone(hosts), func(host string) bool { return host != of && host != "www."+of })
	for _, host := range slices.Concat(front, hosts, []string{of}) {
		if !slices.Contains(origins, "https://"+host) {
			origins = append(origins, "https://"+host)
		}
	}
	return origins
}

func (s *session) takeStorage(ctx context.Context, from *link.Link, store, origin string) {
	var items map[string]string
	if call(ctx, from, "session.storage", params{"store": store, "origin": origin}, &items) != nil {
		s.unread = append(s.unread, origin)
	} else if len(items) > 0 {
		s.storage[origin] = items
	}
	for _, value := range items {
		s.keepSecret(value)
	}
}

var bareHost = lazy.Regexp(`^(\w+://)?[a-z0-9.-]+\.[a-z]+(:\d+)?/?$`)

// keepSecret passes over plain words and addresses, whose removal from a report would hide the host to allow.
func (s *session) keepSecret(value string) {
	word := len(value) < 3*shortestSecret && !strings.ContainsAny(value, "0123456789")
	if len(value) >= shortestSecret && len(value) <= site.MaxURL && !word && !bareHost().MatchString(value) {
		s.secrets = append(s.secrets, value)
	}
}

// give puts the session into a browser, or into one of its containers.
func (s *session) give(ctx context.Context, to *link.Link, store string) (Copied, error) {
	var copied Copied
	missed := slices.Clone(s.unread)
	for origin, items := range s.storage {
		if call(ctx, to, "session.putStorage", params{"store": store, "origin": origin, "items": items}, nil) != nil {
			missed = append(missed, origin)
		} else {
			copied.Items += len(items)
		}
	}
	err := call(ctx, to, "session.putCookies", params{"store": store, "cookies": append([]json.RawMessage{}, s.cookies...)}, &copied.Missed)
	copied.Cookies = len(s.cookies) - len(copied.Missed)
	for i, name := range copied.Missed {
		copied.Missed[i] = "the cookie " + name
	}
	for _, origin := range missed {
		copied.Missed = append(copied.Missed, "the local storage of "+origin)
	}
	if err == nil && copied.Cookies+copied.Items == 0 {
		err = api.Errorf(api.NoBrowser, "The sign-in could not be copied. Load the site in a tab, and lend it again.")
	}
	return copied, err
}

// call runs a method of the extension's, and turns its failures into sentences.
func call(ctx context.Context, l *link.Link, method string, p params, result any) error {
	bounded, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	err := l.Call(bounded, method, p, result)
	failure, failed := errors.AsType[*link.Failure](err)
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case !failed:
		return api.Errorf(api.NoBrowser, "The browser has closed, or does not answer. Open it, and try again.")
	case failure.Code == "no-containers":
		return api.Errorf(api.NoBrowser, "Containers are switched off in that Firefox. Switch on container tabs in its settings, and lend again.")
	case failure.Code == "setting-held":
		return api.Errorf(api.NoBrowser, "A loan needs WebRTC and prefetching off in Firefox, and a policy or another extension keeps them on. Lend from Errand's browser instead.")
	}
	return api.Errorf(api.Internal, "The browser reported: %s.", failure.Message)
}
