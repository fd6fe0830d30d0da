package phone

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/skip2/go-qrcode"

	"errand/backend/api"
)

// Stage is how far a pairing has come.
type Stage string

// The stages, in order.
const (
	Scan    Stage = "scan"
	Connect Stage = "connect"
	Compare Stage = "compare"
	Paired  Stage = "paired"
	Failed  Stage = "failed"
)

const (
	// scanTime is how long the QR code is good, and compareTime how long the user then has to confirm.
	scanTime    = 5 * time.Minute
	compareTime = 3 * time.Minute
	mostPhones  = 20
	longestName = 40
)

type pairing struct {
	Pairing
	origin string
	// verifier is that of the one-time secret.
	verifier []byte
	timer    *time.Timer
	link     *link
	// replaces is the id that the phone had before, if it has shown that id's key.
	replaces string
}

func (p *pairing) underWay() bool { return p != nil && p.Stage != Paired && p.Stage != Failed }

// Pair opens the port, and makes a one-time code for the Address with this host, or
// for the likeliest. An earlier code is void from then on.
func (r *Roster) Pair(host string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	addresses := r.addresses()
	chosen := slices.IndexFunc(addresses, func(a Address) bool { return host == "" || a.Host == host })
	switch {
	case r.Page == nil || r.closed:
		return api.Errorf(api.Busy, "This Errand serves no phone. Open the app, or run `errand serve`.")
	case chosen < 0:
		return api.Errorf(api.BadArgs, "This computer has no address %.60q. Choose one from the list.", host)
	case len(r.kept.Phones) >= mostPhones:
		return api.Errorf(api.TooLarge, "%d phones are paired already. Revoke one first.", mostPhones)
	}
	host = addresses[chosen].Host
	r.endPairing("A new code was made on the computer. Scan that one.")
	r.pairing = &pairing{Pairing: Pairing{ID: rand.Text(), Stage: Scan, Host: host}}
	r.tend() // which may move to another port
	if err := r.shut; err != nil {
		r.pairing = nil
		r.tend()
		return err
	}
	secret := rand.Text()
	p := r.pairing
	p.origin, p.verifier = r.originOf(host), verifierOf(keyOf(secret))
	p.Link = p.origin + "/#" + secret
	r.allow(scanTime)
	return nil
}

// allow gives the pairing this much time from now. r.mu is held.
func (r *Roster) allow(d time.Duration) {
	p := r.pairing
	if p.timer != nil {
		p.timer.Stop()
	}
	p.ExpiresAt = r.Now().Add(d).UTC()
	p.timer = time.AfterFunc(d+time.Second/10, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.expire()
	})
	r.Changes.Beat()
}

// expire ends a pairing whose time is up. Every use asks, since a timer stands still while the computer sleeps. r.mu is held.
func (r *Roster) expire() {
	if r.pairing.underWay() && !r.Now().Before(r.pairing.ExpiresAt) {
		r.endPairing("The code expired. Show a new one in Errand's Settings.")
		r.tend()
	}
}

// endPairing fails the pairing that is under way, if one is, and tells its phone why. r.mu is held.
func (r *Roster) endPairing(why string) {
	if p := r.pairing; p.underWay() {
		p.Failure = why
		r.finish(Failed, Message{Type: "refused", Text: why})
	}
}

func (r *Roster) finish(stage Stage, last Message) {
	p := r.pairing
	p.Stage, p.Link, p.Code, p.verifier = stage, "", "", nil
	p.timer.Stop()
	r.cut(&last, func(l *link) bool { return l == p.link })
	r.Changes.Beat()
}

// Dismiss rejects the pairing that is under way, or puts away the outcome of the last.
func (r *Roster) Dismiss(ctx context.Context) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if p := r.pairing; p != nil && p.Stage == Compare {
		err = r.note(ctx, "Refused to pair the phone "+p.Name, paired{Name: p.Name, Origin: p.origin}.noted())
	}
	r.endPairing("The pairing was cancelled on the computer.")
	r.pairing = nil
	r.tend()
	r.Changes.Beat()
	return err
}

// Picture returns the QR code as a PNG.
func (r *Roster) Picture() ([]byte, error) {
	p := r.Status().Pairing
	if p == nil || p.Link == "" {
		return nil, api.Errorf(api.NotFound, "There is no code to scan. Make one in Settings.")
	}
	const pixelsPerModule = 12
	return qrcode.Encode(p.Link, qrcode.Medium, -pixelsPerModule)
}

// Confirm says that the phone shows this code too.
func (r *Roster) Confirm(ctx context.Context, code string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire()
	if p := r.pairing; p == nil || p.Stage != Compare || p.Code != code {
		return api.Errorf(api.Stale, "No phone is waiting with that code. Start the pairing again.")
	}
	r.pairing.OnComputer = true
	return r.conclude(ctx)
}

// hearPairing takes a request of the phone that is being paired. It can do nothing else until it is.
func (r *Roster) hearPairing(ctx context.Context, l *link, req Request) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire()
	p := r.pairing
	switch {
	case !p.underWay() || p.link != l:
		return api.Errorf(api.Stale, "That pairing is over. Make a new code on the computer.")
	case req.Type == "hello" && p.Stage == Connect:
		p.Stage, p.Name, p.Code = Compare, nameOf(req.Name), l.code
		r.Changes.Beat()
		return nil
	case req.Type == "confirm" && p.Stage == Compare:
		for _, old := range r.kept.Phones {
			if hmac.Equal(old.Verifier, verifierOf(keyOf(req.OldKey))) {
				p.replaces = old.ID
			}
		}
		p.OnPhone = true
		return r.conclude(ctx)
	case req.Type == "reject":
		r.endPairing("The pairing was rejected on the phone.")
		r.tend()
		return nil
	}
	return api.Errorf(api.NoGrant, "This phone is not paired yet. Confirm the code on both screens.")
}

// conclude hands over the lasting key once both screens have confirmed. r.mu is held.
func (r *Roster) conclude(ctx context.Context) error {
	defer r.Changes.Beat()
	p := r.pairing
	if !p.OnComputer || !p.OnPhone {
		return nil
	}
	defer r.tend()
	key, now := rand.Text(), r.Now().UTC()
	phone := paired{ID: rand.Text(), Name: p.Name, Origin: p.origin, Verifier: verifierOf(keyOf(key)), PairedAt: now, LastSeen: now}
	err := r.note(ctx, "Paired the phone "+phone.Name, phone.noted())
	if err == nil {
		err = r.save(ctx, func(k *kept) { k.Phones = append(k.Phones, phone) })
	}
	if err != nil {
		r.endPairing("The computer could not store the pairing. Check its disk, and try again.")
		return err
	}
	r.finish(Paired, Message{Type: "paired", Phone: phone.ID, Key: key})
	if _, still := r.find(p.replaces); still {
		err = r.revoke(ctx, p.replaces)
	}
	return err
}

// nameOf makes one short, plain line of what a phone calls itself.
func nameOf(given string) string {
	printable := strings.Map(func(c rune) rune {
		if unicode.IsPrint(c) && !unicode.IsMark(c) {
			return c
		}
		return ' '
	}, given)
	name := []rune(strings.Join(strings.Fields(printable), " "))
	return cmp.Or(string(name[:min(len(name), longestName)]), "Phone")
}
