// Package vault holds a data folder's master key: in the OS keychain, or
// sealed under a passphrase. It never writes the key as plain text, and it
// hands out only keys derived from it.
package vault

import (
	"context"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"sync"

	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/store/db"
)

// State says where the master key is, and whether it is at hand.
type State string

// The states of a Vault.
const (
	InKeychain   State = "keychain"
	ByPassphrase State = "passphrase"
	// Locked means that the key is sealed under a passphrase not yet given.
	Locked State = "locked"
	// Unavailable means that the key's keychain is locked, gone, or has lost it.
	Unavailable State = "unavailable"
	// None means that there is no key yet, and no keychain to keep one.
	None State = "none"
	// Temporary means that the key lives in memory, for a folder that is erased on exit.
	Temporary State = "temporary"
)

const (
	document = "vault"
	keyBytes = 32
)

// record is what the database knows of the key.
type record struct {
	// KeyID is derived from the key, and names it in the keychain and the trail.
	KeyID string `json:"keyId"`
	// Sealed is set when a passphrase guards the key.
	Sealed *sealed `json:"sealed,omitempty"`
}

// Vault is one data folder's master key.
type Vault struct {
	db *gorm.DB

	mu     sync.Mutex
	record record
	key    []byte
	state  State
}

// NewTemporary returns a vault whose key is never stored.
func NewTemporary() *Vault {
	key := random(keyBytes)
	return &Vault{key: key, record: record{KeyID: idOf(key)}, state: Temporary}
}

// Open finds the master key, or makes one. A new key goes into the keychain,
// or where there is none, behind passphrase if that is given. A keychain that is missing or
// locked is no error, but a State; a wrong passphrase is an error.
func Open(ctx context.Context, conn *gorm.DB, passphrase string) (*Vault, error) {
	v := &Vault{db: conn, state: None}
	if err := db.Load(ctx, conn, document, &v.record); err != nil {
		return nil, err
	}
	switch {
	case v.record.KeyID != "" && v.record.Sealed == nil:
		v.state = Unavailable
		if key, err := keychainGet(ctx, v.record.KeyID); err == nil && idOf(key) == v.record.KeyID {
			v.key, v.state = key, InKeychain
		}
		return v, nil
	case v.record.Sealed != nil:
		v.state = Locked
	default:
		if key := random(keyBytes); keychainSet(ctx, idOf(key), key) == nil {
			return v, v.adopt(ctx, key, nil, InKeychain)
		}
	}
	if passphrase == "" {
		return v, nil
	}
	err := v.Unlock(ctx, passphrase)
	if api.HasCode(err, api.BadArgs) {
		err = errors.New("the passphrase does not open the vault; check ERRAND_VAULT_PASSPHRASE, or unset it to go on with an unkeyed trail")
	}
	return v, err
}

// Unlock opens the key with its passphrase or, if there is no key yet, makes
// one under it. A failure changes nothing.
func (v *Vault) Unlock(ctx context.Context, passphrase string) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	switch {
	case passphrase == "":
		return api.Errorf(api.BadArgs, "The passphrase is empty. Type one.")
	case v.record.KeyID == "":
		key := random(keyBytes)
		box, err := seal(key, passphrase)
		if err != nil {
			return err
		}
		return v.adopt(ctx, key, box, ByPassphrase)
	case v.record.Sealed == nil:
		return api.Errorf(api.BadArgs, "This vault has no passphrase: its key is in the system keychain. Unlock the keychain and start Errand again.")
	}
	key, err := v.record.Sealed.open(passphrase)
	if err != nil {
		return api.Errorf(api.BadArgs, "That passphrase does not open the vault. Check it and try again.")
	}
	v.key, v.state = key, ByPassphrase
	return nil
}

func (v *Vault) adopt(ctx context.Context, key []byte, box *sealed, state State) error {
	rec := record{KeyID: idOf(key), Sealed: box}
	if err := db.Save(ctx, v.db, document, rec); err != nil {
		return err
	}
	v.record, v.key, v.state = rec, key, state
	return nil
}

// State says where the key is.
func (v *Vault) State() State {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.state
}

// Key returns the master key's id, and the key derived from it for one
// purpose. The id is empty if there is no key; the key is nil unless it is at hand.
func (v *Vault) Key(purpose string) (id string, key []byte) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.key == nil {
		return v.record.KeyID, nil
	}
	return v.record.KeyID, derive(v.key, purpose)
}

func derive(master []byte, purpose string) []byte {
	key, err := hkdf.Key(sha256.New, master, nil, "errand "+purpose, keyBytes)
	if err != nil {
		panic(err) // only a length that HKDF cannot give fails
	}
	return key
}

func idOf(master []byte) string { return hex.EncodeToString(derive(master, "key id")[:8]) }

func random(n int) []byte {
	b := make([]byte, n)
	rand.Read(b)
	return b
}
