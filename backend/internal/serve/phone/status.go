package phone

import (
	"slices"
	"time"

	"errand/backend/api"
)

// Status is what Settings shows.
type Status struct {
	Phones  []Entry  `json:"phones" nullable:"false"`
	Pairing *Pairing `json:"pairing,omitempty"`
	// Addresses are those at which a phone can be paired, the likeliest first.
	Addresses []Address `json:"addresses" nullable:"false"`
	Port      int       `json:"port"`
	Listening bool      `json:"listening"`
	// Problem says why Errand does not listen though it should, and what to do.
	Problem string `json:"problem,omitempty"`
	// Route never has its Password. HasPassword says that one is stored.
	Route       Route `json:"route"`
	HasPassword bool  `json:"hasPassword"`
}

// Entry is a paired phone.
type Entry struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Address string `json:"address"`
	// Secure is set for one that was paired over HTTPS, and so may do everything.
	Secure    bool      `json:"secure"`
	Connected bool      `json:"connected"`
	PairedAt  time.Time `json:"pairedAt"`
	LastSeen  time.Time `json:"lastSeen"`
	// Stranded is set if Errand is no longer at its Address.
	Stranded bool `json:"stranded,omitempty"`
}

// Pairing is the one that is under way, or the last one until it is dismissed.
type Pairing struct {
	ID    string `json:"id"`
	Stage Stage  `json:"stage" enum:"scan,connect,compare,paired,failed"`
	// Host is that of the Address that it uses.
	Host string `json:"host"`
	// Link is what the QR code holds, until a phone has used it.
	Link      string    `json:"link,omitempty"`
	ExpiresAt time.Time `json:"expiresAt"`
	// Name is what the phone calls itself, and Code what both screens show.
	Name string `json:"name,omitempty"`
	Code string `json:"code,omitempty"`
	// OnComputer and OnPhone say where the Code has been confirmed.
	OnComputer bool `json:"onComputer"`
	OnPhone    bool `json:"onPhone"`
	// Failure says why it failed, and what to do.
	Failure string `json:"failure,omitempty"`
}

// Status describes the phones, the pairing and the listener.
func (r *Roster) Status() Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire()
	s := Status{
		Phones: []Entry{}, Addresses: r.addresses(), Port: r.kept.Port, Listening: r.door != nil,
		Route: r.kept.Route, HasPassword: r.kept.SealedPassword != nil,
	}
	for _, p := range r.kept.Phones {
		s.Phones = append(s.Phones, Entry{
			ID: p.ID, Name: p.Name, Address: p.Origin, Secure: secure(p.Origin), PairedAt: p.PairedAt, LastSeen: p.LastSeen,
			Connected: slices.ContainsFunc(r.links, func(l *link) bool { return l.phone == p.ID && l.live }),
			Stranded:  !r.isAt(p.Origin),
		})
	}
	if r.pairing != nil {
		s.Pairing = new(r.pairing.Pairing)
	}
	if r.shut != nil {
		s.Problem = api.AsError(r.shut).Message
	} else if _, err := r.password(); err != nil {
		s.Problem = api.AsError(err).Message
	}
	return s
}
