package archive_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"errand/backend/api"
	"errand/backend/internal/store/archive"
	"errand/backend/internal/store/home"
	"errand/backend/internal/system/limittest"
)

var sample = fstest.MapFS{
	"errand.db":              {Data: bytes.Repeat([]byte("a page "), 300)},
	"space/café #1 100%.txt": {Data: []byte("a receipt")},
	"space/empty":            {},
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t testing.TB, key []byte) []byte {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, sample))
	sources := []archive.Source{{Name: "space/gone", Path: filepath.Join(dir, "gone")}}
	for name := range sample {
		sources = append(sources, archive.Source{Name: name, Path: filepath.Join(dir, name), Compress: name == "errand.db"})
	}
	var out bytes.Buffer
	must(t, archive.Write(t.Context(), &out, archive.Manifest{}, key, sources))
	return out.Bytes()
}

// unpack fails the test if anything is written beside the folder, which it returns.
func unpack(t *testing.T, data []byte) (m archive.Manifest, dir string, err error) {
	t.Helper()
	around := t.TempDir()
	path, dir := filepath.Join(around, "backup.zip"), filepath.Join(around, "data")
	must(t, os.WriteFile(path, data, 0o600))
	must(t, os.Mkdir(dir, 0o700))
	m, err = archive.Unpack(t.Context(), path, dir, home.Belongs)
	if all, _ := os.ReadDir(around); len(all) != 2 {
		t.Fatalf("it wrote beside its folder: %v", all)
	}
	return m, dir, err
}

func isTheSample(m archive.Manifest, dir string) bool {
	for name, file := range sample {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, file.Data) {
			return false
		}
	}
	return len(m.Files) == len(sample)
}

func TestWhatIsWrittenComesBackAndProvesItsKey(t *testing.T) {
	key := []byte("the key")
	m, dir, err := unpack(t, written(t, key))
	if err != nil || !isTheSample(m, dir) || !m.MadeWith(key) || m.MadeWith([]byte("another")) || m.MadeWith(nil) {
		t.Fatalf("got %+v, %v", m, err)
	}
	if m.Files[1].SHA256 = m.Files[0].SHA256; m.MadeWith(key) {
		t.Error("the proof holds for another file")
	}
	if m, _, _ := unpack(t, written(t, nil)); m.MadeWith(nil) {
		t.Error("no key proves something")
	}
}

func TestABackupThatWasUnpackedAndZippedAgainComesBack(t *testing.T) {
	key := []byte("the key")
	whole := written(t, key)
	original, err := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
	must(t, err)
	for _, around := range []string{"", "errand-backup 2"} {
		dir := t.TempDir()
		must(t, os.CopyFS(filepath.Join(dir, around), original))
		must(t, os.CopyFS(dir, fstest.MapFS{"__MACOSX/._errand.db": {}, path.Join(around, "space/.DS_Store"): {}}))
		var out bytes.Buffer
		z := zip.NewWriter(&out)
		must(t, z.AddFS(os.DirFS(dir)))
		must(t, z.Close())
		m, dir, err := unpack(t, out.Bytes())
		if space, _ := os.ReadDir(filepath.Join(dir, "space")); err != nil || !isTheSample(m, dir) || !m.MadeWith(key) || len(space) != 2 {
			t.Errorf("in %q, it gave %v, and the Space holds %v", around, err, space)
		}
	}
}

func TestEveryCutIsRefusedAndNoChangedByteGivesOtherFiles(t *testing.T) {
	whole, step := written(t, nil), 7
	if testing.Short() {
		step = 61
	}
	for at := 0; at < len(whole); at += step {
		if _, _, err := unpack(t, whole[:at]); !api.HasCode(err, api.BadArgs) {
			t.Fatalf("a cut at %d gave %v", at, err)
		}
		changed := bytes.Clone(whole)
		changed[at] ^= 0x10
		if m, dir, err := unpack(t, changed); err == nil && !isTheSample(m, dir) { // a date in a header may change
			t.Fatalf("a change at %d gave %+v", at, m)
		}
	}
}

// entry is one of a zip that is made by hand.
type entry struct {
	name     string
	mode     fs.FileMode
	unlisted bool
	// declares is a false size.
	declares uint64
}

