package trail

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/store/db/dbtest"
)

func (k key) Key(string) (string, []byte) { return k.id, k.secret }

var (
	ours    = key{"ours", []byte("our secret")}
	locked  = key{id: "ours"}
	guessed = key{"ours", []byte("a guess")}
	foreign = key{"theirs", []byte("their secret")}
	noKey   = key{}
)

// folder is a data folder whose trail a test writes, damages and opens again.
type folder struct {
	*Trail
	t *testing.T
}

// newFolder returns a trail with one entry for each of the runs named.
func newFolder(t *testing.T, k key, runs ...string) *folder {
	f := &folder{&Trail{db: dbtest.Open(t), headFile: filepath.Join(t.TempDir(), "trail.head")}, t}
	return f.reopen(k).add(runs...)
}

func (f *folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *folder) reopen(k key) *folder {
	var err error
	f.Trail, err = Open(f.t.Context(), f.db, k, f.headFile)
	f.must(err)
	return f
}

func (f *folder) add(runs ...string) *folder {
	for _, run := range runs {
		f.must(f.Append(f.t.Context(), run, KindStep, "Typed “é” <"+run+">", map[string]string{"text": "private to " + run}))
	}
	return f
}

func (f *folder) exec(sql string) { f.must(f.db.Exec(sql).Error) }

func (f *folder) export() []byte {
	var out bytes.Buffer
	f.must(f.Export(f.t.Context(), &out))
	return out.Bytes()
}

// forgeHead writes the head that somebody with the key k would write for an entry.
func (f *folder) forgeHead(seq int64, k key) {
	var named row
	f.must(f.db.Where("seq = ?", seq).Find(&named).Error)
	data, _ := json.Marshal(newHead(seq, named.Hash, k))
	f.must(os.WriteFile(f.headFile, data, 0o600))
}

// rewrite changes the first body, and builds the chain and the head anew with the key k.
func (f *folder) rewrite(k key) {
	var rows []row
	f.must(f.db.Order("seq").Find(&rows).Error)
	rows[0].Body = `{"title":"Nothing happened"}`
	prev := ""
	for _, r := range rows {
		r.KeyID, r.Digest = k.usableID(), sum(r.Salt, r.Body)
		r.MAC = k.mac(header(prev, r.entry()))
		r.Hash = sum(header(prev, r.entry()), r.MAC)
		f.must(f.db.Save(&r).Error)
		prev = r.Hash
	}
	f.forgeHead(int64(len(rows)), k)
}

func (f *folder) report() api.TrailReport {
	r, err := f.Verify(f.t.Context())
	f.must(err)
	return r
}

func (f *folder) wantSound(entries int64, notes ...string) {
	f.t.Helper()
	for what, r := range map[string]api.TrailReport{"trail": f.report(), "export": checked(f.t, f.key(), f.export())} {
		if !r.OK || r.Entries != entries || !slices.EqualFunc(r.Notes, notes, strings.HasPrefix) {
			f.t.Errorf("the %s: got %+v, want %d sound entries and the notes %q", what, r, entries, notes)
		}
	}
}

func TestASoundTrailVerifies(t *testing.T) {
	f := newFolder(t, ours)
	f.wantSound(0)
	f.add("a", "b").reopen(ours).add("c").wantSound(3)
	if page, err := f.Entries(t.Context(), 3, 1); len(page) != 1 || page[0].RunID != "b" {
		t.Errorf("before entry 3 comes %+v, %v", page, err)
	}
}

