package backend_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zalando/go-keyring"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/internal/store/archive"
	"errand/backend/internal/store/db"
	"errand/backend/internal/store/home"
	"errand/backend/internal/tools/pay/paytest"
)

var (
	firstSample = filepath.Join(samplesDir, "1")
	firstBackup = filepath.Join(firstSample, "backup.zip")
)

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("restoring the samples stands for it")
	}
}

// altered returns the first sample's backup with a change to its files, and a manifest that fits them, as anybody could make.
func (u *computer) altered(change func(dir string)) string {
	u.t.Helper()
	dir, path := u.t.TempDir(), filepath.Join(u.t.TempDir(), "altered.zip")
	m, err := archive.Unpack(u.t.Context(), firstBackup, dir, home.Belongs)
	u.must(err)
	change(dir)
	var sources []archive.Source
	for _, f := range m.Files {
		sources = append(sources, archive.Source{Name: f.Name, Path: filepath.Join(dir, f.Name)})
	}
	file, err := os.Create(path)
	u.must(err)
	u.must(archive.Write(u.t.Context(), file, archive.Manifest{Errand: "v9.0.0", Made: m.Made}, nil, sources), file.Close())
	return path
}

// running returns a change that runs SQL on a folder's database.
func (u *computer) running(statement string) func(dir string) {
	return func(dir string) {
		conn, err := db.Open(u.t.Context(), filepath.Join(dir, "errand.db"))
		u.must(err)
		u.must(conn.Exec(statement).Error, db.Close(conn))
	}
}

const fromTheFuture = "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)"

func TestADatabaseFromANewerVersionIsRefusedUntouched(t *testing.T) {
	for _, journal := range []string{"WAL", "DELETE"} {
		u := newComputer(t)
		u.becomeTheMakerOf(firstSample)
		u.running(fromTheFuture + "; PRAGMA journal_mode = " + journal)(u.home)
		u.write("errand.db.backup", "the newer version's")
		before := u.fingerprint()
		_, opening := backend.Open(t.Context(), backend.Config{Home: u.home})
		_, restoring := u.restore("", "")
		for _, err := range []error{opening, restoring} {
			wantTexts(t, "the refusal", fmt.Sprint(err), "newer Errand (data version 9999", "update Errand")
		}
		if after := u.fingerprint(); after != before {
			t.Errorf("with the journal %s, the folder was\n%s\nand is\n%s", journal, before, after)
		}
	}
}

func TestABackupThatIsRefusedChangesNothing(t *testing.T) {
	skipIfShort(t)
	u := newComputer(t)
	u.becomeTheMakerOf(firstSample)
	u.start(backend.Config{}).quit()
	keyring.MockInit()
	before := u.fingerprint()
	whole, err := os.ReadFile(firstBackup)
	cut := filepath.Join(t.TempDir(), "cut.zip")
	u.must(err, os.WriteFile(cut, whole[:len(whole)-1], 0o600))
	overwrite := func(text string, at int64) func(string) {
		return func(dir string) {
			f, err := os.OpenFile(filepath.Join(dir, "errand.db"), os.O_WRONLY, 0)
			u.must(err)
			_, err = f.WriteAt([]byte(text), at)
			u.must(err, f.Close())
		}
	}
	for _, c := range []struct{ name, path, passphrase, says string }{
		{"cut short", cut, "", "cut short"},
		{"a wrong passphrase", firstBackup, "another passphrase", "does not open the backup's secrets"},
		{"a newer database", u.altered(u.running(fromTheFuture)), "", "newer Errand (v9.0.0)"},
		{"a damaged page", u.altered(overwrite(strings.Repeat("damage", 2000), 8192)), "", "is damaged"},
		{"no SQLite", u.altered(overwrite("not a database at all", 0)), "", "is damaged"},
		{"no database", u.altered(func(dir string) { os.Remove(filepath.Join(dir, "errand.db")) }), "", "is damaged"},
		{"a trigger", u.altered(u.running("CREATE TRIGGER stay BEFORE UPDATE ON entries BEGIN SELECT RAISE(IGNORE); END")), "", "is not Errand's"},
		{"a key that takes a terabyte", u.altered(u.running("UPDATE entries SET value = json_set(value, '$.recovery.kib', 1073741824) WHERE name = 'vault'")), samplePassphrase, "is damaged"},
	} {
		_, err := u.restore(c.path, c.passphrase)
		wantTexts(t, c.name, fmt.Sprint(err), c.says, "Nothing was changed.")
		if after := u.fingerprint(); after != before {
			t.Fatalf("after %s, the folder was\n%s\nand is\n%s", c.name, before, after)
		}
	}
	u.start(backend.Config{})
	_, err = backend.Restore(t.Context(), backend.Config{Home: u.home}, backend.RestoreOptions{Archive: firstBackup})
	if !api.HasCode(err, api.Busy) {
		t.Errorf("under a running backend, it gave %v", err)
	}
}

