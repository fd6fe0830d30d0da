package db

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gorm.io/gorm"

	"errand/backend/api"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// visit opens the database as a backend does, and closes it after use.
func visit(t *testing.T, path string, use func(*gorm.DB)) {
	t.Helper()
	conn, err := Open(t.Context(), path)
	must(t, err)
	stop := KeepBackup(t.Context(), conn)
	use(conn)
	stop()
	must(t, Close(conn))
}

// backedUp returns the path of a database of many pages whose note is "kept", and the bytes of its backup.
func backedUp(t *testing.T) (string, []byte) {
	path := filepath.Join(t.TempDir(), "errand.db")
	visit(t, path, func(conn *gorm.DB) {
		must(t, Save(t.Context(), conn, "note", "kept"), Save(t.Context(), conn, "long", strings.Repeat("x", 400_000)))
	})
	backup, err := os.ReadFile(BackupOf(path))
	must(t, err)
	return path, backup
}

func wantBackup(t *testing.T, path string, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(BackupOf(path)); !bytes.Equal(got, want) {
		t.Errorf("the backup has changed (%v)", err)
	}
}

func overwrite(path string, at int64) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = f.WriteAt(bytes.Repeat([]byte("damage"), 2000), at)
	return errors.Join(err, f.Close())
}

func TestDamageOfAnyKindIsToldAndTheBackupRestoresIt(t *testing.T) {
	for name, damage := range map[string]func(path string) error{
		"header":  func(path string) error { return overwrite(path, 0) },
		"middle":  func(path string) error { return overwrite(path, 300_000) },
		"cut":     func(path string) error { return os.Truncate(path, 200_000) },
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"gone":    os.Remove,
	} {
		t.Run(name, func(t *testing.T) {
			path, backup := backedUp(t)
			must(t, damage(path))
			if _, err := Open(t.Context(), path); !errors.Is(err, ErrDamaged) || !strings.Contains(api.AsError(err).Message, "run `errand restore`") {
				t.Fatalf("got %v", err)
			}
			wantBackup(t, path, backup)
			_, err := Restore(t.Context(), path)
			if _, aside := os.Stat(path + ".damaged"); err != nil || (aside != nil) != (name == "gone") {
				t.Fatalf("got %v, and for the damaged file %v", err, aside)
			}
			visit(t, path, func(conn *gorm.DB) {
				var note string
				if err := Load(t.Context(), conn, "note", &note); note != "kept" {
					t.Errorf("got %q, %v", note, err)
				}
			})
		})
	}
}

func TestADatabaseThatIsDamagedInUseIsNotBackedUp(t *testing.T) {
	path, backup := backedUp(t)
	visit(t, path, func(conn *gorm.DB) {
		must(t, overwrite(path, 300_000), conn.Exec("PRAGMA shrink_memory").Error, Save(t.Context(), conn, "note", "lost"))
		var long string
		if err := Load(t.Context(), conn, "long", &long); !errors.Is(err, ErrDamaged) {
			t.Errorf("got %v", err)
		}
	})
	wantBackup(t, path, backup)
}

func TestRestoreReplacesNeitherASoundDatabaseNorByADamagedBackup(t *testing.T) {
	path, _ := backedUp(t)
	if _, err := Restore(t.Context(), path); !api.HasCode(err, api.Stale) {
		t.Errorf("got %v", err)
	}
	must(t, overwrite(path, 0), overwrite(BackupOf(path), 300_000))
	_, err := Restore(t.Context(), path)
	if left, _ := os.ReadDir(filepath.Dir(path)); err == nil || !strings.Contains(err.Error(), "damaged too") || len(left) != 2 || left[0].Name() != "errand.db" {
		t.Errorf("got %v, and the files %v", err, left)
	}
}

func TestAFullDatabaseSaysWhatToDo(t *testing.T) {
	path, _ := backedUp(t)
	visit(t, path, func(conn *gorm.DB) {
		err := conn.Transaction(func(tx *gorm.DB) error {
			must(t, tx.Exec("PRAGMA max_page_count = 1").Error) // which stops at the size that it has
			return Save(t.Context(), tx, "longer", strings.Repeat("x", 100_000))
		})
		if !errors.Is(err, ErrFull) || !strings.Contains(api.AsError(err).Message, "Free some room") {
			t.Errorf("got %v", err)
		}
	})
}

func TestScrubTakesDeletedTextOutOfEveryBackup(t *testing.T) {
	path, backup := backedUp(t)
	must(t, os.WriteFile(path+".v1.backup", backup, 0o600))
	visit(t, path, func(conn *gorm.DB) {
		must(t, Save(t.Context(), conn, "note", ""), Scrub(t.Context(), conn))
		names, _ := filepath.Glob(path + "*")
		for _, name := range names {
			if data, _ := os.ReadFile(name); bytes.Contains(data, []byte(`"kept"`)) {
				t.Errorf("%s still holds it", name)
			}
		}
		must(t, sound(t.Context(), BackupOf(path)))
	})
}

func TestADeletionDoesNotWaitForTheBackupInTheBackground(t *testing.T) {
	path, _ := backedUp(t)
	visit(t, path, func(conn *gorm.DB) {
		must(t, Save(t.Context(), conn, "note", "a private word"))
		// The first copy is of a database so large that it lasts until it is called off.
		copying, first := make(chan struct{}), true
		must(t, conn.Callback().Raw().Before("gorm:raw").Register("slow", func(tx *gorm.DB) {
			if first && strings.HasPrefix(tx.Statement.SQL.String(), "VACUUM") {
				first = false
				close(copying)
				<-tx.Statement.Context.Done()
			}
		}))
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		ended := make(chan error, 1)
		go func() { ended <- fileOf(conn).backUpUnlessScrubbed(ctx, conn) }()
		<-copying
		must(t, Save(t.Context(), conn, "note", "blank"), Scrub(t.Context(), conn))
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("the copy ended with %v", err)
		}
		if backup, err := os.ReadFile(BackupOf(path)); !bytes.Contains(backup, []byte("blank")) || bytes.Contains(backup, []byte("private")) {
			t.Errorf("the backup is not that of after the deletion (%v)", err)
		}
	})
}

func TestACheckFindsABrokenRuleAndCanBeCalledOff(t *testing.T) {
	visit(t, filepath.Join(t.TempDir(), "errand.db"), func(conn *gorm.DB) {
		// To check a row is to work out its rule, which for 2,000 large numbers takes many seconds.
		f := fileOf(conn)
		must(t, conn.Exec(`CREATE TABLE slow (n INTEGER CHECK (length(hex(zeroblob(n))) > 0));
			PRAGMA ignore_check_constraints = ON; INSERT INTO slow VALUES (0); PRAGMA ignore_check_constraints = OFF`).Error)
		if err := f.check(t.Context(), conn); !errors.Is(err, ErrDamaged) {
			t.Errorf("a row against its rule gave %v", err)
		}
		must(t, conn.Exec(`DELETE FROM slow; PRAGMA ignore_check_constraints = ON;
			WITH RECURSIVE rows(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM rows LIMIT 2000) INSERT INTO slow SELECT 2e7 FROM rows;
			PRAGMA ignore_check_constraints = OFF`).Error)
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		began := time.Now()
		if err := f.check(ctx, conn); err == nil || errors.Is(err, ErrDamaged) || time.Since(began) > 5*time.Second {
			t.Errorf("a check that was called off gave %v after %s", err, time.Since(began))
		}
		must(t, conn.Exec("DROP TABLE slow").Error)
	})
}
