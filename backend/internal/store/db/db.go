// Package db opens the data folder's SQLite file and brings it up to date. The
// caller holds the folder's lock. The package knows no table but its own.
package db

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/glebarez/sqlite"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

//go:embed migrations/*.sql
var embedded embed.FS

// secure_delete overwrites what is deleted, so that an erased run leaves the file too.
const pragmas = "_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)" +
	"&_pragma=busy_timeout(5000)&_pragma=secure_delete(1)&_txlock=immediate"

// Open opens the database at path, making it if need be.
func Open(ctx context.Context, path string) (*gorm.DB, error) {
	return open(ctx, path, migrations())
}

func migrations() fs.FS {
	all, _ := fs.Sub(embedded, "migrations") // the name is valid
	return all
}

func open(ctx context.Context, path string, migrations fs.FS) (*gorm.DB, error) {
	f := &file{path: path}
	size := f.size()
	// SQLite would start afresh, and the next backup would replace the last good one.
	if _, err := os.Stat(BackupOf(path)); err == nil && size == 0 {
		return nil, f.damaged("is empty or missing")
	}
	if err := refuseNewer(ctx, path, migrations); err != nil {
		return nil, err
	}
	db, err := connect(path)
	if err != nil {
		return nil, err
	}
	if size <= small { // a larger one is checked before each backup, and not at each start
		err = f.check(ctx, db)
	}
	if err == nil {
		err = f.Translate(migrate(ctx, db, path, migrations))
	}
	if err != nil {
		return nil, errors.Join(err, Close(db))
	}
	return db, nil
}

func connect(path string) (*gorm.DB, error) {
	addFunctions()
	f := &file{Dialector: sqlite.Dialector{DSN: address(path, pragmas)}, path: path}
	// SQLite gives its side files the mode of this one.
	made, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err == nil {
		err = made.Close()
	}
	if err != nil {
		return nil, f.Translate(err)
	}
	db, err := gorm.Open(f, &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true, TranslateError: true})
	if err != nil {
		return nil, f.Translate(fmt.Errorf("the database %s cannot be opened (%w); check that its folder can be written to", path, err))
	}
	return db, nil
}

func address(path, options string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?" + options
}

// migrate applies each missing migration, after a backup of what it changes.
func migrate(ctx context.Context, db *gorm.DB, path string, migrations fs.FS) error {
	conn, err := db.DB()
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, conn, migrations)
	if err != nil {
		return err
	}
	for isNew := false; ; {
		have, want, err := provider.GetVersions(ctx)
		switch {
		case err != nil:
			return fmt.Errorf("read the version of %s: %w", path, err)
		case have > want:
			return newer(path, have, want)
		case have == want:
			return nil
		case have == 0:
			isNew = true
		case !isNew:
			if err := copyTo(ctx, db, fmt.Sprintf("%s.v%d.backup", path, have)); err != nil {
				return fmt.Errorf("back up %s before its upgrade: %w", path, err)
			}
		}
		if _, err := provider.UpByOne(ctx); err != nil {
			return fmt.Errorf("upgrade %s: %w", path, err)
		}
	}
}

// Scrub empties the write-ahead log and renews the backup, which may both still hold deleted text.
func Scrub(ctx context.Context, db *gorm.DB) error {
	fileOf(db).giveUpBackup()
	var busy, frames, moved int
	err := db.WithContext(ctx).Raw("PRAGMA wal_checkpoint(TRUNCATE)").Row().Scan(&busy, &frames, &moved)
	if err == nil {
		err = fileOf(db).renewBackups(ctx, db)
	}
	if err == nil && busy != 0 {
		return errors.New("it is deleted, but a reader of the database, such as an export, keeps its text on the disk; quit Errand to erase that too")
	}
	return Explain(db, err)
}

// Close closes the database.
func Close(db *gorm.DB) error {
	conn, err := db.DB()
	if err != nil {
		return err
	}
	return conn.Close()
}
