package home

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func fill(t *testing.T, dir, text, names string) {
	t.Helper()
	files := fstest.MapFS{}
	for name := range strings.FieldsSeq(names) {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
}

// contents lists the files with their text, and the kept folder as KEPT.
func contents(t *testing.T, dir string) string {
	t.Helper()
	var all []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			if _, within, _ := strings.Cut(name, "/"); isKept(name) {
				name = "KEPT/" + within
			}
			all = append(all, fmt.Sprintf("%s=%s", name, text))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(all, " ")
}

func TestAReplaceThatIsKilledAtAnyStepLeavesAllOfTheOldOrAllOfTheNew(t *testing.T) {
	const (
		old   = "browsers/a=old errand.db=old errand.db-wal=old errand.db.backup=old hooks.json=old mine.txt=old space/a=old trail.head=old"
		fresh = "browsers/a=old KEPT/errand.db=old KEPT/errand.db-wal=old KEPT/errand.db.backup=old KEPT/hooks.json=old KEPT/space/a=old KEPT/trail.head=old " +
			"errand.db=new mcp.json=new mine.txt=old space/b=new trail.head=new"
	)
	killed := errors.New("killed")
	dyingAfter := func(steps int) func(from, to string) error {
		return func(from, to string) error {
			if steps--; steps < 0 {
				return killed
			}
			return os.Rename(from, to)
		}
	}
	for steps := 0; ; steps++ {
		dir := t.TempDir()
		fill(t, dir, "old", strings.ReplaceAll(old, "=old", ""))
		staged, err := Scratch(dir)
		if err != nil {
			t.Fatal(err)
		}
		fill(t, staged, "new", "errand.db mcp.json space/b trail.head")
		_, cut := replace(dir, staged, dyingAfter(steps))
		_, _ = finishReplace(dir, dyingAfter(1)) // the next start is killed too
		want := fresh
		if steps == 0 {
			want = old
		}
		if err := Finish(dir); err != nil || contents(t, dir) != want {
			t.Fatalf("after a kill at step %d: %v, and the folder holds %s", steps, err, contents(t, dir))
		}
		if !errors.Is(cut, killed) {
			if cut != nil || steps != 13 {
				t.Errorf("it ended after %d steps with %v", steps, cut)
			}
			return
		}
	}
}

func TestTheNextStartFinishesAnErase(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, "x", "trail.head .trail.head-123 space/a browsers/a mine.txt errand.before-restore-1/errand.db errand.restore-waiting/errand.db")
	if err := errors.Join(Doom(dir), Finish(dir)); err != nil || contents(t, dir) != "mine.txt=x" {
		t.Errorf("%v, and the folder holds %s", err, contents(t, dir))
	}
}

func TestAnEraseTakesTheWindowsFilesAndNoneLikeThem(t *testing.T) {
	const windows = "hsts-storage.sqlite mediakeys/v1/salt storage/salt"
	for _, c := range []struct {
		folder, files string
		left          int
	}{{"errand", windows, 0}, {"errand", "storage/letter.txt", 1}, {"elsewhere", windows, 3}} {
		dir := filepath.Join(t.TempDir(), c.folder)
		fill(t, dir, "old", "errand.db "+c.files)
		spared := Spared(dir, "errand.sock")
		err := Erase(dir)
		if left, _ := os.ReadDir(dir); err != nil || len(spared) != c.left || len(left) != c.left {
			t.Errorf("of %s in %s it named %v and left %v (%v), want %d", c.files, c.folder, spared, left, err, c.left)
		}
	}
}
