// Package phone pairs phones, and lets them follow runs and answer cards over a
// WebRTC data channel. Its port is open only while a phone is paired or being
// paired, and serves the phone's page and the signalling, never the local API.
// docs/phone.md has the protocol.
package phone

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/guard/cards"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/store/db"
	"errand/backend/internal/store/history"
	"errand/backend/internal/store/vault"
	"errand/backend/internal/system/pulse"
)

const document = "phones"

// Runs starts and stops runs.
type Runs interface {
	StartFrom(ctx context.Context, source api.Source, req api.RunRequest) (api.Run, error)
	Stop(ctx context.Context, id string) (api.Run, error)
}

// Config holds what a Roster works with.
type Config struct {
	// Page serves the phone page's files. Without it no port is ever opened.
	Page    http.Handler
	DB      *gorm.DB
	Vault   *vault.Vault
	Trail   *trail.Trail
	History *history.History
	Cards   *cards.Desk
	Runs    Runs
	Changes *pulse.Pulse
	// Now is the clock. The default is the system's.
	Now func() time.Time
}

// kept is what lasts across restarts. None of it lets a reader act as a phone.
type kept struct {
	Port   int      `json:"port"`
	Phones []paired `json:"phones"`
	// Route has no password; SealedPassword is that of its TURN server.
	Route          Route  `json:"route"`
	SealedPassword []byte `json:"sealedPassword,omitempty"`
}

type paired struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Origin is the one whose page holds the key, and the only one from which the key counts.
	Origin   string    `json:"origin"`
	Verifier []byte    `json:"verifier"`
	PairedAt time.Time `json:"pairedAt"`
	LastSeen time.Time `json:"lastSeen"`
}

// Roster holds the paired phones, their links and the listener.
type Roster struct {
	Config
	challenges *challenges
	attempts   *attempts

	// mu guards all below. Nothing that holds it waits for a link's goroutine.
	mu      sync.Mutex
	kept    kept
	pairing *pairing
	links   []*link
	door    *door
	// shut says why there is no door though one is needed, and retry tries again.
	shut   error
	retry  *time.Timer
	closed bool
	// networks are as they were when surveyed.
	networks []network
	surveyed time.Time
}

// Open loads the paired phones, and listens if there are any. A port that is
// taken is no error: Status reports it, and it is tried again.
func Open(ctx context.Context, c Config) (*Roster, error) {
	if c.Now == nil {
		c.Now = time.Now
	}
	r := &Roster{Config: c, challenges: newChallenges(), attempts: newAttempts()}
	if err := db.Load(ctx, c.DB, document, &r.kept); err != nil {
		return nil, err
	}
	// Settings names the port before it is first opened, for a proxy to be set to.
	if r.kept.Port == 0 {
		r.kept.Port = anyPort()
		if err := db.Save(ctx, c.DB, document, r.kept); err != nil {
			return nil, err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tend()
	return r, nil
}

// Close cuts every link and closes the port.
func (r *Roster) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	r.endPairing("Errand closed.")
	r.cut(nil, func(*link) bool { return true })
	r.tend()
}

// Revoke forgets a phone, and cuts its links.
func (r *Roster) Revoke(ctx context.Context, id string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.tend()
	return r.revoke(ctx, id)
}

func (r *Roster) revoke(ctx context.Context, id string) error {
	gone, ok := r.find(id)
	if !ok {
		return api.Errorf(api.NotFound, "That phone is not paired. It may have been revoked already.")
	}
	// Cut first, so that a failing disk leaves no live channel.
	r.cut(&Message{Type: "revoked"}, func(l *link) bool { return l.phone == id })
	err := r.save(ctx, func(k *kept) { k.Phones = slices.DeleteFunc(k.Phones, func(p paired) bool { return p.ID == id }) })
	if err != nil {
		return err
	}
	return r.note(ctx, "Revoked the phone "+gone.Name, gone.noted())
}

func (r *Roster) find(id string) (paired, bool) {
	at := slices.IndexFunc(r.kept.Phones, func(p paired) bool { return p.ID == id })
	if at < 0 {
		return paired{}, false
	}
	return r.kept.Phones[at], true
}

// cut ends the links that match, with a last message if there is one. r.mu is held.
func (r *Roster) cut(last *Message, match func(*link) bool) {
	var ending sync.WaitGroup
	var seen []string
	r.links = slices.DeleteFunc(r.links, func(l *link) bool {
		if !match(l) {
			return false
		}
		if l.live {
			seen = append(seen, l.phone)
		}
		ending.Go(func() { l.end(last) })
		return true
	})
	ending.Wait()
	r.saw(seen...)
}

// saw records that phones were there just now. r.mu is held.
func (r *Roster) saw(ids ...string) {
	if len(ids) == 0 {
		return
	}
	// If the disk refuses, the list shows an older time.
	_ = r.save(context.Background(), func(k *kept) {
		for i, p := range k.Phones {
			if slices.Contains(ids, p.ID) {
				k.Phones[i].LastSeen = r.Now().UTC()
			}
		}
	})
}

// save changes what is kept, or if the disk refuses, nothing. r.mu is held.
func (r *Roster) save(ctx context.Context, edit func(*kept)) error {
	next := r.kept
	next.Phones = slices.Clone(next.Phones)
	edit(&next)
	if err := db.Save(context.WithoutCancel(ctx), r.DB, document, next); err != nil {
		return err
	}
	r.kept = next
	r.Changes.Beat()
	return nil
}

func (r *Roster) note(ctx context.Context, title string, record any) error {
	defer r.Changes.Beat() // so that Activity shows the entry
	return r.Trail.Append(context.WithoutCancel(ctx), "", trail.KindSetting, title, record)
}

// noted is what the trail keeps of a phone.
func (p paired) noted() any { return map[string]string{"name": p.Name, "address": p.Origin} }
