package loan

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

const (
	longestAddress = 300
	// A page can make any number of requests. So many of them are reported at once, and so many each second after that.
	reportBurst, reportRate = 100, 10
	// repeatPause is how long the same request is not reported again.
	repeatPause = 2 * time.Second
	// shortestSecret is the length from which a copied value is taken out of a report.
	shortestSecret = 8
)

// Reason says why a request was blocked.
type Reason string

// The reasons.
const (
	// OffList is the one that Place.Allow mends.
	OffList Reason = "host"
	// Write is a write or a WebSocket under ReadOnly.
	Write Reason = "write"
	// Private is Errand's own port, or under Public, this computer or its network.
	Private Reason = "private"
)

// Blocked is a request that did not leave. A page chose its text.
type Blocked struct {
	At     time.Time
	Method string
	// URL has no query, fragment, user or password, and no value that was copied.
	URL string
	// Host is what to give to Place.Allow.
	Host string
	// Kind is the browser's word for the request, such as "image" or "websocket". It may be empty.
	Kind   string
	Reason Reason
}

// reporter turns refusals into a bounded stream of Blocked.
type reporter struct {
	tell  func(Blocked)
	limit *rate.Limiter

	mu      sync.Mutex
	secrets []string
	recent  map[Blocked]time.Time
}

func newReporter(tell func(Blocked), secrets []string) *reporter {
	return &reporter{tell: tell, secrets: secrets, limit: rate.NewLimiter(reportRate, reportBurst), recent: map[Blocked]time.Time{}}
}

// Report tells of a request that was stopped before it came to the fence, as the fence would have.
func (p *Place) Report(method, address string, why Reason) {
	p.reports.report(method, address, "", why)
}

var pathOf = lazy.Regexp(`^\w+://[^/?#]*([^?#;]*)`)

func (r *reporter) report(method, address, kind string, why Reason) {
	web := asWeb(address)
	origin, path := site.Origin(web), pathOf().FindStringSubmatch(address)
	if origin == "" || path == nil {
		return
	}
	if web != address {
		origin = "ws" + strings.TrimPrefix(origin, "http")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tell == nil || r.limit.Tokens() < 1 {
		return
	}
	b := Blocked{Method: page.Clip(r.hide(method), 20), URL: page.Clip(r.hide(origin+path[1]), longestAddress), Host: page.Clip(r.hide(site.Host(web)), longestAddress), Kind: kind, Reason: why}
	for old, at := range r.recent {
		if time.Since(at) > repeatPause {
			delete(r.recent, old)
		}
	}
	if _, repeated := r.recent[b]; repeated || !r.limit.Allow() {
		return
	}
	r.recent[b] = time.Now()
	b.At = time.Now()
	r.tell(b)
}

// hide takes out of text each value that was copied, which a page may have put into a path or a host.
func (r *reporter) hide(text string) string {
	for _, secret := range r.secrets {
		for _, in := range []string{text, site.Unescape(text)} {
			if len(secret) <= len(in) && strings.Contains(strings.ToLower(in), strings.ToLower(secret)) {
				text = regexp.MustCompile("(?i)"+regexp.QuoteMeta(secret)).ReplaceAllLiteralString(in, "…")
				break
			}
		}
	}
	return text
}

// end stops the reports. When it returns, none is under way.
func (r *reporter) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tell, r.secrets = nil, nil
}
