package phone

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"sync"
	"time"

	"errand/backend/internal/system/lazy"
)

// frontend/src/phone/proof.ts is the other half of this file.

// mac is HMAC-SHA256 of a purpose and its parts, each after its length, so that no two lists read alike.
func mac(key []byte, purpose string, parts ...string) []byte {
	h := hmac.New(sha256.New, key)
	for _, part := range append([]string{"errand phone 1 " + purpose}, parts...) {
		fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	return h.Sum(nil)
}

// keyOf turns the text of a one-time secret or of a lasting key into the key itself.
func keyOf(text string) []byte { return mac([]byte(text), "key") }

// verifierOf is all that the computer keeps of a key.
func verifierOf(key []byte) []byte {
	sum := sha256.Sum256(key)
	return sum[:]
}

// offer is a phone's request to connect.
type offer struct {
	// Phone is its id, or is empty for a pairing.
	Phone     string `json:"phone"`
	Challenge string `json:"challenge"`
	Nonce     string `json:"nonce"`
	SDP       string `json:"sdp"`
	Proof     string `json:"proof"`
}

// mask hides the key in an offer's proof. The whole description is covered, and with it the phone's fingerprint.
func (o offer) mask(verifier []byte, origin string) []byte {
	return mac(verifier, "offer", o.Phone, origin, o.Challenge, o.Nonce, o.SDP)
}

// key takes the key out of the proof, as in SCRAM (RFC 5802). It returns nil if the proof is wrong.
func (o offer) key(verifier []byte, origin string) []byte {
	key, err := hex.DecodeString(o.Proof)
	if err != nil || len(key) != sha256.Size {
		return nil
	}
	subtle.XORBytes(key, key, o.mask(verifier, origin))
	if !hmac.Equal(verifierOf(key), verifier) {
		return nil
	}
	return key
}

// handshake is what both ends know once the offer is answered.
type handshake struct {
	offer
	answer string
}

// proof shows the phone that the answer comes from the computer that it was paired with.
func (h handshake) proof(key []byte) string {
	return hex.EncodeToString(mac(key, "answer", h.Challenge, h.Nonce, h.SDP, h.answer))
}

func (h handshake) sessionKey(key []byte) []byte {
	return mac(key, "session", h.Challenge, h.Nonce, fingerprint(h.SDP), fingerprint(h.answer))
}

// code is the six digits that the user compares.
func (h handshake) code(key []byte) string {
	return fmt.Sprintf("%06d", binary.BigEndian.Uint32(mac(key, "code", fingerprint(h.SDP), fingerprint(h.answer)))%1_000_000)
}

// tag authenticates a phone's message as the one at its place in one connection.
func tag(sessionKey []byte, place int, body []byte) []byte {
	return mac(sessionKey, "message", strconv.Itoa(place), string(body))
}

var fingerprintLine = lazy.Regexp(`(?m)^a=fingerprint:([^\r\n]*)`)

// fingerprint returns a description's DTLS fingerprint, or "" unless it names exactly one.
func fingerprint(sdp string) string {
	var only string
	for i, line := range fingerprintLine().FindAllStringSubmatch(sdp, -1) {
		if i > 0 && only != strings.ToLower(line[1]) {
			return ""
		}
		only = strings.ToLower(line[1])
	}
	return only
}

const challengeLife = time.Minute

// challenges are the computer's nonces. Issuing one stores nothing, so no flood can push out a phone's.
type challenges struct {
	key []byte

	mu    sync.Mutex
	spent map[string]time.Time
}

func newChallenges() *challenges {
	return &challenges{key: keyOf(rand.Text()), spent: map[string]time.Time{}}
}

func (c *challenges) issue(now time.Time) string {
	return c.signed(strconv.FormatInt(now.Unix(), 10) + "-" + rand.Text())
}

func (c *challenges) signed(nonce string) string {
	return nonce + "." + hex.EncodeToString(mac(c.key, "challenge", nonce))
}

// spend reports whether a challenge is this process's own, fresh and unused, and uses it up.
func (c *challenges) spend(challenge string, now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	nonce, _, _ := strings.Cut(challenge, ".")
	stamp, _, _ := strings.Cut(nonce, "-")
	seconds, _ := strconv.ParseInt(stamp, 10, 64) // the signature vouches for it
	issued := time.Unix(seconds, 0)
	if _, used := c.spent[challenge]; used || !hmac.Equal([]byte(challenge), []byte(c.signed(nonce))) || now.Sub(issued).Abs() > challengeLife {
		return false
	}
	maps.DeleteFunc(c.spent, func(_ string, at time.Time) bool { return now.Sub(at) > challengeLife })
	c.spent[challenge] = issued
	return true
}
