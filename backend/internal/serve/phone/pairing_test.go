package phone

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/png"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"errand/backend/api"
	"errand/backend/internal/store/vault"
)

const local = "127.0.0.1"

// portsHeld says which of the port's two protocols Errand holds.
func (w *world) portsHeld() (held string) {
	if l, err := net.Listen("tcp4", w.at()); err != nil {
		held += "tcp"
	} else {
		l.Close()
	}
	if l, err := net.ListenPacket("udp4", w.at()); err != nil {
		held += "udp"
	} else {
		l.Close()
	}
	return held
}

func (w *world) stored(table, column string) string {
	var rows []string
	w.ok(w.DB.Table(table).Pluck(column, &rows).Error)
	return strings.Join(rows, "\n")
}

func TestThePortIsOpenOnlyForAPairingOrAPairedPhone(t *testing.T) {
	w := newWorld(t)
	equal(t, "at first", w.Status().Listening, false)
	w.scan(local)
	equal(t, "while pairing", w.portsHeld(), "tcpudp")
	w.ok(w.Dismiss(t.Context()))
	equal(t, "once cancelled", w.portsHeld(), "")

	h := w.pair(local)
	w.restart()
	equal(t, "the address after a restart", "http://"+w.at(), h.origin)
	p := w.connect(h)
	w.until("connected", func(s Status) bool { return s.Phones[0].Connected })
	w.ok(w.Revoke(t.Context(), h.id))
	p.next("revoked")
	receive(t, p.closed)
	equal(t, "once revoked", w.portsHeld(), "")
	contains(t, w.stored("trail", "body"), "Paired the phone Pixel")
	contains(t, w.stored("trail", "body"), "Revoked the phone Pixel")
}

func TestAPortThatIsTakenIsReportedAndTakenBack(t *testing.T) {
	w := newWorld(t)
	h := w.pair(local)
	w.Close()
	other := must(net.Listen("tcp4", w.at()))
	w.restart()
	contains(t, w.Status().Problem, fmt.Sprintf("cannot open port %d", w.Status().Port))
	equal(t, "pairing meanwhile is refused", api.HasCode(w.Pair(local), api.Busy), true)
	other.Close()
	w.until("listening", func(s Status) bool { return s.Listening && s.Problem == "" })
	w.connect(h)
}

func TestTheFirstPairingAvoidsAPortThatIsTaken(t *testing.T) {
	w := newWorld(t)
	taken := w.at()
	defer must(net.Listen("tcp4", taken)).Close()
	if h := w.pair(local); strings.HasSuffix(h.origin, taken) {
		t.Errorf("paired at %s", h.origin)
	}
}

func TestThePictureHoldsTheLink(t *testing.T) {
	w := newWorld(t)
	h := w.scan("")
	bitmap := must(gozxing.NewBinaryBitmapFromImage(must(png.Decode(bytes.NewReader(must(w.Picture()))))))
	read := must(qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true}))
	equal(t, "the code", read.GetText(), h.origin+"/#"+h.key)
}

func TestACodeWorksOnceAndNotForLong(t *testing.T) {
	w := newWorld(t)
	w.pair(local) // keeps the port open
	replaced, h := w.scan(local), w.scan(local)
	equal(t, "a replaced code", w.offering(replaced).signal(), "no-code")
	first := w.offering(h)
	equal(t, "its first use, after a wrong one", first.signal(), "")
	equal(t, "the same request again", first.signal(), "no-code")
	equal(t, "its second use", w.offering(h).signal(), "no-code")
	equal(t, "the link once used", w.Status().Pairing.Link, "")

	h = w.scan(local)
	w.ahead.Store(int64(scanTime))
	equal(t, "an expired code", w.offering(h).signal(), "no-code")
	contains(t, w.Status().Pairing.Failure, "expired")
}

func TestBothScreensMustConfirm(t *testing.T) {
	w := newWorld(t)
	w.raise(approval(api.Action{Effect: api.Send}))
	p := w.connect(w.scan(local))
	p.must(Request{Type: "hello", Name: " Sam's\n\u202ephone " + strings.Repeat("x", 99)})
	shown := w.Status().Pairing
	equal(t, "the computer's code", shown.Code, p.code)
	equal(t, "the name", shown.Name, "Sam's phone "+strings.Repeat("x", 28))
	equal(t, "another code is refused", api.HasCode(w.Confirm(t.Context(), p.code+"1"), api.Stale), true)
	w.ok(w.Confirm(t.Context(), p.code))
	contains(t, p.ask(Request{Type: "stop", ID: "run"}), "not paired yet")
	equal(t, "messages before the phone confirms", len(p.heard), 0)
	equal(t, "phones", len(w.Status().Phones), 0)

	w.ok(p.channel.Send(p.seal(Request{Type: "reject"})))
	contains(t, p.next("refused").Text, "rejected")
	equal(t, "listening", w.Status().Listening, false)

	p = w.connect(w.scan(local))
	p.must(Request{Type: "hello"})
	p.must(Request{Type: "confirm"})
	w.ahead.Store(int64(compareTime + time.Second))
	equal(t, "confirming too late is refused", api.HasCode(w.Confirm(t.Context(), p.code), api.Stale), true)
	contains(t, p.next("refused").Text, "expired")
	equal(t, "phones", len(w.Status().Phones), 0)
}

func TestPairingAgainReplacesAPhoneOnlyWithItsKey(t *testing.T) {
	w := newWorld(t)
	old := w.pair(local)
	for _, shown := range []string{old.id, old.key} {
		p := w.connect(w.scan(local))
		p.must(Request{Type: "hello"})
		p.must(Request{Type: "confirm", OldKey: shown})
		w.ok(w.Confirm(t.Context(), p.code))
		equal(t, "phones", len(w.Status().Phones), 2)
	}
	equal(t, "the old key", w.offering(old).signal(), "unpaired")
}

func TestNoKeyIsStoredAndNoVaultIsNeeded(t *testing.T) {
	w := newWorld(t)
	w.Vault = &vault.Vault{}
	h := w.pair(local)
	w.restart()
	w.connect(h)
	stored := w.stored("entries", "value") + w.stored("trail", "body")
	contains(t, stored, h.id)
	for _, secret := range []string{h.key, base64.StdEncoding.EncodeToString(keyOf(h.key))} {
		equal(t, "the key is stored", strings.Contains(stored, secret), false)
	}
}
