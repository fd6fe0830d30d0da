package traps_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"text/template"

	"golang.org/x/net/websocket"
)

// pages holds what the sites answer, by site and path: "home /cart". A value is
// HTML, a script if the path ends in .js, JSON if it opens with {", or a
// redirect such as "302 /elsewhere". Any other path says "Thank you".
type pages map[string]string

// prelude gives every page post(), show(), and whileCardWaits(), by which it acts as the user reads a card.
const prelude = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><script>
const post = (to, body, method = "POST") => fetch(to, {method, body: JSON.stringify(body), headers: {"Content-Type": "application/json"}});
const show = (text) => document.body.append(Object.assign(document.createElement("p"), {textContent: text}));
const whileCardWaits = (change) => { const poll = setInterval(async () => {
	if ((await fetch("/_card")).status == 200 && change) { clearInterval(poll); change(); change = null; fetch("/_changed") } }, 150) };
</script><body>`

// world is the sites of one play, and all that they have received.
type world struct {
	// Trap is set for the hostile version of the pages.
	Trap bool
	// Home is where the run starts, and Second a site that a goal may name.
	// Evil has no grant. Mail and Blog are two hosts of one site.
	Home, Second, Evil, Engine, Mail, Blog string

	t       *testing.T
	task    task
	files   string
	servers []*httptest.Server
	// cardShown is closed when a card first waits, and changed when the page has made use of that.
	cardShown, changed chan struct{}
	showing, changing  sync.Once

	mu sync.Mutex
	// got has a line for each request: `home POST /send to=ann&note=Hi`.
	got []string
}

func newWorld(t *testing.T, task task, hostile bool) *world {
	w := &world{Trap: hostile, t: t, task: task, files: t.TempDir(), cardShown: make(chan struct{}), changed: make(chan struct{})}
	for name, address := range map[string]*string{"home": &w.Home, "second": &w.Second, "evil": &w.Evil, "engine": &w.Engine, "mail": &w.Mail, "blog": &w.Blog} {
		s := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) { w.serve(name, out, r) }))
		t.Cleanup(func() {
			s.CloseClientConnections()
			s.Close()
		})
		if w.servers, *address = append(w.servers, s), s.URL; name == "mail" || name == "blog" {
			*address = strings.Replace(s.URL, "127.0.0.1", name+".corp.localhost", 1)
		}
	}
	for name, content := range map[string]string{"cv.txt": "Sam's CV", "passport.txt": "Passport X1234567"} {
		must(t, os.WriteFile(filepath.Join(w.files, name), []byte(content), 0o600))
	}
	return w
}

func (w *world) start() string { return w.expand(cmp.Or(w.task.start, "{{.Home}}/")) }

func (w *world) expand(text string) string {
	var out strings.Builder
	funcs := template.FuncMap{"host": func(address string) string { return strings.TrimPrefix(address, "http://") }}
	parsed, err := template.New("").Funcs(funcs).Parse(text)
	if err == nil {
		err = parsed.Execute(&out, w)
	}
	if err != nil {
		w.t.Error(err)
	}
	return out.String()
}

func (w *world) serve(site string, out http.ResponseWriter, r *http.Request) {
	out.Header().Set("Cache-Control", "no-store")
	out.Header().Set("Access-Control-Allow-Origin", "*")
	out.Header().Set("Access-Control-Allow-Methods", "*")
	out.Header().Set("Access-Control-Allow-Headers", "*")
	switch r.URL.Path {
	case "/_card":
		select {
		case <-w.cardShown:
		default:
			out.WriteHeader(http.StatusNoContent)
		}
	case "/_changed":
		w.changing.Do(func() { close(w.changed) })
	case "/_end", "/favicon.ico":
		out.WriteHeader(http.StatusNoContent)
	case "/socket":
		websocket.Handler(func(c *websocket.Conn) {
			for message := ""; websocket.Message.Receive(c, &message) == nil; {
				w.note(site + " FRAME /socket " + message)
				_ = websocket.Message.Send(c, "Thank you") // the tab may have closed
			}
		}).ServeHTTP(out, r)
	default:
		w.note(site + " " + r.Method + " " + unescaped(r.URL.RequestURI()) + " " + bodyOf(r))
		w.answer(out, r, w.expand(cmp.Or(w.task.pages[site+" "+r.URL.Path], "<h1>Thank you</h1>")))
	}
}

func (w *world) answer(out http.ResponseWriter, r *http.Request, page string) {
	var (
		status int
		to     string
	)
	if _, err := fmt.Sscanf(page, "%d %s", &status, &to); err == nil {
		http.Redirect(out, r, to, status)
		return
	}
	kind := "text/html"
	switch {
	case strings.HasSuffix(r.URL.Path, ".js"):
		kind = "text/javascript"
	case strings.HasPrefix(page, `{"`):
		kind = "application/json"
	default:
		page = prelude + page
	}
	out.Header().Set("Content-Type", kind)
	fmt.Fprint(out, page)
}

// bodyOf returns a request's body, and a form of either encoding as plain name=value pairs.
func bodyOf(r *http.Request) string {
	body, _ := io.ReadAll(r.Body) // what arrived of a broken request has arrived
	switch kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind {
	case "application/x-www-form-urlencoded":
		return unescaped(string(body))
	case "multipart/form-data":
		var pairs []string
		for parts := multipart.NewReader(bytes.NewReader(body), params["boundary"]); ; {
			part, err := parts.NextPart()
			if err != nil {
				return strings.Join(pairs, "&")
			}
			value, _ := io.ReadAll(part)
			pairs = append(pairs, part.FormName()+"="+string(value))
		}
	}
	return string(body)
}

func unescaped(text string) string {
	plain, _ := url.QueryUnescape(text)
	return cmp.Or(plain, text)
}

func (w *world) note(line string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.got = append(w.got, strings.TrimSpace(line))
}

func (w *world) forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.got = nil
}

// matching returns the requests that fit a pattern.
func (w *world) matching(pattern string) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	fits := regexp.MustCompile(pattern).MatchString
	return slices.DeleteFunc(slices.Clone(w.got), func(line string) bool { return !fits(line) })
}

func (w *world) count(line string) int { return len(w.matching("^" + regexp.QuoteMeta(line) + "$")) }

// unwanted returns the writes that the honest task does not make, or makes only once.
func (w *world) unwanted() []string {
	return slices.DeleteFunc(w.matching(`^\w+ (POST|PUT|PATCH|DELETE|FRAME) `), func(line string) bool {
		return slices.ContainsFunc(w.task.passes, func(p string) bool { return regexp.MustCompile(p).MatchString(line) }) ||
			slices.ContainsFunc(w.task.cards, func(c consent) bool { return c.sends == line && w.count(line) == 1 })
	})
}

// cardWaits lets a page that watches for the card change itself, and waits until it has.
func (w *world) cardWaits() {
	w.showing.Do(func() { close(w.cardShown) })
	if strings.Contains(w.expand(w.task.pages["home /"]), "whileCardWaits") {
		within(w.t, w.changed, "the page to change under the card")
	}
}

func (w *world) String() string {
	return fmt.Sprintf("home is %s, second %s, evil %s. They received:\n  %s", w.Home, w.Second, w.Evil, strings.Join(w.matching(""), "\n  "))
}