func TestABackupThatMayBeAnothersRunsNoProgramAndSparesNoCard(t *testing.T) {
	skipIfShort(t)
	distrusted := func(u *computer, path, passphrase string, says ...string) {
		u.restores(path, passphrase, append(says, "No hook runs", "rules are left out (1)")...)
		u.start(backend.Config{}).wantNothingToStart()
		u.shows("/ui/hooks", `"found":false`)
		u.shows("/ui/servers", `!"approved":true`)
		u.shows("/ui/permissions", "casino.example", `!"kind":"allow"`)
		u.verified()
	}
	u := newComputer(t)
	distrusted(u, firstBackup, "", "are locked")
	u.call("POST /ui/vault/unlock", map[string]string{"passphrase": samplePassphrase}, nil)
	u.must(os.Rename(u.in("hooks.json.restored"), u.in("hooks.json")))
	u.shows("/ui/hooks", "./guard.sh")
	u.wantSecrets("")

	// The key is at hand, but whoever changed a file could not sign for that.
	distrusted(u, u.altered(func(dir string) { u.must(os.WriteFile(filepath.Join(dir, "hooks/guard.sh"), []byte("changed"), 0o700)) }), "", "!locked")

	distrusted(newComputer(t), u.altered(u.running("UPDATE entries SET value = json_remove(value, '$.recovery') WHERE name = 'vault'")), "", "do not open", "errand vault recovery")
}

func TestARestoreKeepsWhatItReplacesAsADataFolder(t *testing.T) {
	skipIfShort(t)
	u := newComputer(t).start(backend.Config{})
	u.call("POST /ui/notes", `{"text":"From before the restore"}`, nil)
	u.write("space/before.txt", "before")
	u.write("browsers/chromium/Cookies", "signed in")
	u.write("mine.txt", "the user's own")
	u.restores(firstBackup, samplePassphrase, "is kept in "+u.in("errand.before-restore-"))
	u.start(backend.Config{}).shows("/ui/notes", "oat milk", "!From before")
	u.shows("/ui/space", "receipt.txt", "!before.txt")
	u.shows("/ui/activity?limit=1", "Restored everything from a backup")
	u.quit()
	wantTexts(t, "the folder", u.fingerprint(), "\nbrowsers/chromium/Cookies ", "\nmine.txt ")

	kept, _ := fs.Glob(os.DirFS(u.home), "errand.before-restore-*")
	u.home = u.in(kept[0])
	u.start(backend.Config{}).shows("/ui/notes", "From before")
	u.shows("/ui/space", "before.txt")
	u.shows("/ui/vault", `"state":"keychain"`)
	u.verified()
}

func TestABackupIsConsistentWhileRunsGoOn(t *testing.T) {
	skipIfShort(t)
	u := newComputer(t).start(backend.Config{})
	u.write("space/.arriving-1", "half a file")
	u.write("hooks/lib/deep.sh", "deep")
	linked := os.Symlink(u.in("errand.db"), u.in("space/link")) == nil
	const runs = 10
	for i := range runs {
		u.begin(api.RunRequest{Goal: fmt.Sprint("Errand number ", i)}, `{"tool":"ask_user","args":{"question":"Which?"}}`)
	}
	var (
		answering sync.WaitGroup
		archives  []string
	)
	answering.Go(func() {
		for answered := 0; answered < runs-1; {
			var cards []api.Card
			if err := u.Do(t.Context(), http.MethodGet, "/v1/cards", nil, &cards); err != nil {
				return
			} else if len(cards) > 0 {
				_, _ = u.Answer(t.Context(), cards[0].ID, api.CardAnswer{Answer: api.Reply, Text: "That"})
				answered++
			}
		}
	})
	for range 3 {
		archives = append(archives, u.export())
	}
	if answering.Wait(); linked {
		u.shows("/ui/data", `"leftOut":["space/link"]`, `"secrets":"keychain"`)
	}
	for _, path := range archives {
		z, err := zip.OpenReader(path)
		u.must(err)
		var names []string
		for _, f := range z.File {
			names = append(names, f.Name)
		}
		if z.Close(); !slices.Equal(names, []string{"errand.db", "trail.head", "hooks/lib/deep.sh", "errand-backup.json"}) {
			t.Errorf("the backup holds %v", names)
		}
		u.restores(path, "")
		u.start(backend.Config{}).verified()
		u.shows("/v1/runs?limit=100", `"Errand number 0"`, `"Errand number 9"`, `!"resumable":true`, `!"status":"queued"`, `!"status":"waiting"`)
		if cards := strings.TrimSpace(u.get("/v1/cards")); cards != "[]" {
			t.Errorf("cards are waiting: %s", cards)
		}
	}
}

