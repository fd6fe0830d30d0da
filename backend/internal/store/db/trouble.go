package db

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/glebarez/sqlite"
	"gorm.io/gorm"

	"errand/backend/api"
)

// ErrFull and ErrDamaged are in the chain of an error that says so in words.
var (
	ErrFull    = errors.New("the disk is full")
	ErrDamaged = errors.New("the database is damaged")
)

// SQLite's primary result codes.
const (
	codeIO      = 10
	codeCorrupt = 11
	codeFull    = 13
	codeNotADB  = 26
)

// file is the database's file. As gorm's dialect, it words the faults of every query.
type file struct {
	sqlite.Dialector
	path string
	// backing is held while the backup is written.
	backing sync.Mutex
	// giveUp ends the last backup that was begun in the background, and waits until it has let go.
	giveUp atomic.Pointer[func()]
}

func fileOf(db *gorm.DB) *file {
	f, _ := db.Dialector.(*file) // Open gives no other
	return f
}

// trouble is a fault of the disk or the file, with what to do about it.
type trouble struct {
	kind  error
	words error
}

func (t trouble) Error() string   { return api.AsError(t.words).Message }
func (t trouble) Unwrap() []error { return []error{t.kind, t.words} }

// Translate says what to do about a full disk or a damaged file, and returns any other error as it is.
func (f *file) Translate(err error) error {
	code := 0
	coded, ok := errors.AsType[interface {
		error
		Code() int
	}](err)
	if ok {
		code = coded.Code() & 0xff
	}
	dir := filepath.Dir(f.path)
	switch {
	case code == codeFull, errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return trouble{ErrFull, api.Errorf(api.Internal, "The disk that holds %s is full, and Errand sends nothing that it cannot record. Free some room there.", dir)}
	case code == codeIO: // also how SQLite reports a quota, and a disk too full for its index of the log
		return trouble{ErrFull, api.Errorf(api.Internal, "The disk that holds %s is full or failing, and Errand sends nothing that it cannot record. Free some room there, or check the disk. SQLite said: %v.", dir, coded)}
	case code == codeCorrupt, code == codeNotADB:
		return f.damaged("is damaged")
	}
	return err
}

// Explain is how db words a failure to write a file beside it.
func Explain(db *gorm.DB, err error) error {
	if f, ours := db.Dialector.(*file); ours {
		return f.Translate(err)
	}
	return err
}

func (f *file) damaged(how string) error {
	advice := "There is no backup beside it: restore it from a backup of your own, or move the whole data folder away to start afresh."
	if info, err := os.Stat(BackupOf(f.path)); err == nil {
		advice = fmt.Sprintf("Its backup of %s is kept. Quit Errand and run `errand restore` to go back to that, or move the whole data folder away to start afresh.", info.ModTime().Format("2 January 2006, 15:04"))
	}
	return trouble{ErrDamaged, api.Errorf(api.Internal, "The database %s %s. %s", f.path, how, advice)}
}
