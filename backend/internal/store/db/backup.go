package db

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/system/wait"
)

const (
	// small is the size up to which checking or copying the database is too quick to be felt.
	small = 4 << 20
	// huge is the size past which a copy takes longer than anybody would wait for an exit or a deletion.
	huge = 64 << 20
	// A small database is backed up this often, if it has changed, and a large one that often.
	often  = 10 * time.Minute
	seldom = 6 * time.Hour
)

// BackupOf returns where the backup of the database at path is kept.
func BackupOf(path string) string { return path + ".backup" }

// DamagedOf returns where Restore keeps the database that it replaces.
func DamagedOf(path string) string { return path + ".damaged" }

// KeepBackup renews the backup from time to time, and once more in stop. A failure leaves the last one as it is.
func KeepBackup(ctx context.Context, db *gorm.DB) (stop func()) {
	f, ctx := fileOf(db), context.WithoutCancel(ctx)
	life, end := context.WithCancel(ctx)
	var keeping sync.WaitGroup
	// Whatever keeps a backup from being made stops the next run too, which says so.
	keeping.Go(func() {
		for wait.For(life, often) == nil {
			if f.due() {
				_ = f.backUpUnlessScrubbed(life, db)
			}
		}
	})
	return func() {
		end()
		if keeping.Wait(); f.size() <= huge && f.due() {
			_ = f.backUp(ctx, db)
		}
	}
}

// backUpUnlessScrubbed gives way to a deletion, which would else wait for a copy that it must then remove.
func (f *file) backUpUnlessScrubbed(ctx context.Context, db *gorm.DB) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan struct{})
	defer close(done)
	f.giveUp.Store(new(func() {
		cancel()
		<-done
	}))
	return f.backUp(ctx, db)
}

func (f *file) giveUpBackup() {
	if giveUp := f.giveUp.Load(); giveUp != nil {
		(*giveUp)()
	}
}

func (f *file) size() int64 {
	info, err := os.Stat(f.path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func (f *file) due() bool {
	backup, err := os.Stat(BackupOf(f.path))
	if err != nil {
		return true
	}
	changed := slices.ContainsFunc([]string{f.path, f.path + "-wal"}, func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && info.Size() > 0 && !info.ModTime().Before(backup.ModTime())
	})
	return changed && (f.size() <= small || time.Since(backup.ModTime()).Abs() > seldom)
}

// backUp replaces the backup, but only by a whole copy of a sound database.
func (f *file) backUp(ctx context.Context, db *gorm.DB) error {
	f.backing.Lock()
	defer f.backing.Unlock()
	if err := f.check(ctx, db); err != nil {
		return err
	}
	began := time.Now() // what is written during the copy may not be in it
	if err := copyTo(ctx, db, BackupOf(f.path)); err != nil {
		return err
	}
	return os.Chtimes(BackupOf(f.path), began, began)
}

// copyTo puts a copy of the database at path, in one step.
func copyTo(ctx context.Context, db *gorm.DB, path string) error {
	return fileOf(db).Translate(replace(path, func(f *os.File) error {
		// VACUUM INTO takes an empty file, and keeps its mode.
		return db.WithContext(ctx).Exec("VACUUM INTO ?", f.Name()).Error
	}))
}

// replace has fill write a new file, which takes the place of path once it is on the disk.
func replace(path string, fill func(*os.File) error) error {
	f, err := os.OpenFile(path+".new", os.O_CREATE|os.O_RDWR|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err = fill(f); err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		return os.Rename(f.Name(), path)
	}
	_ = os.Remove(f.Name()) // the next try writes over it
	return err
}

// check reads every page of the database, until ctx ends. It is no query, as the driver lets those run to their end.
func (f *file) check(ctx context.Context, db *gorm.DB) error {
	err := db.WithContext(ctx).Exec("SELECT fail() FROM pragma_quick_check WHERE quick_check <> 'ok'").Error
	if err == nil || !strings.Contains(err.Error(), errFail.Error()) {
		return err
	}
	return f.damaged("is damaged")
}

// renewBackups takes deleted text out of the backups: the regular one is made anew, and those from before upgrades go.
func (f *file) renewBackups(ctx context.Context, db *gorm.DB) error {
	entries, err := os.ReadDir(filepath.Dir(f.path))
	var older []string
	exists := false
	for _, e := range entries {
		rest, ours := strings.CutPrefix(e.Name(), filepath.Base(f.path)+".")
		if ours && strings.Contains(rest, "backup") {
			if exists = true; rest != "backup" {
				older = append(older, f.path+"."+rest)
			}
		}
	}
	if err != nil || !exists {
		return err
	}
	if f.size() > huge { // the next is made in the background
		f.backing.Lock()
		defer f.backing.Unlock()
		older = append(older, BackupOf(f.path))
	} else if err := f.backUp(ctx, db); err != nil {
		return api.Errorf(api.Internal, "It is deleted, but its text is still in the backup, which could not be made anew. %s", api.AsError(err).Message)
	}
	for _, name := range older {
		if failure := os.Remove(name); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// Restore puts the backup in the place of a damaged database, which is kept beside it, and returns when the backup was made.
func Restore(ctx context.Context, path string) (time.Time, error) {
	backup, err := os.Open(BackupOf(path))
	if err != nil {
		return time.Time{}, api.Errorf(api.NotFound, "There is no backup at %s. Put one there, or move the whole data folder away to start afresh.", BackupOf(path))
	}
	defer backup.Close()
	info, err := backup.Stat()
	if err != nil {
		return time.Time{}, err
	}
	for _, name := range []string{path, backup.Name()} {
		if err := refuseNewer(ctx, name, migrations()); err != nil {
			return time.Time{}, err
		}
	}
	if err := sound(ctx, path); err == nil {
		return time.Time{}, api.Errorf(api.Stale, "The database is sound, so nothing was restored. To go back to the backup all the same, move %s away first.", path)
	} else if !errors.Is(err, ErrDamaged) {
		return time.Time{}, err
	}
	f := &file{path: path}
	return info.ModTime(), f.Translate(replace(path, func(restored *os.File) error {
		if _, err := io.Copy(restored, backup); err != nil {
			return err
		}
		if err := sound(ctx, restored.Name()); errors.Is(err, ErrDamaged) {
			return api.Errorf(api.Internal, "The backup %s is damaged too, so nothing was restored. Put a copy of your own there, or move the whole data folder away to start afresh.", backup.Name())
		} else if err != nil {
			return err
		}
		return setAside(path)
	}))
}

// sound fails unless the file at path is a whole database.
func sound(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return ErrDamaged
	}
	db, err := connect(path)
	if err != nil {
		return err
	}
	return errors.Join(fileOf(db).check(ctx, db), Close(db))
}

// setAside moves a database away with its log, which would else be applied to the file that takes its place.
func setAside(path string) error {
	for _, side := range []string{"-shm", "-wal", ""} {
		if err := os.Rename(path+side, DamagedOf(path)+side); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("set the damaged database aside: %w", err)
		}
	}
	return nil
}
