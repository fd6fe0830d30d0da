package backend

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"errand/backend/api"
	"errand/backend/internal/system/child"
)

// takeHome makes the data folder, for the user alone, and locks it.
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
	if err = os.MkdirAll(b.home, 0o700); err == nil {
		err = os.Chmod(b.home, 0o700) //nolint:gosec // a folder
	}
	if err != nil {
		return fmt.Errorf("the data folder cannot be used (%w); set ERRAND_HOME to a folder of your own", err)
	}

	lock := flock.New(filepath.Join(b.home, "errand.lock"))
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
	return nil
}
