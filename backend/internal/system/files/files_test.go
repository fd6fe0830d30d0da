package files

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReplaceLeavesOneWholeFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	for _, text := range []string{"a longer text", "short", "short"} {
		if err := Replace(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(path)
		if all, _ := os.ReadDir(filepath.Dir(path)); string(got) != text || len(all) != 1 {
			t.Errorf("got %q among %v, want %q alone", got, all, text)
		}
	}
}

func TestAFailedReplaceLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	err := Replace(folder, []byte("text"), 0o600)
	if all, _ := os.ReadDir(filepath.Dir(folder)); err == nil || len(all) != 1 {
		t.Errorf("got %v, and %v", err, all)
	}
}