func TestDamageShowsAndWritingOnDoesNotHideIt(t *testing.T) {
	const cut = "DELETE FROM trail WHERE seq > 2"
	for name, damage := range map[string]func(*folder){
		"a changed body":        func(f *folder) { f.exec("UPDATE trail SET body = replace(body, 'private', 'public')") },
		"a body of no JSON":     func(f *folder) { f.exec("UPDATE trail SET body = '{' WHERE seq = 2") },
		"a changed time":        func(f *folder) { f.exec("UPDATE trail SET time = 'noon' WHERE seq = 4") },
		"a changed run":         func(f *folder) { f.exec("UPDATE trail SET run_id = 'x' WHERE seq = 1") },
		"a blanked body":        func(f *folder) { f.exec("UPDATE trail SET body = '', salt = '' WHERE seq = 2") },
		"a removed entry":       func(f *folder) { f.exec("DELETE FROM trail WHERE seq = 2") },
		"no entries left":       func(f *folder) { f.exec("DELETE FROM trail") },
		"a cut tail":            func(f *folder) { f.exec(cut) },
		"a cut and no head":     func(f *folder) { f.exec(cut); f.must(os.Remove(f.headFile)) },
		"a cut and a torn head": func(f *folder) { f.exec(cut); f.must(os.Truncate(f.headFile, 20)) },

		"a cut and an unkeyed head":         func(f *folder) { f.exec(cut); f.forgeHead(2, noKey) },
		"a cut and an unkeyed head behind":  func(f *folder) { f.exec(cut); f.forgeHead(1, noKey) },
		"a cut and an unkeyed head at zero": func(f *folder) { f.exec(cut); f.forgeHead(0, noKey) },
		"a cut and a guessed key":           func(f *folder) { f.exec(cut); f.forgeHead(2, guessed) },
		"a cut and another key":             func(f *folder) { f.exec(cut); f.forgeHead(2, foreign) },
		"a rewrite with a guessed key":      func(f *folder) { f.rewrite(guessed) },
		"a rewrite with another key":        func(f *folder) { f.rewrite(foreign) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, ours, "a", "b", "c", "d")
			damage(f)
			wantBroken := func(when string) {
				if r := f.report(); r.OK || r.Problem == "" {
					t.Errorf("%s: %+v", when, r)
				}
			}
			wantBroken("at once")
			f.reopen(ours)
			wantBroken("after a restart")
			f.add("e", "f", "g").reopen(ours)
			wantBroken("after more entries")
		})
	}
}

func TestACutUnderARunningBackendShows(t *testing.T) {
	f := newFolder(t, ours, "a", "b")
	f.exec("DELETE FROM trail WHERE seq = 2")
	if r := f.add("c").report(); !strings.HasPrefix(r.Problem, "Entry 2 is missing") {
		t.Errorf("got %+v", r)
	}
}

func TestWhatTheKeyDoesNotVouchForIsNamed(t *testing.T) {
	f := newFolder(t, noKey, "a", "b").reopen(ours).add("c").reopen(locked).add("d")
	f.wantSound(4, "Unkeyed: entries 1 to 2, 4 to 4.", "Key not checked: entries 3 to 3.")
	f.reopen(ours).add("e").wantSound(5, "Unkeyed: entries 1 to 2, 4 to 4.")
	f.rewrite(noKey)
	f.wantSound(5, "Unkeyed: entries 1 to 5.")
}

func TestACrashBetweenTheCommitAndTheHeadIsMended(t *testing.T) {
	for name, c := range map[string]struct {
		before key
		notes  []string
	}{"keyed": {ours, nil}, "at the first keyed entry": {noKey, []string{"Unkeyed: entries 1 to 1."}}} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, c.before, "a")
			head, _ := os.ReadFile(f.headFile)
			f.reopen(ours).add("b")
			f.must(os.WriteFile(f.headFile, head, 0o600))
			f.reopen(ours).wantSound(3, c.notes...)
			if last, _ := f.Entries(t.Context(), 0, 1); last[0].Kind != kindRecover {
				t.Errorf("the last entry is %+v", last)
			}
		})
	}
}

func TestAnErasedRunLeavesTheChainSound(t *testing.T) {
	f := newFolder(t, ours, "a", "b", "a")
	f.must(f.Erase(t.Context(), "a"))
	f.must(f.Erase(t.Context(), "a"))
	f.wantSound(5, "Erased with deleted runs: the bodies of 2 entries.")
	if export := string(f.export()); strings.Contains(export, "private to a") || !strings.Contains(export, "private to b") {
		t.Errorf("the export is\n%s", export)
	}
}

func TestItVerifiesWhileOthersWrite(t *testing.T) {
	f := newFolder(t, ours)
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for range 10 {
				if r := f.add("a").report(); !r.OK {
					t.Errorf("got %+v", r)
				}
			}
		})
	}
	writers.Wait()
	f.wantSound(40)
}
