package phone

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"errand/backend/api"
)

// helloTime is how long a phone has to open the channel and speak.
const helloTime = 20 * time.Second

// Request is what a phone sends. Each gets one "reply", in order.
type Request struct {
	Type string `json:"type" enum:"hello,ping,confirm,reject,answer,goal,stop"`
	// Name goes with the "hello" of a pairing, and OldKey, if the phone was paired before, with "confirm".
	Name   string `json:"name,omitempty"`
	OldKey string `json:"oldKey,omitempty"`
	// ID is that of the card to answer or the run to stop.
	ID     string          `json:"id,omitempty"`
	Answer *api.CardAnswer `json:"answer,omitempty"`
	Goal   string          `json:"goal,omitempty"`
}

// Message is what the computer sends.
type Message struct {
	Type string `json:"type" enum:"reply,welcome,cards,runs,paired,refused,revoked"`
	// Text says why a Request failed, or why a pairing was refused.
	Text string `json:"text,omitempty"`
	// Secure and Servers go with "welcome".
	Secure  bool      `json:"secure,omitempty"`
	Servers []Server  `json:"servers,omitempty"`
	Cards   []Waiting `json:"cards,omitempty"`
	Runs    []Run     `json:"runs,omitempty"`
	// Phone and Key go with "paired".
	Phone string `json:"phone,omitempty"`
	Key   string `json:"key,omitempty"`
}

// attend hears a link until it ends. A message that is forged, repeated or out of order ends it.
func (r *Roster) attend(l *link, sessionKey []byte) {
	ctx, cancel := context.WithCancel(context.Background())
	defer r.left(l)
	defer cancel()
	silence := time.After(helloTime)
	for place := 0; ; place++ {
		var data []byte
		select {
		case data = <-l.inbox:
		case <-silence:
			return
		case <-l.over:
			return
		}
		var req Request
		if len(data) < sha256.Size || !hmac.Equal(data[:sha256.Size], tag(sessionKey, place, data[sha256.Size:])) || l.isOver() {
			return
		}
		err := json.Unmarshal(data[sha256.Size:], &req)
		switch {
		case err != nil:
			err = api.Errorf(api.BadArgs, "Errand could not read that. Reload the page.")
		case l.phone == "":
			err = r.hearPairing(ctx, l, req)
		default:
			err = r.hear(ctx, l, req)
		}
		reply := Message{Type: "reply"}
		if err != nil {
			reply.Text = api.AsError(err).Message
		}
		if l.send(reply) != nil {
			return
		}
		if place == 0 {
			silence = nil
			if l.phone != "" {
				r.welcome(ctx, l)
			}
		}
	}
}

func (r *Roster) welcome(ctx context.Context, l *link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.Contains(r.links, l) {
		l.live = true
		r.saw(l.phone)
		go r.feed(ctx, l, Message{Type: "welcome", Secure: secure(l.origin), Servers: r.servers()})
	}
}

// left forgets a link that has ended by itself.
func (r *Roster) left(l *link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut(nil, func(other *link) bool { return other == l })
	if p := r.pairing; p.underWay() && p.link == l {
		why := "The phone left before the pairing was confirmed. Make a new code."
		if p.Stage == Connect {
			why = fmt.Sprintf("The phone opened the page, but no channel. Let UDP port %d through this computer's firewall, and make a new code.", r.kept.Port)
		}
		r.endPairing(why)
		r.tend()
	}
}

// hear does what a paired phone asks.
func (r *Roster) hear(ctx context.Context, l *link, req Request) (err error) {
	switch {
	case req.Type == "hello" || req.Type == "ping":
	case req.Type == "answer" && req.Answer != nil:
		err = r.answer(ctx, l, req.ID, *req.Answer)
	case req.Type == "goal" && !secure(l.origin):
		err = api.Errorf(api.NoGrant, "%s", notOverHTTP("send a goal", "Send it from the computer."))
	case req.Type == "goal":
		_, err = r.Runs.StartFrom(ctx, api.SourcePhone, api.RunRequest{Goal: req.Goal})
	case req.Type == "stop":
		_, err = r.Runs.Stop(ctx, req.ID)
	default:
		err = api.Errorf(api.BadArgs, "Errand does not know that request. Reload the page.")
	}
	return err
}

func (r *Roster) answer(ctx context.Context, l *link, id string, a api.CardAnswer) error {
	card, err := r.History.Card(ctx, id)
	if err != nil {
		return err
	}
	if why := overHTTP(card, a); why != "" && !secure(l.origin) {
		return api.Errorf(api.NoGrant, "%s", why)
	}
	a.Surface = "phone"
	_, err = r.Cards.Answer(ctx, card.ID, a)
	return err
}
