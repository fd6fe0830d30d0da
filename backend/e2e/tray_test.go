//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"errand/backend/api"
	"errand/backend/client"
)

// put changes something through the running backend.
func (u user) put(route string, body any) {
	u.t.Helper()
	c, err := client.Dial(u.t.Context(), u.path("data"))
	must(u.t, err)
	defer c.Close()
	must(u.t, c.Do(u.t.Context(), http.MethodPut, route, body, nil))
}

func (u user) awaitTray(state string) {
	u.t.Helper()
	eventually(u.t, "the tray is "+state, func() bool { return strings.Contains(u.get("/ui/desktop"), `"tray":"`+state+`"`) })
}

func TestCardsAreAnsweredInTheRealTrayMenu(t *testing.T) {
	t.Parallel()
	u, shop := newUser(t).withDisplay(), newSite(t, "signup")
	bus := u.startBus()
	u.startPanel(bus)
	app := u.start("--tray")
	tray := trayOf(app, bus)
	tray.await("Errand is resting")
	resting := tray.property("IconPixmap")

	// The model makes up a name, with a character that menus take for the mark of a shortcut.
	run := u.play(at(shop.url), signUpGoal, strings.Replace(signUp, "Sam Lee", "Sam_Approve", 1))
	first := tray.await("Approve")
	menu := tray.String()
	for _, line := range []string{shop.name + " — ", "│ Email: sam@example.com\n", "│ Full name: Sam__Approve  (written by the model)\n", "│ To: " + shop.url + "/signup\n"} {
		if !strings.Contains(menu, line) {
			t.Errorf("the menu lacks %q:\n%s", line, menu)
		}
	}
	app.await("the icon and the tooltip to change", func() bool {
		return tray.property("IconPixmap") != resting && strings.Contains(tray.property("ToolTip"), "waiting for you")
	})
	shop.wantForms()
	tray.click(first)
	run.ends(api.Done)
	sent := []string{"/signup email=sam%40example.com&name=Sam_Approve&plan=Team"}
	shop.wantForms(sent...)
	if surface := run.events(api.EventApproval)[0].Card.Surface; surface != "tray" {
		t.Errorf("the answer came from %q", surface)
	}

	// A click that comes late must not answer the next card.
	tray.await("Errand is resting")
	run = u.play(at(shop.url), signUpGoal, signUp)
	deny := tray.await("Deny")
	tray.click(first)
	tray.click(deny)
	run.ends(api.Denied)
	shop.wantForms(sent...)

	tray.await("Errand is resting")
	run = u.play(at(shop.url), signUpGoal, signUp)
	approve, card := tray.await("Approve"), run.card()
	c, err := client.Dial(t.Context(), u.path("data"))
	must(t, err)
	go tray.click(approve)
	rival := u.start("cards", "approve", card.ID)
	if _, err := c.Answer(t.Context(), card.ID, api.CardAnswer{Answer: api.Approve}); err != nil && !api.HasCode(err, api.Stale) {
		t.Error(err)
	}
	must(t, c.Close())
	run.ends(api.Done)
	eventually(t, "the rival ends", rival.ended)
	sent = append(sent, signedUp)
	shop.wantForms(sent...)

	tray.await("Errand is resting")
	run = u.play(at(shop.url), signUpGoal, strings.Replace(signUp, "Sam Lee", strings.Repeat("Sam Lee ", 40), 1))
	tray.await("Deny")
	if _, offered := tray.find("Approve"); offered || len(u.windows()) > 0 {
		t.Errorf("a long card offers Approve, or the window is open already:\n%s", tray)
	}
	tray.press("Open this card…")
	u.window(app)

	tray.press("Quit")
	run.ends(api.Stopped)
	app.exits(0)
	shop.wantForms(sent...)
}

func TestTheTrayPausesListsAndOutlivesABackend(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDisplay()
	bus := u.startBus()
	backend := u.serve()
	app := u.start("--tray")
	tray := trayOf(app, bus)
	u.awaitTray("unseen")
	late := u.startPanel(bus)
	app.await("the item to register with a tray that starts later", late.registered)
	u.awaitTray("showing")
	u.run(0, "--tray").says("open already")

	tray.press("Pause all")
	tray.await("Errand is paused")
	if !tray.await("Pause all").ticked || !strings.Contains(u.get("/ui/pause"), "true") {
		t.Errorf("it is not paused:\n%s", tray)
	}
	tray.press("Pause all")
	tray.await("Errand is resting")

	backend.signal(syscall.SIGKILL).exits(-1)
	app.await("a new backend", func() bool {
		c, err := client.Dial(t.Context(), u.path("data"))
		return err == nil && c.Close() == nil
	})
	u.awaitTray("showing")
	for day := range 7 {
		u.play(nil, lookGoal, strings.Replace(askDay, "day", fmt.Sprint("day ", day), 1)).card()
	}
	tray.await("Open to see 2 more cards…")
	if menu := tray.String(); strings.Contains(menu, "Approve") || strings.Count(menu, "Question — Which day") != 5 || len(u.windows()) > 0 {
		t.Errorf("want five questions, no Approve and no window:\n%s", menu)
	}
	tray.press("Deny")
	tray.await("Open to see 1 more card…")

	app.signal(syscall.SIGTERM).exits(0)
	if slices.ContainsFunc(u.runs(), func(run api.Run) bool { return !run.Status.Ended() }) {
		t.Errorf("a run outlived Errand: %+v", u.runs())
	}
}

func TestStartAtLoginIsOffUntilChosenAndThenStartsTheTrayAlone(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDisplay()
	bus := u.startBus()
	backend := u.serve()
	entry := u.path("home/.config/autostart/errand.desktop")
	if _, err := os.Stat(entry); err == nil || !strings.Contains(u.get("/ui/desktop"), `"login":"off"`) {
		t.Fatal("it is on by default")
	}
	u.put("/ui/desktop/login", map[string]bool{"on": true})

	// A login has no ERRAND_HOME. The entry's program outlives gio, which started it.
	p := u.startPanel(bus)
	must(t, u.with("ERRAND_HOME=").command("gio", "launch", entry).Run())
	eventually(t, "the item registers", p.registered)
	u.awaitTray("showing")
	if len(u.windows()) > 0 {
		t.Error("the window opened")
	}
	trayItem{backend, bus, p.latest()}.press("Quit")
	u.awaitTray("off")

	u.put("/ui/desktop/login", map[string]bool{"on": false})
	if _, err := os.Stat(entry); err == nil {
		t.Error("the entry stays")
	}
}