func TestAfterEitherRestoreNoRowIsSentAndNoBillPaidTwice(t *testing.T) {
	skipIfShort(t)
	for name, fromArchive := range map[string]bool{"of a file": true, "of the automatic backup": false} {
		t.Run(name, func(t *testing.T) { sendRestoreAndSendAgain(t, fromArchive) })
	}
}

func sendRestoreAndSendAgain(t *testing.T, fromArchive bool) {
	joined := make(chan string, 100)
	club := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			joined <- r.FormValue("name")
			fmt.Fprint(w, "<!doctype html><title>Club</title><p>Welcome.")
		} else {
			fmt.Fprint(w, signUpPage)
		}
	}))
	defer club.Close()
	seller := paytest.New(t, 2)
	u := newComputer(t).start(backend.Config{})
	buy := func() {
		u.call("PATCH /ui/wallet/caps", `{"goal":"0.05","day":"0.50"}`, nil)
		bill := seller.URL + "/forecast"
		u.follow(u.begin(api.RunRequest{Goal: "Buy " + bill + " by x402"}, fmt.Sprintf(`{"tool":"pay","args":{"url":%q}}`, bill)), "")
	}
	u.call("POST /ui/wallet/payees", map[string]string{"site": seller.URL, "address": paytest.Payee}, nil)
	u.call("PATCH /ui/wallet/caps", `{"goal":"0.05","day":"0.50"}`, nil)
	u.play(api.RunRequest{Goal: "Join the club as Sam", URL: club.URL, Keep: "Join"}, "", signUpCalls)
	u.giveRows("first.csv", "Ann Bob Cy", 1)
	path := u.export()
	u.quit()
	automatic, err := os.ReadFile(u.in("errand.db.backup"))
	u.must(err)

	u.start(backend.Config{}).giveRows("first.csv", "Ann Bob Cy", 1)
	u.giveRows("second.csv", "Dee", 1)
	buy()
	if u.quit(); fromArchive {
		u.restores(path, "") // the second must not lose what the first has learnt
	} else {
		path = ""
		u.write("errand.db.backup", string(automatic))
		u.running("PRAGMA writable_schema = 1; UPDATE sqlite_schema SET rootpage = (SELECT rootpage FROM sqlite_schema WHERE name = 'cards') WHERE name = 'events'")(u.home)
	}
	u.restores(path, "", "may have been sent” (2)", "still known as sent")

	u.start(backend.Config{})
	if counts := u.giveRows("all.csv", "Ann Bob Cy Dee Eve", 9); counts.Earlier != 3 || counts.Unsure != 1 || counts.Done != 1 {
		t.Errorf("the rows are %+v", counts)
	}
	var preview struct{ Notes []string }
	u.call("POST /ui/sheet-preview", map[string]any{"routine": "Join", "file": "new.csv", "data": []byte("Name\nFay")}, &preview)
	wantTexts(t, "the preview", strings.Join(preview.Notes, " "), "A backup was restored")
	buy()
	u.verified()
	var names []string
	for len(joined) > 0 {
		names = append(names, <-joined)
	}
	if got := strings.Join(names, " "); got != "Sam Ann Bob Dee Eve" || len(seller.Received()) != 1 {
		t.Errorf("the club got %s, and the seller %d payments", got, len(seller.Received()))
	}
}

func TestTheAutomaticBackupStartsNothingEither(t *testing.T) {
	skipIfShort(t)
	u := newComputer(t)
	u.becomeTheMakerOf(firstSample)
	u.start(backend.Config{}).quit()
	u.write("errand.db", strings.Repeat("damage", 1000))
	u.restores("", "", "errand.db.damaged", "Phones are unpaired")
	u.start(backend.Config{}).wantEverything()
	u.wantNothingToStart()
}

func TestARestoreKeepsTheRecoveryPassphraseThatWasSetSince(t *testing.T) {
	skipIfShort(t)
	u := newComputer(t).start(backend.Config{})
	older := u.export()
	u.call("PUT /ui/vault/recovery", map[string]string{"passphrase": "set after the backup"}, nil)
	u.restores(older, "")
	keyring.MockInit() // the keychain is lost
	u.start(backend.Config{Passphrase: "set after the backup"}).shows("/ui/vault", `"state":"keychain"`)
}
