package notices

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"errand/backend/api"
	"errand/backend/internal/serve/notices/screen"
	"errand/backend/internal/store/db/dbtest"
	"errand/backend/internal/store/history"
	"errand/backend/internal/system/pulse"
)

const goal = "Order a cake for Sam Lee"

// world is a Notifier on a real database and a fake clock, which starts at
// midnight UTC. It plays the desktop, the window, the vault and the webhook's server.
type world struct {
	*Notifier
	t       *testing.T
	changes *pulse.Pulse
	turn    int64

	lock   sync.Mutex
	notes  []screen.Note
	places []string
	posts  []string
	// status is the server's answer, key the vault's, and hung stops the desktop answering.
	status int
	key    []byte
	hung   bool
}

func inWorld(t *testing.T, test func(*testing.T, *world)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, changes: &pulse.Pulse{}, status: http.StatusOK, key: []byte(strings.Repeat("k", 32))}
		conn := dbtest.Open(t)
		w.open(Config{
			DB: conn, History: history.New(conn, w.changes), Keys: w, Screen: desktop{w}, Transport: w, Zone: time.UTC, Changed: w.changes.Beat,
		}, func() {})
		t.Cleanup(func() { w.must(w.Close()) })
		test(t, w)
	})
}

func (w *world) open(c Config, meanwhile func()) {
	var err error
	w.Notifier, err = New(w.t.Context(), c)
	w.must(err)
	meanwhile()
	pass(time.Millisecond)
	w.Start(w.t.Context(), w)
}

// restart calls closed while no backend runs, and opening while the next one comes up.
func (w *world) restart(closed, opening func()) {
	w.must(w.Close())
	closed()
	w.open(w.Config, opening)
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) set(change func()) {
	w.lock.Lock()
	defer w.lock.Unlock()
	change()
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

type desktop struct{ *world }

func (desktop) Close() {}

func (d desktop) Show(ctx context.Context, note screen.Note) error {
	var hung bool
	if d.set(func() { d.notes, hung = append(d.notes, note), d.hung }); hung {
		<-ctx.Done()
	}
	return ctx.Err()
}

func (w *world) Show(place string) bool {
	w.set(func() { w.places = append(w.places, place) })
	return true
}

func (w *world) Key(string) (_ string, key []byte) {
	w.set(func() { key = w.key })
	return "id", key
}

func (w *world) RoundTrip(r *http.Request) (*http.Response, error) {
	dump, err := httputil.DumpRequest(r, true)
	resp := &http.Response{Body: io.NopCloser(strings.NewReader(""))}
	w.set(func() { w.posts, resp.StatusCode = append(w.posts, string(dump)), w.status })
	return resp, err
}

func (w *world) save(run api.Run, event api.Event) {
	w.must(w.History.SaveRun(w.t.Context(), run, event))
	synctest.Wait()
}

func newRun(status api.Status) api.Run {
	return api.Run{ID: history.NewID(), Status: status, Goal: goal, Source: api.SourceChat, URL: "https://www.bakery.example/order?for=Sam", Summary: "Paid 12 euros"}
}

func (w *world) finish(run api.Run) api.Run {
	w.save(run, api.Event{Type: api.EventResult, Status: run.Status, Summary: run.Summary})
	return run
}

func (w *world) end(status api.Status) api.Run { return w.finish(newRun(status)) }

func (w *world) raise(kind api.CardKind, title string) api.Card {
	run := newRun(api.Waiting)
	w.save(run, api.Event{Type: api.EventStatus, Status: run.Status})
	c := api.Card{
		ID: history.NewID(), RunID: run.ID, Kind: kind, Title: title, Fields: []api.Value{{Label: "Email", Text: "sam@example.com"}},
		CreatedAt: time.Now(), ExpiresAt: time.Now().Add(10 * time.Minute),
	}
	if kind == api.Approval {
		c.Site = "bakery.example"
	}
	w.settle(c, "")
	return c
}

func (w *world) card() api.Card { return w.raise(api.Approval, "Send the form on bakery.example") }

func (w *world) settle(c api.Card, answer api.Answer) {
	c.Answer = answer
	w.must(w.History.SaveCard(w.t.Context(), c))
	synctest.Wait()
}

func (w *world) choose(edit func(*NoticeChoices)) {
	settings, err := w.Settings(w.t.Context())
	w.must(err)
	edit(&settings.Choices)
	w.must(w.Choose(w.t.Context(), settings.Choices))
}

// look reports as a page does, and returns how to kill that page.
func (w *world) look(page string, inView bool) (kill func()) {
	ctx, cancel := context.WithCancel(w.t.Context())
	w.turn++
	go w.Look(ctx, Sight{Page: page, Turn: w.turn, InView: inView})
	synctest.Wait()
	return cancel
}

// wantAfter lets time pass, and checks the notices since the last check, each as "title | body".
func (w *world) wantAfter(d time.Duration, want ...string) (notes []screen.Note) {
	w.t.Helper()
	pass(d)
	w.set(func() { notes, w.notes = w.notes, nil })
	var got []string
	for _, note := range notes {
		got = append(got, fmt.Sprint(note.Title, " | ", note.Body))
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("at %s the desktop got %q, want %q", time.Now().UTC().Format(time.TimeOnly), got, want)
	}
	return notes
}

func (w *world) postsAfter(d time.Duration) (posts []string) {
	pass(d)
	w.set(func() { posts, w.posts = w.posts, nil })
	return posts
}
