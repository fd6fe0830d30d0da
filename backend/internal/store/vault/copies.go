package vault

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"

	"github.com/zalando/go-keyring"
	"gorm.io/gorm"

	"errand/backend/internal/store/db"
)

// OpenCopy is Open for a database from an archive, which is to replace the one at the path replaced. It
// makes no key. It calls ask if only a passphrase opens the key, and stays locked if that returns none.
func OpenCopy(ctx context.Context, conn *gorm.DB, replaced string, ask func() (string, error)) (*Vault, error) {
	v := &Vault{db: conn, state: None}
	if err := db.Load(ctx, conn, document, &v.record); err != nil || !v.record.Sealed.bounded() || !v.record.Recovery.bounded() {
		return nil, db.ErrDamaged
	} else if v.record.KeyID == "" {
		return v, nil
	}
	if v.record.Sealed == nil {
		if err := v.takeFromKeychain(ctx, replaced); err != nil || v.key != nil {
			return v, err
		}
	}
	if v.state = Unavailable; v.record.Sealed == nil && v.record.Recovery == nil {
		return v, nil
	}
	v.state = Locked
	passphrase, err := ask()
	if err != nil || passphrase == "" {
		return v, err
	}
	return v, v.Unlock(ctx, passphrase)
}

// takeFromKeychain leaves no two data folders with one entry in the keychain, as erasing either would lock the other.
func (v *Vault) takeFromKeychain(ctx context.Context, replaced string) error {
	var before record
	if db.Peek(ctx, replaced, document, &before) != nil || before.KeyID == "" {
		_ = db.Peek(ctx, db.BackupOf(replaced), document, &before) // with neither, the folder has no entry
	}
	if before.KeyID == v.record.KeyID {
		v.record.Entry = before.Entry
	}
	rec, key := v.record, v.fromKeychain(ctx)
	if key == nil {
		return db.Save(ctx, v.db, document, rec)
	}
	if own := rec.KeyID + "-" + hex.EncodeToString(random(4)); before.KeyID != rec.KeyID && keychainSet(ctx, own, key) == nil {
		rec.Entry = own
	}
	if before.KeyID == rec.KeyID { // the user relies on the passphrase that they set last
		rec.Recovery = cmp.Or(before.Recovery, rec.Recovery)
	}
	return v.adopt(ctx, rec, key, InKeychain)
}

// bounded reports whether Argon2 can take these settings, and would end in reasonable time and memory.
func (s *sealed) bounded() bool {
	return s == nil || (s.Passes >= 1 && s.Passes <= 64 && s.KiB <= 2<<20 && s.Threads >= 1)
}

// Forget takes the keys of the databases at these paths out of the keychain, but for those that
// one of the spared databases needs. It returns the names of the entries that may be left.
func Forget(ctx context.Context, databases, spared []string) (left []string) {
	seen := map[string]bool{}
	for _, path := range spared {
		var r record
		_ = db.Peek(ctx, path, document, &r) // one that cannot be read names no entry
		seen[r.entry()] = true
	}
	for _, path := range databases {
		var r record
		if db.Peek(ctx, path, document, &r) != nil || r.KeyID == "" || r.Sealed != nil || seen[r.entry()] {
			continue
		}
		seen[r.entry()] = true
		key, err := keychainGet(ctx, r.entry())
		if err == nil && idOf(key) == r.KeyID { // else the entry is another's
			_, err = bounded(ctx, func() (string, error) { return "", keyring.Delete(service, r.entry()) })
		}
		if err != nil && !errors.Is(err, keyring.ErrNotFound) {
			left = append(left, r.entry())
		}
	}
	return left
}
