package fetch

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/shirou/gopsutil/v4/disk"
)

// Lock waits until no other process holds the lock file at path, and takes it.
// It makes the file's folder if need be.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, diskError(err)
	}
	lock := flock.New(path)
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, diskError(err)
	}
	return func() { _ = lock.Unlock() }, nil
}

func (c Client) free(ctx context.Context, dir string) (uint64, error) {
	if c.Free != nil {
		return c.Free(ctx, dir)
	}
	usage, err := disk.UsageWithContext(ctx, dir)
	if err != nil {
		return 0, err
	}
	return usage.Free, nil
}

// diskError explains a failure of the file system. It returns nil for nil.
func diskError(err error) error {
	if err == nil {
		return nil
	}
	return failure("Errand could not write to its cache folder (%v). Check the folder's free space and permissions, or point ERRAND_CACHE at another.", err)
}
