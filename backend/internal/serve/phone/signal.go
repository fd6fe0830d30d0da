package phone

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
)

const (
	longestOffer = 32 << 10
	// linksEach lets a phone have a few tabs, and a new link while a dead one lingers.
	linksEach = 4
)

// refusal is an answer of the listener's other than success. Its Code tells the page whether to try again.
type refusal struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

var (
	errElsewhere = &refusal{http.StatusForbidden, "elsewhere", "Errand does not answer at this address. Scan the code in its Settings."}
	errNoRoute   = &refusal{http.StatusNotFound, "not-found", "There is nothing here but the page for a paired phone."}
	errBadOffer  = &refusal{http.StatusBadRequest, "bad-args", "That is no offer to connect. Reload the page."}
	errLongOffer = &refusal{http.StatusRequestEntityTooLarge, "too-large", "That offer is too long. Reload the page."}
	errTooMany   = &refusal{http.StatusTooManyRequests, "busy", "Too many attempts have failed. Wait a minute, and scan the code again."}
	errNoCode    = &refusal{http.StatusForbidden, "no-code", "This code was used already, or has expired. Make a new one on the computer."}
	errUnpaired  = &refusal{http.StatusForbidden, "unpaired", "This phone is no longer paired."}
	errProof     = &refusal{http.StatusForbidden, "stale", "Errand could not check that request. Try again."}
	errNoChannel = &refusal{http.StatusServiceUnavailable, "no-channel", "Errand could not open a channel. Try again."}
)

// handler serves the page's files and the two steps of the signalling, behind one check of Host and Origin.
func (r *Roster) handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'") // the page has its own
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		var reply any
		var refused *refusal
		reads := req.Method == http.MethodGet || req.Method == http.MethodHead
		switch path := req.URL.Path; {
		case !r.answersAt(req.Host, req.Header.Get("Origin"), reads):
			refused = errElsewhere
		case req.ContentLength > longestOffer:
			refused = errLongOffer
		case reads && (path == "/" || (strings.HasPrefix(path, "/assets/") && strings.Count(path, "/") == 2 && !strings.HasSuffix(path, "/"))):
			r.Page.ServeHTTP(w, req)
			return
		case req.Method == http.MethodPost && path == "/challenge":
			reply = r.challenge()
		case req.Method == http.MethodPost && path == "/connect":
			reply, refused = r.connect(w, req)
		default:
			refused = errNoRoute
		}
		h.Set("Content-Type", "application/json")
		if refused != nil {
			// A browser asks for icons by itself, which is no attempt.
			if !reads && (refused == errTooMany || !r.attempts.fail(hostOf(req.RemoteAddr), r.Now())) {
				refused = errTooMany
				h.Set("Retry-After", "60")
			}
			reply = refused
			w.WriteHeader(refused.status)
		}
		_ = json.NewEncoder(w).Encode(reply) // it fails only if the phone has gone
	})
}

// answersAt keeps out other sites' pages, and names that merely resolve to this computer.
func (r *Roster) answersAt(host, origin string, reads bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	host = strings.ToLower(host)
	if !r.isAt("http://"+host) && !r.isAt("https://"+strings.TrimSuffix(host, ":443")) {
		return false
	}
	// A proxy may put the listener's own address in place of the user's name.
	return (origin == "" && reads) || (r.isAt(origin) && (secure(origin) || origin == "http://"+host))
}

// challenge also names the STUN server, which a phone on another network needs before it can pair.
func (r *Roster) challenge() any {
	r.mu.Lock()
	defer r.mu.Unlock()
	return map[string]string{"challenge": r.challenges.issue(r.Now()), "stun": r.kept.Route.STUN}
}

// connect answers an offer whose proof holds.
func (r *Roster) connect(w http.ResponseWriter, req *http.Request) (any, *refusal) {
	var o offer
	err := json.NewDecoder(http.MaxBytesReader(w, req.Body, longestOffer)).Decode(&o)
	if _, long := errors.AsType[*http.MaxBytesError](err); long {
		return nil, errLongOffer
	} else if err != nil || fingerprint(o.SDP) == "" {
		return nil, errBadOffer
	}
	l, key, refused := r.admit(o, req.Header.Get("Origin"), hostOf(req.RemoteAddr))
	if refused != nil {
		return nil, refused
	}
	answer, err := l.answer(req.Context(), o.SDP)
	if err != nil {
		r.left(l)
		return nil, errNoChannel
	}
	h := handshake{o, answer}
	l.code = h.code(key)
	go r.attend(l, h.sessionKey(key)) //nolint:gosec // the link outlives the request
	return map[string]string{"sdp": answer, "proof": h.proof(key)}, nil
}

// admit checks an offer's proof, and returns the link for it with the key that the phone has shown.
func (r *Roster) admit(o offer, origin, from string) (*link, []byte, *refusal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire()
	phone, known := r.find(o.Phone)
	wrong := errProof
	switch {
	case r.door == nil:
		return nil, nil, errNoChannel
	case known: // is always heard, so that a stranger's failures cannot lock it out
	case r.attempts.spent(from, r.Now()):
		return nil, nil, errTooMany
	case o.Phone != "":
		return nil, nil, errUnpaired
	case r.pairing == nil || r.pairing.Stage != Scan:
		return nil, nil, errNoCode
	default:
		phone, wrong = paired{Origin: r.pairing.origin, Verifier: r.pairing.verifier}, errNoCode
		if !secure(phone.Origin) && !secure(origin) { // the computer's plain addresses are all alike
			phone.Origin = origin
		}
	}
	key := o.key(phone.Verifier, phone.Origin)
	if key == nil || origin != phone.Origin {
		return nil, nil, wrong
	} else if !r.challenges.spend(o.Challenge, r.Now()) {
		return nil, nil, errProof
	}
	l, err := newLink(r.door.webrtc, forPion(r.servers()), phone)
	if err != nil {
		return nil, nil, errNoChannel
	}
	if !known {
		r.pairing.Stage, r.pairing.Link, r.pairing.verifier, r.pairing.link = Connect, "", nil, l
		r.pairing.origin = origin
		r.allow(compareTime)
	}
	own := slices.DeleteFunc(slices.Clone(r.links), func(other *link) bool { return other.phone != phone.ID })
	if len(own) >= linksEach {
		r.cut(nil, func(other *link) bool { return other == own[0] })
	}
	r.links = append(r.links, l)
	return l, key, nil
}
