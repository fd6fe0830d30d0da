package backend_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/internal/model/embed/embedtest"
	"errand/backend/internal/store/db"
	"errand/backend/internal/store/sheets"
	"errand/backend/internal/tools/accounts"
	"errand/backend/internal/tools/calendar/calendartest"
	"errand/backend/internal/tools/google/googletest"
	"errand/backend/internal/tools/mail/mailtest"
	"errand/backend/internal/tools/pay/paytest"
	"errand/backend/internal/tools/servers"
	"errand/backend/internal/tools/servers/connect/connecttest"
	"errand/backend/internal/work/bench/trial"
)

// TestMakeASample is the program that makes a folder in testdata/stored. One that is there is never made anew:
//
//	ERRAND_MAKE_SAMPLE=3 go test ./backend -run MakeASample
func TestMakeASample(t *testing.T) {
	name := os.Getenv("ERRAND_MAKE_SAMPLE")
	if name == "" {
		t.Skip("ERRAND_MAKE_SAMPLE names the sample to make")
	}
	dir := filepath.Join(samplesDir, name)
	if _, err := os.Stat(dir); err == nil {
		t.Fatalf("%s is what an earlier version stored, and stays. Choose the next number.", dir)
	}
	google := googletest.New(t)
	config := backend.Config{Cache: embedtest.Cache(t)}.WithGoogle(google)
	u := newComputer(t).start(config)
	u.call("PUT /ui/vault/recovery", map[string]string{"passphrase": samplePassphrase}, nil)
	storeSettings(u)
	storeFiles(u)
	storeAccounts(u, google)
	storeOutsideTools(u)
	storeRuns(u)
	u.quit()
	storeByHand(u)

	archive := u.start(config).export()
	u.quit()
	var vault struct{ KeyID string }
	u.must(db.Peek(t.Context(), u.in("errand.db"), "vault", &vault))
	key, err := keyring.Get("Errand", vault.KeyID)
	u.must(err, os.Remove(u.in("errand.lock")), os.RemoveAll(u.in("loans")), os.RemoveAll(u.in("browsers")), os.Remove(u.in("errand.scratch")), os.Remove(u.in("errand.db.backup")))
	keychain, _ := json.Marshal(map[string]string{vault.KeyID: key})
	content, err := os.ReadFile(archive)
	u.must(err, os.CopyFS(filepath.Join(dir, "folder"), os.DirFS(u.home)))
	u.must(os.WriteFile(filepath.Join(dir, "backup.zip"), content, 0o644), os.WriteFile(filepath.Join(dir, "keychain.json"), append(keychain, '\n'), 0o644))
}

func storeSettings(u *computer) {
	for _, c := range [][2]string{
		{"PUT /ui/theme", `{"theme":"dark"}`},
		{"PUT /ui/first-run", `{"firstRun":"done"}`},
		{"PUT /ui/desktop/closing", `{"closing":"quit"}`},
		{"PUT /ui/access", `{"source":"phone","access":"read-only"}`},
		{"POST /ui/rules/never", `{"site":"casino.example"}`},
		{"PUT /ui/tools", `{"profile":"full"}`},
		{"PUT /ui/instructions", `{"text":"Answer in British English."}`},
		{"PUT /ui/memory", `{"on":true}`},
		{"POST /ui/notes", `{"text":"I take oat milk in my café crème","pinned":true}`},
		{"POST /ui/logins", `{"site":"https://shop.example","username":"sam","password":"` + sampleLogin + `","totp":"JBSWY3DPEHPK3PXP"}`},
		{"PUT /ui/notices", `{"desktop":true,"goal":false,"cards":true,"failed":true,"done":true,"pace":"hourly","quiet":{"on":true,"cards":false,"from":"21:30","until":"06:30"}}`},
		{"PUT /ui/webhook", `{"format":"ntfy","goal":false,"address":"https://ntfy.example/errands","token":"` + sampleWebhook + `"}`},
		{"PUT /ui/phones/route", `{"turn":"turn:turn.example","username":"sam","password":"` + sampleTURN + `"}`},
		{"PUT /ui/inspect", `{"when":"off","switches":{"network":true,"bodies":false,"console":true,"websockets":false,"dom":false,"storage":false,"cookies":false}}`},
		{"PUT /ui/sight", `{"on":false,"kind":"ollama","model":"sample-vision"}`},
		{"PATCH /ui/voice", `{"language":"de"}`},
		{"PATCH /ui/wallet/caps", `{"goal":"0.05","day":"0.50"}`},
	} {
		u.call(c[0], c[1], nil)
	}
	u.until("the note has its vector", func() bool { return strings.Contains(u.get("/ui/memory"), `"indexed":1`) })

	skill := filepath.Join(u.t.TempDir(), "SKILL.md")
	u.must(os.WriteFile(skill, []byte("---\nname: trains\ndescription: Booking train tickets\n---\nChoose a seat that faces forward.\n"), 0o600))
	u.call("POST /ui/skills", map[string]string{"path": filepath.Dir(skill)}, nil)
	u.call("POST /ui/skills/try", `{"goal":"Get me to Leeds by rail"}`, nil)
}

func storeFiles(u *computer) {
	added, err := u.Stream(u.t.Context(), http.MethodPost, "/ui/space?name=receipt.txt", strings.NewReader("Total: 12.50\n"))
	u.must(err)
	added.Close()
	u.write("hooks.json", `{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"type":"command","command":"./guard.sh"}]}]}}`+"\n")
	u.write("hooks/guard.sh", "#!/bin/sh\nexit 2\n")
	u.must(os.Chmod(u.in("hooks/guard.sh"), 0o700))
	u.write("window.json", `{"width":1100,"height":760}`+"\n")
}

