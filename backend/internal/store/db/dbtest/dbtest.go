// Package dbtest gives a test a real, empty database.
package dbtest

import (
	"path/filepath"
	"testing"

	"gorm.io/gorm"

	"errand/backend/internal/store/db"
)

// Open returns a database that lasts as long as the test.
func Open(t testing.TB) *gorm.DB {
	t.Helper()
	conn, err := db.Open(t.Context(), filepath.Join(t.TempDir(), "errand.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(conn); err != nil {
			t.Error(err)
		}
	})
	return conn
}