func byHand(t testing.TB, format int, entries ...entry) []byte {
	var out bytes.Buffer
	z, m, content := zip.NewWriter(&out), archive.Manifest{Format: format}, []byte("content")
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, UncompressedSize64: e.declares, CompressedSize64: uint64(len(content))}
		header.SetMode(e.mode | 0o600)
		create := z.CreateHeader
		if e.declares > 0 {
			create = z.CreateRaw
		}
		w, err := create(header)
		must(t, err)
		_, err = w.Write(content)
		if must(t, err); !e.unlisted {
			m.Files = append(m.Files, archive.File{Name: e.name, SHA256: fmt.Sprintf("%x", sha256.Sum256(content))})
		}
	}
	if format > 0 {
		w, err := z.Create("errand-backup.json")
		must(t, err)
		must(t, json.NewEncoder(w).Encode(m))
	}
	must(t, z.Close())
	return out.Bytes()
}

func TestArchivesThatAreRefused(t *testing.T) {
	if _, _, err := unpack(t, byHand(t, 1, entry{name: "space/a"})); err != nil {
		t.Fatalf("the control gave %v", err)
	}
	refused := func(data []byte, says string) {
		t.Helper()
		if _, _, err := unpack(t, data); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	for _, name := range []string{"../beside", "space/../../beside", "/space/a", `..\beside`, "space//a", "space/./a", "space", "errand.lock", "errand.db-wal", "browsers/prefs.js", "errand.erasing"} {
		refused(byHand(t, 1, entry{name: name}), "has no place")
	}
	refused(byHand(t, 1, entry{name: "space/a\x00b"}), "allows no file")
	refused(byHand(t, 1, entry{name: "space/link", mode: fs.ModeSymlink}), "no ordinary file")
	refused(byHand(t, 1, entry{name: "space/a"}, entry{name: "space/a", unlisted: true}), "twice")
	refused(byHand(t, 1, entry{name: "hooks.json", unlisted: true}), "was added")
	refused(byHand(t, 1, entry{name: "space/a", declares: 1 << 30}), "times its size")
	refused(byHand(t, 1, entry{name: "space/a", declares: 1 << 63}, entry{name: "space/b", declares: 1 << 63}), "times its size")
	refused(byHand(t, 1, entry{name: "space/a", declares: 1}), "not as it was saved")
	refused(byHand(t, 2, entry{name: "what/format/2/holds"}), "newer Errand (format 2")
	refused(byHand(t, 0, entry{name: "holiday.jpg"}), "no backup of Errand's")
	refused([]byte("SQLite format 3\x00"), "no backup of Errand's")
	if !testing.Short() {
		many := make([]entry, archive.MostFiles+1)
		for i := range many {
			many[i] = entry{name: fmt.Sprint("space/", i), unlisted: true, declares: 7}
		}
		refused(byHand(t, 1, many...), "more than the 100000 files")
	}
	if err := archive.Write(t.Context(), nil, archive.Manifest{}, nil, make([]archive.Source, archive.MostFiles+1)); !api.HasCode(err, api.TooLarge) {
		t.Errorf("too many sources gave %v", err)
	}
}

func TestGrowthAtAndPastTheLimit(t *testing.T) {
	declaring := func(n int) []byte { return byHand(t, 1, entry{name: "space/a", declares: uint64(n)}) }
	limittest.Edge(t, 100*len(declaring(1))+256<<20, "100 times its size", func(n int) error {
		if _, _, err := unpack(t, declaring(n)); api.HasCode(err, api.TooLarge) {
			return err
		}
		return nil // it is then refused for holding less than it declares
	})
}

func FuzzUnpack(f *testing.F) {
	f.Add(written(f, nil))
	f.Add(byHand(f, 1, entry{name: "space/../../beside"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, dir, err := unpack(t, data)
		for _, file := range m.Files {
			if got, _ := os.ReadFile(filepath.Join(dir, file.Name)); err == nil && fmt.Sprintf("%x", sha256.Sum256(got)) != file.SHA256 {
				t.Errorf("%s is not as the manifest says", file.Name)
			}
		}
	})
}
