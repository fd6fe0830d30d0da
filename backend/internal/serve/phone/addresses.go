package phone

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

// Address is one at which a phone can reach this computer.
type Address struct {
	// Host is an IP address, or the user's HTTPS address whole.
	Host   string `json:"host"`
	Origin string `json:"origin"`
	// Network says in a word or two where it leads.
	Network string `json:"network"`
}

// secure reports whether a page from this origin arrives as it was sent.
func secure(origin string) bool { return strings.HasPrefix(origin, "https://") }

// virtual matches the interfaces of containers, virtual machines and tunnels, on which a phone seldom is.
var virtual = lazy.Regexp(`(?i)^(docker|br-|bridge|veth|virbr|lx[cd]br|podman|cni|vmnet|vbox|vEthernet|vmware|virtualbox|u?tun|tap|wg|zt|tailscale)`)

// network is an address of this computer's, on the named interface.
type network struct {
	ip   netip.Addr
	name string
}

// networks lists them with the likeliest first, but for loopback.
func networks() (all []network) {
	interfaces, _ := net.Interfaces() // without them, loopback is left
	for _, in := range interfaces {
		if in.Flags&net.FlagUp == 0 || in.Flags&net.FlagRunning == 0 {
			continue
		}
		assigned, _ := in.Addrs()
		for _, a := range assigned {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().Is4() && !prefix.Addr().IsLoopback() {
				all = append(all, network{prefix.Addr(), in.Name})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b network) int { return cmp.Compare(a.rank(), b.rank()) })
	return all
}

// addresses lists the likeliest first. It always ends with loopback, for a browser on this computer. r.mu is held.
func (r *Roster) addresses() []Address {
	// The gate asks at each step, and the system is slow to answer on Windows.
	if time.Since(r.surveyed) > time.Second {
		r.networks, r.surveyed = networks(), time.Now()
	}
	var list []Address
	add := func(host, network string) { list = append(list, Address{host, r.originOf(host), network}) }
	if r.kept.Route.HTTPS != "" {
		add(r.kept.Route.HTTPS, "your HTTPS address")
	}
	for _, n := range r.networks {
		add(n.ip.String(), n.name)
	}
	add("127.0.0.1", "this computer only")
	return list
}

func (n network) rank() int {
	switch {
	case virtual().MatchString(n.name) || n.ip.IsLinkLocalUnicast():
		return 2
	case !n.ip.IsPrivate():
		return 1
	}
	return 0
}

func (r *Roster) originOf(host string) string {
	if secure(host) {
		return host
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(r.kept.Port))
}

// isAt reports whether the page is served at an origin. r.mu is held.
func (r *Roster) isAt(origin string) bool {
	return origin == r.originOf("localhost") || slices.ContainsFunc(r.addresses(), func(a Address) bool { return a.Origin == origin })
}

// Own lists where the phone's page may be served, which no run may open: the port
// alone for this computer's own names, and each other origin.
func (r *Roster) Own() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.door == nil {
		return nil
	}
	own := []string{strconv.Itoa(r.kept.Port)}
	for _, a := range r.addresses() {
		own = append(own, site.Origin(a.Origin))
	}
	return own
}
