package phone

import (
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// failuresEach may come at once from one address, and then one in each failureRest. failuresInAll is for all, with one a second.
	failuresEach  = 10
	failureRest   = 6 * time.Second
	failuresInAll = 60

	connectionsEach  = 24
	connectionsInAll = 128
)

// attempts counts failed requests.
type attempts struct {
	mu  sync.Mutex
	all *rate.Limiter
	// each stays small, since only a failure that all has room for adds to it.
	each map[string]*rate.Limiter
}

func newAttempts() *attempts {
	return &attempts{all: rate.NewLimiter(1, failuresInAll), each: map[string]*rate.Limiter{}}
}

// spent reports whether an address may try no more for now.
func (a *attempts) spent(address string, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	own := a.each[address]
	return a.all.TokensAt(now) < 1 || (own != nil && own.TokensAt(now) < 1)
}

// fail counts a failure, and reports whether it was within the limits. One address cannot use up the share of all.
func (a *attempts) fail(address string, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.each, func(_ string, own *rate.Limiter) bool { return own.TokensAt(now) >= failuresEach })
	if a.all.TokensAt(now) < 1 {
		return false
	}
	if a.each[address] == nil {
		a.each[address] = rate.NewLimiter(rate.Every(failureRest), failuresEach)
	}
	return a.each[address].AllowN(now, 1) && a.all.AllowN(now, 1)
}

// crowd bounds the open connections. It turns no newcomer away, which would let a stranger
// keep a phone out by holding every place: it closes the oldest of the address that has the most.
type crowd struct {
	mu   sync.Mutex
	open []net.Conn
}

func (c *crowd) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if state == http.StateClosed {
		c.open = slices.DeleteFunc(c.open, func(other net.Conn) bool { return other == conn })
	}
	if state != http.StateNew {
		return
	}
	c.open = append(c.open, conn)
	counts, greediest := map[string]int{}, ""
	for _, other := range c.open {
		from := hostOf(other.RemoteAddr().String())
		if counts[from]++; counts[from] > counts[greediest] {
			greediest = from
		}
	}
	if counts[greediest] > connectionsEach || len(c.open) > connectionsInAll {
		oldest := slices.IndexFunc(c.open, func(other net.Conn) bool { return hostOf(other.RemoteAddr().String()) == greediest })
		_ = c.open[oldest].Close()
		c.open = slices.Delete(c.open, oldest, oldest+1)
	}
}

func hostOf(address string) string {
	host, _, _ := net.SplitHostPort(address) // a connection's always has a port
	return host
}
