//go:build unix

package backend_test

import (
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/backend"
	"errand/backend/client"
)

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantMode(t *testing.T, path string, want os.FileMode) {
	t.Helper()
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
		t.Errorf("%s: want the mode %o, got %v, %v", path, want, info, err)
	}
}

func TestALooseFolderBecomesTheUsersAlone(t *testing.T) {
	home := filepath.Join(t.TempDir(), strings.Repeat("too long for a socket ", 5))
	in := func(name string) string { return filepath.Join(home, name) }
	succeed(t, os.MkdirAll(in("space"), 0o777), os.Chmod(home, 0o777))
	ours := []string{"errand.db", "errand.db-wal", "errand.db.v1.backup", "errand.lock"}
	for _, name := range append(ours, "notes.txt") {
		succeed(t, os.WriteFile(in(name), nil, 0o666), os.Chmod(in(name), 0o666))
	}
	elsewhere := filepath.Join(t.TempDir(), "kept")
	succeed(t, os.WriteFile(elsewhere, nil, 0o600), os.Symlink(elsewhere, in(client.SocketName)))

	open(t, backend.Config{Home: home})
	socket, err := os.Readlink(in(client.SocketName))
	succeed(t, err)
	for _, path := range []string{home, in("space"), filepath.Dir(socket)} {
		wantMode(t, path, 0o700)
	}
	for _, name := range append(ours, "errand.db-shm", "trail.head", client.SocketName) {
		wantMode(t, in(name), 0o600)
	}
	wantMode(t, in("notes.txt"), 0o666)
	wantMode(t, elsewhere, 0o600)
}

func TestALinkInThePlaceOfAFileIsRefused(t *testing.T) {
	apart(t)
	for _, name := range []string{"errand.db", "errand.db-wal", "errand.db.v1.backup", "errand.lock", "trail.head"} {
		home, target := t.TempDir(), filepath.Join(t.TempDir(), "target")
		succeed(t, os.Symlink(target, filepath.Join(home, name)))
		_, err := backend.Open(t.Context(), backend.Config{Home: home})
		if _, missing := os.Stat(target); err == nil || !strings.Contains(err.Error(), name+" is a link") || missing == nil {
			t.Errorf("%s: got %v, and for its target %v", name, err, missing)
		}
	}
}

func TestWhatAnotherUserOwnsIsRefused(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	const other = 65534
	apart(t)
	for _, name := range []string{".", "space"} {
		home := t.TempDir()
		succeed(t, os.MkdirAll(filepath.Join(home, name), 0o700), os.Chown(filepath.Join(home, name), other, other))
		if _, err := backend.Open(t.Context(), backend.Config{Home: home}); err == nil || !strings.Contains(err.Error(), "another user") {
			t.Errorf("%s: got %v", name, err)
		}
	}

	home := t.TempDir()
	listener, err := net.Listen("unix", filepath.Join(home, client.SocketName))
	succeed(t, err, os.Chown(filepath.Join(home, client.SocketName), other, other))
	defer listener.Close()
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other user's socket got a request") }))
	}()
	if _, err := client.Dial(t.Context(), home); !errors.Is(err, client.ErrNoBackend) {
		t.Errorf("got %v", err)
	}
}
