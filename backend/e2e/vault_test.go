//go:build linux

package e2e

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"
)

// startBus starts the user's session bus. It starts no service by itself, such as a prompt.
func (u user) startBus() *dbus.Conn {
	address := "unix:path=" + u.path("bus")
	config := u.file(`<busconfig><type>session</type><listen>` + address + `</listen>
		<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`)
	startJob(u.t, u.command("dbus-daemon", "--nofork", "--print-address", "--config-file", config)).awaitText(address)
	bus, err := dbus.Connect(address)
	must(u.t, err)
	u.t.Cleanup(func() { bus.Close() })
	return bus
}

const (
	secrets      = "org.freedesktop.secrets"
	loginKeyring = dbus.ObjectPath("/org/freedesktop/secrets/collection/login")
)

// startKeyring starts an unlocked keyring, and returns how to stop it.
func (u user) startKeyring(bus *dbus.Conn) (stop func()) {
	cmd := u.command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	cmd.Stdin = strings.NewReader("login password")
	daemon := startJob(u.t, cmd).await("the keyring", func() bool {
		locked, err := bus.Object(secrets, loginKeyring).GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil && locked.Value() == false
	})
	return func() { eventually(u.t, "the keyring ends", daemon.signal(syscall.SIGTERM).ended) }
}

func lockKeyring(t *testing.T, bus *dbus.Conn) {
	must(t, bus.Object(secrets, "/org/freedesktop/secrets").Call("org.freedesktop.Secret.Service.Lock", 0, []dbus.ObjectPath{loginKeyring}).Err)
}

// keyInKeyring returns the one secret that Errand has put in the keyring.
func (u user) keyInKeyring(bus *dbus.Conn) []byte {
	var (
		items   []dbus.ObjectPath
		session dbus.ObjectPath
		secret  struct {
			Session           dbus.ObjectPath
			Parameters, Value []byte
			ContentType       string
		}
	)
	must(u.t, bus.Object(secrets, loginKeyring).Call("org.freedesktop.Secret.Collection.SearchItems", 0, map[string]string{"service": "Errand"}).Store(&items))
	if len(items) != 1 {
		u.t.Fatalf("want one item in the keyring, got %s", items)
	}
	service := bus.Object(secrets, "/org/freedesktop/secrets")
	must(u.t, service.Call("org.freedesktop.Secret.Service.OpenSession", 0, "plain", dbus.MakeVariant("")).Store(new(dbus.Variant), &session))
	must(u.t, bus.Object(secrets, items[0]).Call("org.freedesktop.Secret.Item.GetSecret", 0, session).Store(&secret))
	return secret.Value
}

// visit does one run on a backend of its own, and checks the vault's state and the trail's notes.
func (u user) visit(state string, notes ...string) {
	u.t.Helper()
	backend := u.serve()
	u.play(nil, lookGoal).exits(0)
	report := u.wantSoundTrail()
	if about := u.get("/ui/about"); !strings.Contains(about, `"vault":"`+state+`"`) || strings.Count(report, "\n") != 1+len(notes) {
		u.t.Errorf("want the vault %s and the notes %q; got %s%s", state, notes, about, report)
	}
	for _, note := range notes {
		if !strings.Contains(report, note) {
			u.t.Errorf("with the vault %s, there is no note %q in %s", state, note, report)
		}
	}
	backend.signal(syscall.SIGTERM).exits(0)
}

// stored returns the bytes of the data folder's files.
func (u user) stored() []byte {
	var all []byte
	names, _ := filepath.Glob(u.path("data/*"))
	for _, name := range names {
		data, _ := os.ReadFile(name)
		all = append(all, data...)
	}
	return all
}

func TestTheMasterKeyInAKeychain(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	bus := u.startBus()
	stop := u.startKeyring(bus)
	u.visit("keychain")
	u.visit("keychain")
	inHex := u.keyInKeyring(bus)
	if key, err := hex.DecodeString(string(inHex)); err != nil || len(key) != 32 || bytes.Contains(u.stored(), key) || bytes.Contains(u.stored(), inHex) {
		t.Errorf("the keyring holds no key, or the data folder holds it too: %v", err)
	}

	lockKeyring(t, bus)
	u.visit("unavailable", "Unkeyed: entries 7 to 9.", "Key not checked: entries 1 to 6.")
	stop()
	u.visit("unavailable", "Unkeyed: entries 7 to 12.", "Key not checked: entries 1 to 6.")
	u.startKeyring(bus)
	u.visit("keychain", "Unkeyed: entries 7 to 12.")
}

func TestAFirstStartWithNoKeyringOrALockedOne(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	bus := u.startBus()
	u.visit("none", "Unkeyed: entries 1 to 3.")

	stop := u.startKeyring(bus)
	lockKeyring(t, bus)
	u.visit("none", "Unkeyed: entries 1 to 6.")
	stop()
	u.startKeyring(bus)
	u.visit("keychain", "Unkeyed: entries 1 to 6.")
}

func TestTheMasterKeyBehindAPassphrase(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	right, wrong := u.with("ERRAND_VAULT_PASSPHRASE=open sesame"), u.with("ERRAND_VAULT_PASSPHRASE=open barley")
	u.visit("none", "Unkeyed: entries 1 to 3.")
	right.visit("passphrase", "Unkeyed: entries 1 to 3.")

	before := u.stored()
	wrong.play(nil, lookGoal).exits(1).says("does not open the vault")
	wrong.play(launching("chromium"), lookGoal).exits(1).says("does not open the vault")
	if u.awaitNoProcess(); !bytes.Equal(u.stored(), before) || bytes.Contains(before, []byte("sesame")) {
		t.Error("a wrong passphrase changed the data folder, or the right one is in it")
	}

	u.visit("locked", "Unkeyed: entries 1 to 3, 7 to 9.", "Key not checked: entries 4 to 6.")
	right.visit("passphrase", "Unkeyed: entries 1 to 3, 7 to 9.")
}
