//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"errand/backend/api"
	"errand/backend/client"
)

const (
	askMarkup     = `{"tool":"ask_user","args":{"question":"Is <b>Tom & Jerry</b> right?"}}`
	escapedMarkup = "Is &lt;b&gt;Tom &amp; Jerry&lt;/b&gt; right?"
	noticeDaemon  = "org.freedesktop.Notifications"
)

// dunst is a real notification daemon that renders markup, and takes no notice down by itself.
type dunst struct {
	*job
	u user
}

func (u user) startDunst() dunst {
	d := dunst{startJob(u.t, u.command("dunst", "-config", u.file("[global]\nmarkup = full\nformat = \"%s: %b\"\ntimeout = 0\n"))), u}
	d.awaitShown(0)
	return d
}

func (d dunst) ctl(args ...string) string {
	out, _ := d.u.command("dunstctl", args...).Output() // it fails until dunst is up
	return strings.TrimSpace(string(out))
}

func (d dunst) awaitShown(count int) {
	d.t.Helper()
	d.await(fmt.Sprint(count, " notices"), func() bool { return d.ctl("count", "displayed") == fmt.Sprint(count) })
}

// history waits until no notice is on the screen, and returns all of them, as dunst drew them.
func (d dunst) history() (got []string) {
	d.t.Helper()
	d.awaitShown(0)
	var history struct {
		Data [][]struct{ Message struct{ Data string } }
	}
	must(d.t, json.Unmarshal([]byte(d.ctl("history")), &history))
	for _, notice := range slices.Backward(history.Data[0]) {
		got = append(got, notice.Message.Data)
	}
	return got
}

func (d dunst) heard(want ...string) {
	d.t.Helper()
	if got := d.history(); !slices.Equal(got, want) {
		d.t.Fatalf("dunst showed %q, want %q", got, want)
	}
}

func (u user) awaitInView(want bool) {
	u.t.Helper()
	eventually(u.t, fmt.Sprint("in view is ", want), func() bool { return strings.Contains(u.get("/ui/notices"), fmt.Sprint(`"inView":`, want)) })
}

// testNotice presses "Send a test notice", and returns the problem that Settings would show.
func (u user) testNotice() string {
	u.t.Helper()
	c, err := client.Dial(u.t.Context(), u.path("data"))
	must(u.t, err)
	defer c.Close()
	var out struct{ Problem string }
	must(u.t, c.Do(u.t.Context(), http.MethodPost, "/ui/notices/test", nil, &out))
	return out.Problem
}

func TestNoticesReachDunstOnlyWhileTheWindowIsOutOfView(t *testing.T) {
	t.Parallel()
	u, shop := newUser(t).withDisplay(), newSite(t, "signup")
	u.startBus()
	u.startWindowManager()
	d := u.startDunst()
	u.serve("--browser", "chromium")
	app := u.start()
	window := u.window(app)
	u.awaitInView(true)

	// Had either been told of in view, dunst would have heard of the first too.
	u.play(nil, lookGoal).ends(api.Done)
	run := u.play(at(shop.url), signUpGoal, signUp)
	card := run.card()
	u.xdotool("windowminimize", window)
	d.awaitShown(1)
	d.ctl("action")
	u.awaitInView(true)
	approval := "Errand needs your approval: Send the form on " + shop.name
	d.heard(approval)

	startJob(t, u.command("xmessage", "Another window takes the focus"))
	u.awaitInView(false)
	asking := u.play(nil, lookGoal, askMarkup)
	d.awaitShown(1)
	d.ctl("close")
	question := "Errand has a question: " + escapedMarkup
	d.heard(approval, question)
	if len(u.cards()) != 2 {
		t.Fatalf("a click or a dismissal answered a card: %+v", u.cards())
	}
	u.run(0, "cards", "deny", card.ID)
	u.run(0, "cards", "deny", asking.card().ID)
	run.ends(api.Denied)
	shop.wantForms()

	// The window is ended in view. The next card's notice goes when the card does.
	u.xdotool("windowactivate", window)
	u.awaitInView(true)
	app.signal(syscall.SIGTERM)
	asking = u.play(nil, lookGoal, askDay)
	d.awaitShown(1)
	u.run(0, "cards", "deny", asking.card().ID)
	d.heard(approval, question, "Errand has a question: Which day?")
}

