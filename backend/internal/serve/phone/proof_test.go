package phone

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/pion/webrtc/v4"

	"errand/backend/api"
)

func TestAnOfferCountsOnlyAsItWasMade(t *testing.T) {
	w := newWorld(t)
	h := w.pair(local)
	other := fingerprintLine().FindString(w.offering(h).offer.SDP)
	for name, tamper := range map[string]func(*peer){
		"another fingerprint": func(p *peer) { p.offer.SDP = fingerprintLine().ReplaceAllString(p.offer.SDP, other) },
		"another nonce":       func(p *peer) { p.offer.Nonce += "x" },
		"another key":         func(p *peer) { p.key += "x"; p.prove() },
		"a made-up challenge": func(p *peer) { p.offer.Challenge = newChallenges().issue(w.Now()); p.prove() },
		"a used challenge":    func(p *peer) { equal(t, "its first use", p.signal(), "") },
		"an old challenge":    func(*peer) { w.ahead.Add(int64(2 * challengeLife)) },
		"from before a start": func(*peer) { w.restart() },
		"the stored verifier": func(p *peer) { p.offer.Proof = hex.EncodeToString(verifierOf(keyOf(p.key))) },
	} {
		p := w.offering(h)
		tamper(p)
		equal(t, name, p.signal(), "stale")
	}
	p := w.offering(h)
	p.offer.SDP += other + "\r\n"
	p.prove()
	equal(t, "two fingerprints", p.signal(), "bad-args")
}

func TestNoChannelOpensToAnotherCertificateThanTheProvenOne(t *testing.T) {
	w := newWorld(t)
	h := w.scan(local)
	p := w.offering(h)
	p.offer.SDP = fingerprintLine().ReplaceAllString(p.offer.SDP, fingerprintLine().FindString(w.offering(h).offer.SDP))
	p.prove()
	equal(t, "the signalling", p.signal(), "")
	w.until("failed", func(s Status) bool { return s.Pairing.Stage == Failed })
	equal(t, "the channel is open", p.channel.ReadyState() == webrtc.DataChannelStateOpen, false)
}

func TestTheShortCodeDependsOnSecretAndBothFingerprints(t *testing.T) {
	code := func(secret, phone, computer string) string {
		return handshake{offer{SDP: "a=fingerprint:" + phone}, "a=fingerprint:" + computer}.code(keyOf(secret))
	}
	codes := []string{code("s", "A", "B"), code("t", "A", "B"), code("s", "C", "B"), code("s", "A", "C"), code("s", "B", "A")}
	slices.Sort(codes)
	equal(t, "distinct codes", len(slices.Compact(codes)), 5)
}

func TestAMessageCountsOnceAndOnItsOwnConnection(t *testing.T) {
	w := newWorld(t)
	h := w.pair(local)
	first := w.connect(h)
	stop := first.seal(Request{Type: "stop", ID: "run"})
	w.ok(first.channel.Send(stop))
	equal(t, "the first time", receive(t, w.asked), "stop run")

	second, third := w.connect(h), w.connect(h)
	altered := []byte(strings.Replace(string(third.seal(Request{Type: "stop", ID: "run"})), `"run"`, `"nur"`, 1))
	for p, message := range map[*peer][]byte{first: stop, second: stop, third: altered, w.connect(h): []byte("short")} {
		w.ok(p.channel.Send(message))
		receive(t, p.closed)
	}
	equal(t, "further requests that were obeyed", len(w.asked), 0)
}

func TestARevokedPhoneAnswersNothing(t *testing.T) {
	w := newWorld(t)
	h, other := w.pair(local), w.pair(local)
	p, stays := w.connect(h), w.connect(other)
	settled := w.raise(approval(api.Action{Effect: api.Send}))
	id := p.card().Card.ID
	w.ok(w.Revoke(t.Context(), h.id))
	_ = p.channel.Send(p.seal(Request{Type: "answer", ID: id, Answer: &api.CardAnswer{Answer: api.Approve}}))
	receive(t, p.closed)
	equal(t, "connecting again", w.offering(h).signal(), "unpaired")
	stays.must(Request{Type: "answer", ID: id, Answer: &api.CardAnswer{Answer: api.Deny}})
	equal(t, "the answer", receive(t, settled).Answer, api.Deny)
}
