package backend

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"errand/backend/api"
	"errand/backend/client"
	"errand/backend/internal/store/home"
	"errand/backend/internal/system/child"
)

// takeHome makes the data folder, for the user alone, and locks it. It finishes a restore or an erasure that was cut short.
func (b *Backend) takeHome(ctx context.Context, c Config) (err error) {
	if c.Temporary {
		if b.home, err = os.MkdirTemp("", "errand-"); err != nil {
			return err
		}
		b.onClose(child.Sweep(b.home))
	} else if b.home, err = filepath.Abs(c.Home); err != nil {
		return err
	}
	if info, err := os.Stat(b.home); err == nil && info.Mode()&os.ModeSticky != 0 {
		// Root could make /tmp its own, and lock everybody else out of it.
		return fmt.Errorf("%s is shared by all users; set ERRAND_HOME to a folder of your own", b.home)
	}
	if err := makePrivate(b.home); err != nil {
		return fmt.Errorf("the data folder cannot be used (%w); set ERRAND_HOME to a folder of your own", err)
	}

	lock := flock.New(filepath.Join(b.home, home.Lock))
	locked, err := lock.TryLock()
	if err == nil && !locked && c.Wait > 0 {
		waiting, cancel := context.WithTimeout(ctx, c.Wait)
		defer cancel()
		if locked, err = lock.TryLockContext(waiting, 25*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
			err = nil
		}
	}
	if err != nil {
		return err
	}
	if !locked {
		return api.Errorf(api.Busy, "Another Errand is using the data folder %s. Close it, or set ERRAND_HOME to another folder.", b.home)
	}
	b.onClose(lock.Unlock)
	if home.Doomed(b.home) {
		forgetKeys(ctx, b.home) // only the database names them, and it is about to go
	}
	return home.Finish(b.home)
}

// makePrivate makes the folder the user's alone, and what Errand keeps in it.
// While it was open to others, they may have left links or files of their own there.
func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Stat(dir)
	if err == nil {
		err = restrict(dir, info)
	}
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		isFolder := slices.Contains([]string{"browsers", "cache", "space"}, name)
		isFile := name == "trail.head" || (strings.HasPrefix(name, "errand.") && name != client.SocketName) // the socket is made anew
		// A file of a backend that is closing may be gone by now.
		if info, missing := entry.Info(); missing == nil && (isFile || isFolder) {
			if isFile && info.Mode().Type() == fs.ModeSymlink {
				return fmt.Errorf("%s is a link, and must be a file", filepath.Join(dir, name))
			}
			err = errors.Join(err, restrict(filepath.Join(dir, name), info))
		}
	}
	return err
}

func restrict(path string, info fs.FileInfo) error {
	if !ownedByUser(info) {
		return fmt.Errorf("%s belongs to another user", path)
	}
	mode := fs.FileMode(0o600)
	if info.IsDir() {
		mode = 0o700
	}
	if info.Mode().Type() == fs.ModeSymlink { // the user's own, to a folder on another disk
		return nil
	}
	if err := os.Chmod(path, mode); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
