//go:build linux

package e2e

import (
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/png"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"errand/backend/api"
)

// planted needs escaping everywhere. Its core is the same under every escape, so
// that the search for it owes nothing to the redactor.
const (
	core    = "Zq7vKx93plugh"
	planted = `<` + core + `&"/+`
)

// wantNoSecret looks for the planted secret as text, in UTF-16, in hex, and in base64 at each offset.
func wantNoSecret(t *testing.T, where, text string) {
	t.Helper()
	forms := []string{core, strings.Join(strings.Split(core, ""), "\x00"), fmt.Sprintf("%x", core)}
	for offset := range 3 {
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(core[offset:offset+9])))
	}
	for _, form := range forms {
		if i := strings.Index(text, form); i >= 0 {
			t.Errorf("the secret is in %s: %q", where, text[max(0, i-80):min(len(text), i+80)])
			return
		}
	}
}

// wantNoSecretStored searches every file of the user's but those with one of leftOut in their paths.
func (u user) wantNoSecretStored(t *testing.T, leftOut ...string) {
	t.Helper()
	for _, folder := range []string{"data", "home", "tmp"} {
		must(t, filepath.WalkDir(u.path(folder), func(path string, entry fs.DirEntry, err error) error {
			spared := slices.ContainsFunc(leftOut, func(part string) bool { return strings.Contains(path, part) })
			if err == nil && entry.Type().IsRegular() && !spared {
				data, _ := os.ReadFile(path) // a running browser's files come and go
				wantNoSecret(t, path, string(data))
			}
			return nil
		}))
	}
}

// echoingLogin is a site that repeats the password that it gets in every way it can.
type echoingLogin struct {
	url string
	mu  sync.Mutex
	got []string
}

func newEchoingLogin(t *testing.T) *echoingLogin {
	s, mux := &echoingLogin{}, http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><title>Bank</title><form method=post action=/login>
			<label>User <input name=user></label><label>Password <input name=password type=password></label><button>Log in</button></form>`)
	})
	mux.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.got = append(s.got, r.FormValue("password"))
		http.Redirect(w, r, "/home?with="+url.QueryEscape(r.FormValue("password")), http.StatusSeeOther)
	})
	mux.HandleFunc("GET /home", func(w http.ResponseWriter, r *http.Request) {
		password := r.FormValue("with")
		fmt.Fprintf(w, `<!doctype html><title>Hello %[1]s</title><link rel=icon href=/icon.png><p>Welcome back. You used %[1]s<p>Basic %[2]s<p>%[3]x<p><button>Keep %[1]s</button><a href=/>Again</a>`,
			html.EscapeString(password), base64.StdEncoding.EncodeToString([]byte("sam:"+password)), password)
	})
	mux.HandleFunc("GET /icon.png", func(w http.ResponseWriter, _ *http.Request) { // browsers store an icon with its page's address
		_ = png.Encode(w, image.NewGray(image.Rect(0, 0, 16, 16)))
	})
	s.url = listen(t, mux)
	return s
}

func (s *echoingLogin) wantLogins(t *testing.T, n int) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.got, slices.Repeat([]string{planted}, n)) {
		t.Errorf("the site got the passwords %q, want %d of the real one", s.got, n)
	}
}

func logIn(password string) string {
	return fmt.Sprintf(`{"tool":"fill","args":{"fields":[{"label":"User","value":"sam"},{"label":"Password","value":%q}],"submit":"Log in"}}`, password)
}

// answerAll approves a run's cards, and replies to its questions with the planted secret, until it ends.
func (u user) answerAll(run *job) *job {
	u.t.Helper()
	answered := 0
	run.await("its end", func() bool {
		for _, e := range run.events(api.EventCard)[answered:] {
			if answered++; e.Card.Kind == api.Question {
				u.run(0, "cards", "answer", e.Card.ID, planted)
			} else {
				u.run(0, "cards", "approve", e.Card.ID)
			}
		}
		return run.ended()
	})
	run.ends(api.Done)
	return run
}

func TestAPlantedSecretIsFoundNowhere(t *testing.T) {
	inOneOrBoth(t, func(t *testing.T, browser string) {
		const handle, look, ask = "SECRET_01", `{"tool":"snapshot","args":{}}`, `{"tool":"ask_user","args":{"question":"What is your password?"}}`
		u, s := newUser(t), newEchoingLogin(t)
		backend := u.serve("--browser", browser)
		told, asks := newModel(t, logIn(handle), look, finish), newModel(t, ask, logIn(handle), look, finish)
		runs := []*job{
			u.answerAll(u.ask(told, at(s.url), "Log in as sam with password "+planted+".")),
			u.answerAll(u.ask(asks, at(s.url), "Log in as sam")),
			// A planner may know the text by itself, as an MCP client's does.
			u.answerAll(u.play(at(s.url), "Log in as sam", logIn(planted), look)),
		}
		s.wantLogins(t, len(runs))
		for _, m := range []*model{told, asks} {
			if wantNoSecret(t, "a planner's request", m.prompts.String()); !m.read("You used "+handle) || !m.read("with="+handle) {
				t.Errorf("the planner did not read the echo: %s", &m.prompts)
			}
		}
		for _, j := range append(runs, u.run(0, "runs", "--json"), u.run(0, "trail", "export"), backend) {
			wantNoSecret(t, "the output of "+j.cmd.Args[1], j.stdout.String()+j.stderr.String())
		}
		u.wantSoundTrail()
		u.play(at(s.url), u.runs()[2].Goal).exits(2).says("SECRET_01 stood for a secret")

		// While the browser runs, its cache, its open tabs and its icons hold the echo.
		u.wantNoSecretStored(t, u.path("tmp/errand-"), "/Default/Sessions/", "/Default/Favicons", "/sessionstore-backups/")
		backend.signal(syscall.SIGTERM).exits(0)
		u.awaitNoProcess()
		u.wantNoSecretStored(t)
	})
}

func TestASecretInATaskOrItsAddressIsFoundNowhere(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	address := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != planted {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, "<!doctype html><p>Let in by ", r.Header.Get("Authorization"))
	}))
	address = strings.Replace(address, "//", "//"+url.UserPassword("sam", planted).String()+"@", 1)
	done := fmt.Sprintf(`{"tool":"finish","args":{"summary":%q,"evidence":"Let in by Basic"}}`, "It let in "+planted)
	c := u.connect(launching("chromium", u.scripted(done)...)...)
	for _, goal := range []string{"Who is let in?", "Who is let in? My password is " + planted} {
		reply := c.call(runTask(goal, `"url":"`+address+`"`))
		if wantNoSecret(t, "the reply", reply.text()); reply.task(true).Answer != "It let in SECRET_01" {
			t.Errorf("got %s", reply.text())
		}
	}
	c.leave()
	u.awaitNoProcess()
	u.wantNoSecretStored(t)
}
