package phone

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"errand/backend/api"
	"errand/backend/internal/guard/cards"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/store/db/dbtest"
	"errand/backend/internal/store/history"
	"errand/backend/internal/store/vault"
	"errand/backend/internal/system/pulse"
)

const patience = 20 * time.Second

// world is a Roster on a real database, trail and card desk, with a clock that a test can put forward.
type world struct {
	*Roster
	t     *testing.T
	ahead atomic.Int64
	// asked gets each goal and Stop that reaches the runner.
	asked chan string
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{t: t, asked: make(chan string, 10)}
	c := Config{DB: dbtest.Open(t), Vault: vault.NewTemporary(), Changes: &pulse.Pulse{}, Runs: runs(w.asked)}
	c.Page = http.HandlerFunc(func(rw http.ResponseWriter, _ *http.Request) { fmt.Fprint(rw, "the page") })
	c.Now = func() time.Time { return time.Now().Add(time.Duration(w.ahead.Load())) }
	c.Trail = must(trail.Open(t.Context(), c.DB, c.Vault, filepath.Join(t.TempDir(), "head")))
	c.History = history.New(c.DB, c.Changes)
	c.Cards = cards.New(c.History, c.Trail, time.Minute)
	w.Roster = must(Open(t.Context(), c))
	t.Cleanup(func() { w.Close() })
	w.ok(c.History.SaveRun(t.Context(), api.Run{ID: "run", Goal: "Sign up", Status: api.Running}, api.Event{Type: api.EventStatus}))
	return w
}

type runs chan<- string

func (r runs) StartFrom(_ context.Context, source api.Source, req api.RunRequest) (api.Run, error) {
	r <- string(source) + ": " + req.Goal
	return api.Run{}, nil
}

func (r runs) Stop(_ context.Context, id string) (api.Run, error) {
	r <- "stop " + id
	return api.Run{}, nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (w *world) ok(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) restart() {
	w.Close()
	w.Roster = must(Open(w.t.Context(), w.Config))
}

// until waits for a condition, which it tests again at each change.
func (w *world) until(what string, holds func(Status) bool) {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	for seen := w.Changes.Count(); !holds(w.Status()); seen = w.Changes.Count() {
		if !holds(w.Status()) && w.Changes.Wait(ctx, seen) != nil {
			w.t.Fatalf("not so: %s; %+v", what, w.Status())
		}
	}
}

func (w *world) at() string { return fmt.Sprintf("127.0.0.1:%d", w.Status().Port) }

// raise raises a card, and returns where it arrives once it is settled.
func (w *world) raise(card api.Card) <-chan api.Card {
	card.RunID = "run"
	settled := make(chan api.Card, 1)
	ctx, withdraw := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		card, _ := w.Cards.Ask(ctx, card, "")
		settled <- card
	}()
	w.t.Cleanup(func() {
		withdraw()
		<-done
	})
	return settled
}

func approval(a api.Action) api.Card {
	return api.Card{Kind: api.Approval, Title: "Send it", Actions: []api.Action{a}, Fields: a.Values, Offers: []api.Offer{api.Always}}
}

// request returns the listener's status and body.
func (w *world) request(method, path string, body []byte, headers ...string) (int, string) {
	req := must(http.NewRequest(method, "http://"+w.at()+path, bytes.NewReader(body)))
	req.Close = true
	for i := 0; i < len(headers); i += 2 {
		if req.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			req.Host = headers[i+1]
		}
	}
	res, err := http.DefaultClient.Do(req)
	w.ok(err)
	defer res.Body.Close()
	return res.StatusCode, string(must(io.ReadAll(res.Body)))
}

// holder has a one-time secret, or a phone's id and key, at an origin.
type holder struct{ origin, id, key string }

// scan starts a pairing, and reads its link.
func (w *world) scan(host string) holder {
	w.ok(w.Pair(host))
	origin, secret, _ := strings.Cut(w.Status().Pairing.Link, "/#")
	return holder{origin: origin, key: secret}
}

// pair goes through a whole pairing.
func (w *world) pair(host string) holder {
	h := w.scan(host)
	p := w.connect(h)
	p.must(Request{Type: "hello", Name: "Pixel"})
	p.must(Request{Type: "confirm"})
	w.ok(w.Confirm(w.t.Context(), p.code))
	paired := p.next("paired")
	return holder{h.origin, paired.Phone, paired.Key}
}

// peer plays the page's part with pion.
type peer struct {
	*world
	holder
	offer   offer
	conn    *webrtc.PeerConnection
	channel *webrtc.DataChannel
	code    string
	session []byte
	place   int

	opened, closed chan struct{}
	replies, heard chan Message
}

