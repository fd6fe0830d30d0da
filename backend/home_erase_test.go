//go:build unix

package backend_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/internal/store/home"
	"errand/backend/internal/tools/python"
)

// filesOfTheUser lists all that the user has on the computer, in the data folder or not.
func (u *computer) filesOfTheUser() string {
	var names []string
	u.must(fs.WalkDir(os.DirFS(os.Getenv("HOME")), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return strings.Join(names, " ")
}

func (u *computer) erases(o backend.EraseOptions) string {
	u.t.Helper()
	u.quit()
	left, err := backend.Erase(u.t.Context(), backend.Config{Home: u.home}, o)
	u.must(err)
	return strings.Join(left, "\n")
}

func TestErasingLeavesOnlyWhatIsNotErrands(t *testing.T) {
	for _, inSettings := range []bool{true, false} {
		u := newComputer(t)
		entry := u.becomeTheMakerOf(firstSample)
		t.Setenv("ERRAND_CACHE", u.in("../cache"))
		for _, name := range []string{"mine.txt", "browsers/firefox/cookies.sqlite", "../cache/models/qwen3.5-4b/model.gguf", "../cache/theirs", "../Documents/letter.txt"} {
			u.write(name, "content")
		}
		u.must(os.RemoveAll(u.in("space")), os.Symlink(u.in("../Documents"), u.in("space")))
		u.must(os.CopyFS(u.in("errand.before-restore-1"), os.DirFS(filepath.Join(firstSample, "folder"))))
		u.start(backend.Config{})
		u.call("POST /ui/own/register", `{"browsers":["firefox","chromium"]}`, nil)
		u.call("PUT /ui/desktop/login", `{"on":true}`, nil)
		u.shows("/ui/data", `"downloads":7`, `"secrets":"passphrase"`)
		u.shows("/ui/desktop", `"login":"on"`)
		wantTexts(t, "the user's files", u.filesOfTheUser(), "NativeMessagingHosts/", "data/extension/")

		if err := u.Do(t.Context(), "POST", "/ui/data/erase", struct{}{}, nil); !api.HasCode(err, api.BadArgs) {
			t.Fatalf("with no confirmation, it gave %v", err)
		} else if _, err := backend.Erase(t.Context(), backend.Config{Home: u.home}, backend.EraseOptions{}); !api.HasCode(err, api.Busy) {
			t.Fatalf("under a running backend, it gave %v", err)
		}
		left, want := "", "Documents/letter.txt cache/models/qwen3.5-4b/model.gguf cache/theirs data/errand.lock data/mine.txt"
		if inSettings {
			var erased struct{ Left []string }
			u.call("POST /ui/data/erase", `{"confirm":"erase everything"}`, &erased)
			u.must(u.b.WaitUnused(t.Context())) // which ends a backend that a command started
			u.quit()
			left = strings.Join(erased.Left, "\n")
		} else {
			left, want = u.erases(backend.EraseOptions{Downloads: true}), "Documents/letter.txt cache/theirs data/mine.txt"
		}
		wantTexts(t, "what is left", left, "mine.txt is left", "Documents is left", "!keychain")
		if _, err := keyring.Get("Errand", entry); !errors.Is(err, keyring.ErrNotFound) || u.filesOfTheUser() != want {
			t.Errorf("the key gave %v, and the user has %s", err, u.filesOfTheUser())
		}
		u.start(backend.Config{}).shows("/v1/runs", "!goal")
		u.shows("/ui/look", "!done")
		u.verified()
		u.quit()
	}
}

func TestErasingOneFolderLeavesTheKeyOfAnotherFromTheSameBackup(t *testing.T) {
	skipIfShort(t)
	u := newComputer(t)
	entry, original := u.becomeTheMakerOf(firstSample), u.home
	restoreInto := func(name string) {
		u.home = filepath.Join(filepath.Dir(original), name)
		u.restores(firstBackup, "", "!locked")
	}
	restoreInto("trial")
	u.erases(backend.EraseOptions{})
	if _, err := os.Stat(u.home); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder is left: %v", err)
	}
	restoreInto("copy")
	copied := u.home
	u.home = original
	u.erases(backend.EraseOptions{})
	if _, err := keyring.Get("Errand", entry); err == nil {
		t.Error("the original's key is left")
	}
	u.home = copied
	u.restores(firstBackup, "", "!locked")
	u.wantSecrets("")
}

func TestErasingSaysWhenTheKeychainDoesNotAnswer(t *testing.T) {
	u := newComputer(t)
	entry := u.becomeTheMakerOf(firstSample)
	keyring.MockInitWithError(errors.New("locked"))
	if wantTexts(t, "what is left", u.erases(backend.EraseOptions{}), "may still hold the key "+entry); u.filesOfTheUser() != "" {
		t.Errorf("the user has %s", u.filesOfTheUser())
	}
}

func TestErasingAFolderThatWasNeverErrandsTouchesNothing(t *testing.T) {
	u := newComputer(t)
	u.write("extension/main.js", "a project's")
	u.write("mcp.json", "a project's")
	before := u.fingerprint()
	if wantTexts(t, "what is left", u.erases(backend.EraseOptions{}), "held no data"); u.fingerprint() != before {
		t.Errorf("the folder holds %s", u.fingerprint())
	}
}

func TestErasingSparesTheUsersFilesInFoldersWithErrandsNames(t *testing.T) {
	u := newComputer(t)
	u.becomeTheMakerOf(firstSample)
	t.Setenv("ERRAND_CACHE", u.in("../disk"))
	const theirs = "disk/llama/mine.gguf disk/models/whisper-large/model.bin disk/python/3.12.1/python"
	const ours = "disk/llama/conda/bin/llama-server disk/llama/installed disk/models/qwen3.5-9b/m.gguf disk/models/whisper-base/m.bin disk/whisper/release/whisper-cli " +
		"disk/bench/miniwob-1.1.0-py3-none-any.whl.lock disk/all-MiniLM-L6-v2/vocab.txt disk/" + python.Downloads + "/pyodide.js"
	for name := range strings.FieldsSeq(theirs + " " + ours) {
		u.write("../"+name, "content")
	}
	left := u.erases(backend.EraseOptions{Downloads: true})
	if wantTexts(t, "what is left", left, "models is left", "llama is left", "python is left", "!whisper", "!bench"); u.filesOfTheUser() != theirs {
		t.Errorf("the user has %s", u.filesOfTheUser())
	}
}

func TestErasingWhatARestoreKeptLeavesTheKeyInUse(t *testing.T) {
	skipIfShort(t)
	u := newComputer(t)
	u.becomeTheMakerOf(firstSample)
	u.restores(firstBackup, "", "is kept in")
	inUse := u.home
	kept, _ := fs.Glob(os.DirFS(inUse), "errand.before-restore-*")
	u.home = u.in(kept[0])
	if u.erases(backend.EraseOptions{}); strings.Contains(u.filesOfTheUser(), "before-restore") {
		t.Errorf("the user has %s", u.filesOfTheUser())
	}
	u.home = inUse
	u.wantSecrets("")
}

func TestTheStartThatFinishesAnErasureTakesTheKeyToo(t *testing.T) {
	u := newComputer(t)
	entry := u.becomeTheMakerOf(firstSample)
	u.must(home.Doom(u.home))
	u.start(backend.Config{}).shows("/v1/runs", "!goal")
	if _, err := keyring.Get("Errand", entry); !errors.Is(err, keyring.ErrNotFound) {
		t.Errorf("the key gave %v", err)
	}
}
