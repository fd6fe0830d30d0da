package vault

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"
	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/store/db/dbtest"
)

// The end-to-end tests have a real keychain. These have none.
func withoutKeychain(t *testing.T) *gorm.DB {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+t.TempDir()+"/none")
	keyring.MockInitWithError(errors.New("no keychain"))
	return dbtest.Open(t)
}

func opened(t *testing.T, conn *gorm.DB, passphrase string, want State) *Vault {
	t.Helper()
	v, err := Open(t.Context(), conn, passphrase)
	if err != nil || v.State() != want {
		t.Fatalf("got %+v, %v; want %s", v, err, want)
	}
	return v
}

func stored(conn *gorm.DB) (text string) {
	conn.Raw("SELECT value FROM entries").Scan(&text)
	return text
}

func TestWithNoPlaceForAKeyThereIsNone(t *testing.T) {
	conn := withoutKeychain(t)
	v := opened(t, conn, "", None)
	if err := v.Unlock(t.Context(), ""); !api.HasCode(err, api.BadArgs) {
		t.Errorf("an empty passphrase gave %v", err)
	}
	if id, key := v.Key("trail"); id != "" || key != nil || stored(conn) != "" {
		t.Errorf("got the key %q, and stored %q", id, stored(conn))
	}
}

func TestAPassphraseGuardsTheKey(t *testing.T) {
	conn := withoutKeychain(t)
	first := opened(t, conn, "caf\u00e9", ByPassphrase)
	id, key := first.Key("trail")
	if _, other := first.Key("logins"); bytes.Equal(key, other) || bytes.Equal(key, first.key) {
		t.Error("a purpose has no key of its own")
	}
	record := stored(conn)
	if strings.Contains(record, hex.EncodeToString(first.key)) || strings.Contains(record, base64.RawStdEncoding.EncodeToString(first.key)[:40]) {
		t.Error("the master key is stored as plain text")
	}

	if _, err := Open(t.Context(), conn, "wrong"); err == nil {
		t.Error("a wrong passphrase passed")
	}
	v := opened(t, conn, "", Locked)
	err := v.Unlock(t.Context(), "wrong")
	if lockedID, locked := v.Key("trail"); !api.HasCode(err, api.BadArgs) || locked != nil || lockedID != id || stored(conn) != record {
		t.Errorf("a wrong passphrase gave %v, or changed something", err)
	}
	err = v.Unlock(t.Context(), "cafe\u0301")
	if _, again := v.Key("trail"); !bytes.Equal(key, again) {
		t.Errorf("the same passphrase from another keyboard gave %v", err)
	}
}