// newPeer makes an offer with a good proof. Like a phone's, it names no address unless it has servers.
func (w *world) newPeer(h holder, config webrtc.Configuration) *peer {
	var engine webrtc.SettingEngine
	engine.SetIncludeLoopbackCandidate(true)
	engine.SetIPFilter(net.IP.IsLoopback)
	engine.SetRemoteIPFilter(net.IP.IsLoopback)
	engine.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	engine.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	engine.SetRelayAcceptanceMinWait(0)
	p := &peer{
		world: w, holder: h, conn: must(webrtc.NewAPI(webrtc.WithSettingEngine(engine)).NewPeerConnection(config)),
		opened: make(chan struct{}), closed: make(chan struct{}), replies: make(chan Message, 100), heard: make(chan Message, 1000),
	}
	w.t.Cleanup(func() { _ = p.conn.Close() })
	p.channel = must(p.conn.CreateDataChannel("errand", nil))
	p.channel.OnOpen(func() { close(p.opened) })
	p.channel.OnClose(func() { close(p.closed) })
	var whole []byte
	p.channel.OnMessage(func(piece webrtc.DataChannelMessage) {
		if len(piece.Data) > 16<<10 {
			w.t.Errorf("a piece of %d bytes is more than every browser takes", len(piece.Data))
		}
		if whole = append(whole, piece.Data[1:]...); piece.Data[0] == 0 {
			var m Message
			_ = json.Unmarshal(whole, &m)
			whole = nil
			map[bool]chan Message{true: p.replies, false: p.heard}[m.Type == "reply"] <- m
		}
	})
	described, gathered := must(p.conn.CreateOffer(nil)), webrtc.GatheringCompletePromise(p.conn)
	w.ok(p.conn.SetLocalDescription(described))
	if <-gathered; config.ICEServers != nil {
		described = *p.conn.LocalDescription()
	}
	var reply struct{ Challenge string }
	_, body := w.request(http.MethodPost, "/challenge", nil, "Origin", h.origin)
	w.ok(json.Unmarshal([]byte(body), &reply))
	p.offer = offer{Phone: h.id, Challenge: reply.Challenge, Nonce: rand.Text(), SDP: described.SDP}
	p.prove()
	return p
}

func (p *peer) prove() {
	proof := keyOf(p.key)
	subtle.XORBytes(proof, proof, p.offer.mask(verifierOf(keyOf(p.key)), p.origin))
	p.offer.Proof = hex.EncodeToString(proof)
}

// signal posts the offer, and returns the code of the refusal, if it is refused.
func (p *peer) signal() string {
	var reply struct{ SDP, Proof, Code string }
	_, body := p.request(http.MethodPost, "/connect", must(json.Marshal(p.offer)), "Origin", p.origin)
	if p.ok(json.Unmarshal([]byte(body), &reply)); reply.Code != "" {
		return reply.Code
	}
	h, key := handshake{p.offer, reply.SDP}, keyOf(p.key)
	if reply.Proof != h.proof(key) {
		p.t.Fatal("the computer's proof is wrong")
	}
	p.code, p.session = h.code(key), h.sessionKey(key)
	p.ok(p.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: reply.SDP}))
	return ""
}

func (p *peer) open() *peer {
	p.t.Helper()
	if refused := p.signal(); refused != "" {
		p.t.Fatalf("refused: %s", refused)
	}
	receive(p.t, p.opened)
	return p
}

func (w *world) offering(h holder) *peer { return w.newPeer(h, webrtc.Configuration{}) }

// connect opens a channel, on which a paired phone says hello.
func (w *world) connect(h holder) *peer {
	p := w.offering(h).open()
	if h.id != "" {
		p.must(Request{Type: "hello"})
	}
	return p
}

func (p *peer) seal(req Request) []byte {
	body := must(json.Marshal(req))
	p.place++
	return append(tag(p.session, p.place-1, body), body...)
}

// ask returns why the request failed, or "".
func (p *peer) ask(req Request) string {
	p.t.Helper()
	p.ok(p.channel.Send(p.seal(req)))
	return receive(p.t, p.replies).Text
}

func (p *peer) must(req Request) {
	p.t.Helper()
	if failure := p.ask(req); failure != "" {
		p.t.Fatalf("%s: %s", req.Type, failure)
	}
}

func (p *peer) next(kind string) Message {
	p.t.Helper()
	for {
		if m := receive(p.t, p.heard); m.Type == kind {
			return m
		}
	}
}

// card waits until the phone is shown just one.
func (p *peer) card() Waiting {
	for {
		if m := p.next("cards"); len(m.Cards) == 1 {
			return m.Cards[0]
		}
	}
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q lacks %q", text, want)
	}
}
