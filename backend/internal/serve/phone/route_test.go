package phone

import (
	"net"
	"strings"
	"testing"

	"github.com/pion/turn/v5"
	"github.com/pion/webrtc/v4"

	"errand/backend/api"
	"errand/backend/internal/store/vault"
)

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[Route]Route{
		{HTTPS: " Errand.Example.com/ "}:                               {HTTPS: "https://errand.example.com"},
		{HTTPS: "HTTPS://errand.example.com:443"}:                      {HTTPS: "https://errand.example.com"},
		{HTTPS: "bücher.example:8443"}:                                 {HTTPS: "https://xn--bcher-kva.example:8443"},
		{STUN: "stun.example.com:3478"}:                                {STUN: "stun:stun.example.com:3478"},
		{STUN: " STUN://stun.example.com/", Password: "x"}:             {STUN: "stun:stun.example.com"},
		{TURN: "turns:t.example:443?transport=tcp", Username: " sam "}: {TURN: "turns:t.example:443?transport=tcp", Username: "sam"},
	} {
		got, err := typed.checked()
		if got != want || err != nil {
			t.Errorf("%+v: got %+v, %v", typed, got, err)
		}
	}
	for _, typed := range []Route{
		{HTTPS: "http://errand.example.com"}, {HTTPS: "https://example.com/errand"}, {HTTPS: "https://sam:pw@example.com"}, {HTTPS: "javascript:alert(1)"}, {HTTPS: "not a host"},
		{STUN: "turn:t.example"}, {STUN: "https://stun.example"}, {STUN: "a b"}, {STUN: "s.example:99999"}, {STUN: "stun:"},
		{TURN: "turn:t.example"}, {TURN: "turn:sam@t.example", Username: "sam"},
	} {
		if got, err := typed.checked(); !api.HasCode(err, api.BadArgs) {
			t.Errorf("%+v: got %+v, %v", typed, got, err)
		}
	}
}

func TestAPhoneConnectsThroughTheUsersTURNServer(t *testing.T) {
	w := newWorld(t)
	const password = "relay-kettle-7"
	socket := must(net.ListenPacket("udp4", "127.0.0.1:0"))
	relay := must(turn.NewServer(turn.ServerConfig{
		AuthHandler: func(a *turn.RequestAttributes) (string, []byte, bool) {
			return a.Username, turn.GenerateAuthKey("sam", a.Realm, password), true
		},
		Realm: "test",
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn: socket, RelayAddressGenerator: &turn.RelayAddressGeneratorStatic{RelayAddress: net.ParseIP(local), Address: local},
		}},
	}))
	t.Cleanup(func() { _ = relay.Close() })
	route := Route{TURN: "turn:" + socket.LocalAddr().String(), Username: "sam"}
	equal(t, "no password is refused", api.HasCode(w.SetRoute(t.Context(), route), api.BadArgs), true)
	w.ok(w.SetRoute(t.Context(), Route{TURN: route.TURN, Username: "sam", Password: password}))
	w.ok(w.SetRoute(t.Context(), route)) // keeps the password
	equal(t, "it is stored plain", strings.Contains(w.stored("entries", "value")+w.stored("trail", "body"), password), false)

	h := w.pair(local)
	servers := w.connect(h).next("welcome").Servers
	p := w.newPeer(h, webrtc.Configuration{ICEServers: forPion(servers), ICETransportPolicy: webrtc.ICETransportPolicyRelay}).open()
	p.must(Request{Type: "hello"})
	contains(t, p.conn.RemoteDescription().SDP, "typ relay")

	w.Close()
	w.Vault = &vault.Vault{}
	w.restart()
	contains(t, w.Status().Problem, "Unlock the vault")
	equal(t, "servers with a closed vault", len(w.connect(h).next("welcome").Servers), 0)
	route.Password = password
	equal(t, "a password with a closed vault is refused", api.HasCode(w.SetRoute(t.Context(), route), api.BadArgs), true)
}
