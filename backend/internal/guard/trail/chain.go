package trail

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"errand/backend/api"
)

// Head names the newest entry. It is kept outside the database, and ends an
// export, so that a cut tail shows.
type Head struct {
	Seq   int64  `json:"seq"`
	Hash  string `json:"hash"`
	KeyID string `json:"keyId"`
	MAC   string `json:"mac"`
	// Sum covers the rest, so that a change shows even where the key is not at hand.
	Sum string `json:"sum"`
}

func (h Head) header() string { return fmt.Sprintf("head\n%d\n%s\n%s", h.Seq, h.Hash, h.KeyID) }

func newHead(seq int64, hash string, k key) Head {
	h := Head{Seq: seq, Hash: hash, KeyID: k.usableID()}
	h.MAC = k.mac(h.header())
	h.Sum = sum(h.header(), h.MAC)
	return h
}

// key is the vault's key for the trail. secret is nil when it is not at hand.
type key struct {
	id     string
	secret []byte
}

func (k key) usableID() string {
	if k.secret == nil {
		return ""
	}
	return k.id
}

func (k key) mac(text string) string {
	if k.secret == nil {
		return ""
	}
	m := hmac.New(sha256.New, k.secret)
	m.Write([]byte(text))
	return hex.EncodeToString(m.Sum(nil))
}

// header is what an entry's MAC covers. Its hash covers that and the MAC.
func header(prev string, e api.TrailEntry) string {
	return fmt.Sprintf("entry\n%s\n%d\n%s\n%q\n%q\n%q\n%s", prev, e.Seq, e.Time.Format(time.RFC3339Nano), e.RunID, e.Kind, e.KeyID, e.Digest)
}

func sum(a, b string) string {
	s := sha256.Sum256([]byte(a + "\n" + b))
	return hex.EncodeToString(s[:])
}