func storeAccounts(u *computer, google *googletest.Google) {
	imap := mailtest.Start(u.t)
	u.call("POST /ui/accounts", accounts.Draft{
		Kind: accounts.IMAP, Name: "Post", Server: fmt.Sprint(mailtest.Host, ":", imap.Port), Security: "plain", Username: mailtest.Username, Password: mailtest.Password,
	}, nil)
	feed := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, calendartest.ICS()) }))
	defer feed.Close()
	u.call("POST /ui/accounts", accounts.Draft{Kind: accounts.ICS, Name: "Holidays", Address: feed.URL + "/" + sampleFeed}, nil)

	var signIn accounts.SignIn
	u.call("POST /ui/google-sign-ins", accounts.GoogleDraft{ClientID: googletest.ClientID, ClientSecret: googletest.ClientSecret, Mail: true}, &signIn)
	u.visit(google.Consent(signIn.URL, "sam@gmail.com"))
	u.until("Google is signed in to", func() bool { return strings.Contains(u.get("/ui/accounts"), "sam@gmail.com") })
}

// visit is the user's browser.
func (u *computer) visit(address string) {
	page, err := http.Get(address)
	u.must(err)
	page.Body.Close()
}

func storeOutsideTools(u *computer) {
	u.call("POST /ui/custom-files", map[string]any{"data": []byte(`{"name":"ticket","description":"File a ticket","parameters":[{"name":"title"}],
		"url":"https://desk.example/new","headers":{"X-Key":"` + sampleCustom + `"},"json":{"title":"{{title}}"}}`)}, nil)

	remote := connecttest.NewRemote(u.t, connecttest.Sessions)
	remote.Echo("say", "Says a text", `{"type":"object"}`)
	connecttest.Guard(u.t, remote)
	var server servers.Server
	u.call("POST /ui/servers", servers.Draft{Name: "tracker", Line: remote.URL, Headers: []servers.Value{{Name: "X-Team", Value: sampleServer}}}, &server)
	u.call("POST /ui/servers/tracker/on", map[string]string{"revision": server.Revision}, nil)
	var signIn struct{ Address string }
	u.call("POST /ui/servers/tracker/sign-in", nil, &signIn)
	u.visit(signIn.Address)
	u.until("the server's tools are known", func() bool {
		_ = u.Do(u.t.Context(), http.MethodPost, "/ui/servers/tracker/check", nil, nil)
		return strings.Contains(u.get("/ui/servers"), "Says a text")
	})
}

func storeRuns(u *computer) {
	club := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			fmt.Fprint(w, "<!doctype html><title>Club</title><p>Welcome.")
		} else {
			fmt.Fprint(w, signUpPage)
		}
	}))
	defer club.Close()
	u.play(api.RunRequest{Goal: "Join the club as Sam", URL: club.URL, Keep: "Join"}, "", signUpCalls)
	u.giveRows("members.csv", "Ann Bob Cy", 1)
	u.play(api.RunRequest{Goal: "Join once more as Sam", URL: club.URL}, api.Always, signUpCalls)

	var (
		schedule struct{ ID string }
		run      api.Run
	)
	u.call("POST /ui/schedules", map[string]any{"goal": "Open the club page", "url": club.URL, "when": "every Monday at 9", "planner": u.script()}, &schedule)
	u.call("POST /ui/schedules/"+schedule.ID+"/run", nil, &run)
	u.follow(run, "")

	seller := paytest.New(u.t, 2)
	u.call("POST /ui/wallet/payees", map[string]string{"site": seller.URL, "address": paytest.Payee}, nil)
	u.play(api.RunRequest{Goal: "Buy the forecast at " + seller.URL + "/forecast by x402"}, "", fmt.Sprintf(`{"tool":"pay","args":{"url":%q}}`, seller.URL+"/forecast"))

	const ask = `{"tool":"ask_user","args":{"question":"Which table?"}}`
	u.follow(u.begin(api.RunRequest{Goal: "Choose a table"}, ask), "") // it fails, having done nothing
	u.call("DELETE /v1/runs/"+u.follow(u.begin(api.RunRequest{Goal: "A run to delete"}), "").ID, nil, nil)

	// Quitting interrupts this one.
	u.begin(api.RunRequest{Goal: "Log in with password " + sampleGoal + " and choose a table", URL: club.URL}, ask)
	u.until("it asks", func() bool { return strings.Contains(u.get("/v1/cards"), "Which table?") })
}

// storeByHand writes, as their owners do, the documents that would take a phone, a planner model, a desktop or an earlier restore.
func storeByHand(u *computer) {
	ctx, now := u.t.Context(), time.Now().UTC()
	conn, err := db.Open(ctx, u.in("errand.db"))
	u.must(err)
	var phones map[string]any
	u.must(db.Load(ctx, conn, "phones", &phones))
	phones["phones"] = []any{map[string]any{"id": "PHONE1", "name": "Kitchen phone", "origin": "http://192.0.2.10:40000", "verifier": make([]byte, 32), "pairedAt": now, "lastSeen": now}}
	u.must(
		db.Save(ctx, conn, "phones", phones),
		db.Save(ctx, conn, "verdict on sample-model", trial.Verdict{Date: now}),
		db.Save(ctx, conn, "tool-tokens", map[string]any{"model": "sample-model", "tokens": map[string]int{"click": 60}}),
		db.Save(ctx, conn, "notices-pending", []any{map[string]any{"run": "gone", "kind": "done", "at": now}}),
		sheets.New(conn, func() {}).NoteSetBack(ctx, now.AddDate(-1, 0, 0)),
		db.Close(conn),
	)
}
