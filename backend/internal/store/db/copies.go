package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/glebarez/sqlite"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// ErrNewer is in the chain of the error for a database that a later Errand has written.
var ErrNewer = errors.New("written by a newer Errand")

// Look lets read query a database that may be another process's, or missing. It changes none of its data, and leaves no file.
func Look(path string, read func(*gorm.DB) error) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	addFunctions()
	options := "mode=ro&_pragma=busy_timeout(5000)"
	if _, err := os.Stat(path + "-wal"); err != nil {
		options += "&immutable=1" // nobody has it open, and a reader would make the side files and leave them
	}
	db, err := gorm.Open(sqlite.Open(address(path, options)), &gorm.Config{Logger: logger.Discard})
	if err != nil {
		return err
	}
	return errors.Join(read(db), Close(db))
}

// versionAt returns the data version of the database at path, or 0 if none can be read.
func versionAt(ctx context.Context, path string) (version int64) {
	_ = Look(path, func(db *gorm.DB) error { // whoever opens it next says what is wrong
		return db.WithContext(ctx).Raw("SELECT max(version_id) FROM goose_db_version").Row().Scan(&version)
	})
	return version
}

// refuseNewer comes before connect, which would set the journal's mode and empty the log.
func refuseNewer(ctx context.Context, path string, migrations fs.FS) error {
	all, err := fs.Glob(migrations, "*.sql")
	if err != nil {
		return err
	}
	want, err := goose.NumericComponent(slices.Max(all))
	if have := versionAt(ctx, path); err == nil && have > want {
		return newer(path, have, want)
	}
	return err
}

func newer(path string, have, want int64) error {
	return fmt.Errorf("%s was %w (data version %d; this one knows %d); update Errand to open it", path, ErrNewer, have, want)
}

// Snapshot writes the database as of one moment to a new file, while others go on writing to it.
func Snapshot(ctx context.Context, db *gorm.DB, path string) error { return copyTo(ctx, db, path) }

// OpenCopy is Open for a database from elsewhere, in a folder of its own. It fails with ErrDamaged unless every
// page and index is sound and the schema is Errand's, since a trigger could undo whatever is written to it.
func OpenCopy(ctx context.Context, path string) (*gorm.DB, error) {
	if err := refuseNewer(ctx, path, migrations()); err != nil {
		return nil, err
	}
	verdict := ""
	err := Look(path, func(db *gorm.DB) error {
		return db.WithContext(ctx).Raw("PRAGMA integrity_check(1)").Row().Scan(&verdict)
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil || verdict != "ok" || versionAt(ctx, path) == 0 {
		return nil, ErrDamaged
	}
	model := filepath.Join(filepath.Dir(path), "model.db")
	fresh, err := Open(ctx, model)
	if err != nil {
		return nil, err
	}
	want, err := schemaOf(ctx, fresh)
	if err = errors.Join(err, Close(fresh), os.Remove(model)); err != nil {
		return nil, err
	}
	db, err := Open(ctx, path)
	if err != nil {
		return nil, err
	}
	have, err := schemaOf(ctx, db)
	if err == nil && !slices.Equal(have, want) {
		err = ErrDamaged
	}
	if err == nil {
		err = fileOf(db).removeUpgradeBackups() // its source is the backup
	}
	if err != nil {
		return nil, errors.Join(err, Close(db))
	}
	return db, nil
}

func schemaOf(ctx context.Context, db *gorm.DB) (objects []string, err error) {
	const query = "SELECT type || ' ' || name FROM sqlite_schema WHERE type = 'trigger' OR name NOT GLOB 'sqlite_*' ORDER BY 1"
	err = db.WithContext(ctx).Raw(query).Scan(&objects).Error
	return objects, err
}

func (f *file) removeUpgradeBackups() error {
	dir := filepath.Dir(f.path)
	all, err := fs.Glob(os.DirFS(dir), "*.v*.backup")
	for _, name := range all {
		err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	return err
}