// plainDaemon has no actions, so its notices come through beeep.
type plainDaemon struct{ got *output }

func (plainDaemon) GetCapabilities() ([]string, *dbus.Error) {
	return []string{"body", "body-markup"}, nil
}

func (p plainDaemon) Notify(app string, _ uint32, _, title, body string, actions []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
	fmt.Fprintln(p.got, app, "|", title, "|", body, actions)
	return 1, nil
}

func TestNoticesOnDesktopsThatDoLess(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits out a hung daemon")
	}
	t.Parallel()
	u := newUser(t).withDisplay()
	bus, backend := u.startBus(), u.serve()
	if problem := u.testNotice(); !strings.Contains(problem, "shows no notices") {
		t.Errorf("with no daemon, the test says %q", problem)
	}

	d := u.startDunst()
	d.signal(syscall.SIGSTOP)
	t.Cleanup(func() { d.signal(syscall.SIGKILL) })
	u.play(nil, lookGoal).ends(api.Done)
	if problem := u.testNotice(); !strings.Contains(problem, "did not answer") {
		t.Errorf("with a hung daemon, the test says %q", problem)
	}
	backend.signal(syscall.SIGTERM).exits(0)
	d.signal(syscall.SIGKILL).exits(-1)

	plain := plainDaemon{&output{}}
	must(t, bus.Export(plain, "/org/freedesktop/Notifications", noticeDaemon))
	eventually(t, "the name is free", func() bool {
		reply, _ := bus.RequestName(noticeDaemon, dbus.NameFlagDoNotQueue)
		return reply == dbus.RequestNameReplyPrimaryOwner
	})
	u.play(launching("chromium"), lookGoal).ends(api.Done) // which is self-contained, and tells of nothing
	asking := u.play(nil, lookGoal, askMarkup)
	asking.await("a notice", func() bool { return plain.got.String() != "" })
	u.run(0, "cards", "answer", asking.card().ID, "Yes")
	asking.ends(api.Done)
	want := "Errand | Errand has a question | " + escapedMarkup + " []\nErrand | An errand is done | Your errand has its result. []\n"
	if !soon(func() bool { return plain.got.String() == want }) { // the backend that the run started stays for the second
		t.Errorf("the daemon got\n%s", plain.got)
	}
}

func TestTheWebhookOutlastsARunAndKeepsItsSecrets(t *testing.T) {
	t.Parallel()
	var got output
	server := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if got.String() == "" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprintln(&got, r.URL.Path, r.Header.Get("Authorization"), r.Header.Get("Title"), "|", string(body))
	}))
	u := newUser(t).with("ERRAND_VAULT_PASSPHRASE=open sesame")
	backend := u.serve()
	u.put("/ui/webhook", map[string]any{"format": "ntfy", "goal": false, "address": server + "/hush-topic", "token": "tk_hush"})
	backend.signal(syscall.SIGTERM).exits(0)

	u.play(nil, lookGoal).ends(api.Done)
	u.awaitNoProcess()
	if want := strings.Repeat("/hush-topic Bearer tk_hush An errand is done | Your errand has its result.\n", 2); got.String() != want {
		t.Errorf("the server got\n%s", &got)
	}
	u.run(0, "trail", "export").says("Switched the webhook on")
	if u.awaitNoProcess(); bytes.Contains(u.stored(), []byte("hush")) {
		t.Error("the data folder holds the topic or the token")
	}
}

func TestAStartFromTheMenuThatFailsSaysWhyInANotice(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDisplay()
	u.startBus()
	d := u.startDunst()
	home := u.path("<b>data")
	must(t, os.Mkdir(home, 0o700))
	must(t, os.WriteFile(filepath.Join(home, "errand.db"), []byte("This is no database."), 0o600))
	u.with("ERRAND_HOME=" + home).run(1)
	d.awaitShown(1)
	d.ctl("close")
	if said := d.history()[0]; !strings.Contains(said, "&lt;b&gt;data") || !strings.Contains(said, "is damaged") {
		t.Fatalf("dunst showed %q", said)
	}
}
