package phone

import (
	"context"
	"errors"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"errand/backend/api"
)

const retryEvery = 2 * time.Second

// door is the open port: TCP for the page and the signalling, and UDP for the channels.
type door struct {
	server *http.Server
	tcp    net.Listener
	udp    io.Closer
	webrtc *webrtc.API
}

// anyPort picks one below the range that systems give to outgoing connections, so that none of those takes it later.
func anyPort() int { return 20000 + rand.IntN(12000) } //nolint:gosec // it is no secret

// tend opens or closes the door, as the phones and the pairing need. r.mu is held.
func (r *Roster) tend() {
	if r.retry != nil {
		r.retry.Stop()
	}
	wasOpen, wasShut := r.door != nil, r.shut != nil
	needed := r.Page != nil && !r.closed && (len(r.kept.Phones) > 0 || r.pairing.underWay())
	r.shut = nil
	switch {
	case needed && r.door == nil:
		if r.shut = r.open(); r.shut != nil {
			r.retry = time.AfterFunc(retryEvery, func() {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.tend()
			})
		}
	case !needed && r.door != nil:
		// The listener is closed by hand too, since the server may not have begun to use it.
		_ = errors.Join(r.door.server.Close(), r.door.tcp.Close(), r.door.udp.Close())
		r.door = nil
	}
	if wasOpen != (r.door != nil) || wasShut != (r.shut != nil) {
		r.Changes.Beat()
	}
}

// open moves to another port only if nothing depends on this one: a phone's key belongs to an origin, and a proxy is set to a port.
func (r *Roster) open() (err error) {
	const tries = 20
	for range tries {
		if r.door, err = openDoor(r.kept.Port, r.handler()); err == nil {
			return nil
		}
		if len(r.kept.Phones) > 0 || r.kept.Route.HTTPS != "" {
			break
		}
		r.kept.Port = anyPort()
	}
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		err = cause.Err
	}
	return api.Errorf(api.Busy, "Phones cannot reach Errand, because it cannot open port %d (%v). Quit the program that uses that port, and Errand takes it by itself. "+
		"Or revoke every phone, clear the HTTPS address and pair again, which picks another port.", r.kept.Port, err)
}

// openDoor listens on IPv4 only: a computer's IPv6 address is often reachable from the whole internet.
func openDoor(port int, handler http.Handler) (*door, error) {
	var config net.ListenConfig
	at := ":" + strconv.Itoa(port)
	tcp, err := config.Listen(context.Background(), "tcp4", at)
	if err != nil {
		return nil, err
	}
	udp, err := config.ListenPacket(context.Background(), "udp4", at)
	if err != nil {
		return nil, errors.Join(err, tcp.Close())
	}
	silent := &logging.DefaultLoggerFactory{Writer: io.Discard}
	mux := ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: udp, Logger: silent.NewLogger("ice")})

	engine := webrtc.SettingEngine{LoggerFactory: silent}
	engine.SetICEUDPMux(mux)
	engine.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	engine.SetIncludeLoopbackCandidate(true)
	// A phone hides behind an mDNS name. Its first packet gives its address, so no multicast port is needed.
	engine.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	engine.SetPrflxAcceptanceMinWait(0)
	engine.SetSTUNGatherTimeout(2 * time.Second)
	engine.SetICETimeouts(8*time.Second, 7*time.Second, 2*time.Second)
	engine.SetSCTPMaxMessageSize(longestRequest)

	server := &http.Server{
		Handler: handler, ConnState: new(crowd).track, ErrorLog: log.New(io.Discard, "", 0), MaxHeaderBytes: 16 << 10,
		ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 30 * time.Second,
	}
	go server.Serve(tcp) //nolint:errcheck // it returns at Close
	return &door{server, tcp, mux, webrtc.NewAPI(webrtc.WithSettingEngine(engine), webrtc.WithMediaEngine(&webrtc.MediaEngine{}))}, nil
}
