package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"errand/backend/api"
)

func TestADownloadCountsOnceItsFileHasArrived(t *testing.T) {
	inBoth(t, `<a href=/slow.csv>Report</a><a href=/cut.csv>Broken</a><button>Idle</button>
		<button onclick="Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['made here'])), download: 'made.bin'}).click()">Export</button>`, func(s *session) {
		serve := func(path, length string) {
			s.site.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Disposition", "attachment")
				w.Header().Set("Content-Type", "application/octet-stream")
				w.Header().Set("Content-Length", length)
				fmt.Fprint(w, "a,b\n")
				_ = http.NewResponseController(w).Flush()
				time.Sleep(500 * time.Millisecond)
				fmt.Fprint(w, "1,2\n")
			})
		}
		serve("/slow.csv", "8")
		serve("/cut.csv", "9000")
		for _, call := range [][2]string{{"click", `{"label":"Report"}`}, {"download", `{"label":"Report"}`}, {"download", `{"url":"/slow.csv"}`}} {
			if got := string(s.saved(s.ok(call[0], call[1], `Downloaded "slow`))); got != "a,b\n1,2\n" {
				s.Errorf("%v saved %q", call, got)
			}
		}
		if got := string(s.saved(s.ok("download", `{"label":"Export"}`, "made"))); got != "made here" {
			s.Errorf("the export saved %q", got)
		}
		s.fails(api.NotFound, "download", `{"label":"Broken"}`, "no file arrived")
		s.fails(api.NotFound, "download", `{"url":"/missing"}`)
	})
}

func TestExtractLinksAndForm(t *testing.T) {
	inBoth(t, `<h2>People</h2>`+people+`<form><fieldset><legend>Contact</legend><label>Email <input required value=a@b.example></label><label><input type=checkbox>Ads</label></fieldset>
		<select aria-label=Year><script>for (let y = 1950; y < 2020; y++) document.write("<option>" + y)</script></select><button>Save</button></form>`, func(s *session) {
		s.ok("extract", `{}`, `"People"`, `["Name","City",""]`, `["Ann Lee","Oslo",""]`, `["Bo Chen",""`)
		s.ok("extract", `{"find":"oslo"}`, `["Name"`, "Ann Lee", "!Bo Chen")
		s.ok("links", `{}`, `link "Bo Chen" `+s.site.URL+"/bo")
		s.ok("form", `{}`, "Contact", `"Email" = "a@b.example" required`, `checkbox "Ads" unchecked`, "1950", "1985", "2019", `button "Save"`, "!Delete")
		s.ok("snapshot", `{"find":"1985"}`, "options: 1985")
		s.open(s.site.page("/cards", `<h1>Shop</h1><div><div><h3>Kettle</h3><p>€54</p></div><div><h3>Grinder</h3><p>€89</p></div><div><h3>Dripper</h3><p>€21</p></div></div>`))
		s.ok("extract", `{}`, `["Kettle","€54"]`, `["Grinder","€89"]`, `["Dripper","€21"]`)
	})
}

func TestSearchUsesTheChosenEngine(t *testing.T) {
	inBoth(t, "", func(s *session) {
		s.site.HandleFunc("GET /find", func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Get("q") != "tea & cake" {
				fmt.Fprint(w, prelude+"Prove that you are a person")
				return
			}
			fmt.Fprint(w, prelude+`<header><a href="https://ads.example/">Our app</a></header>
				<h2><a href="/l?uddg=`+url.QueryEscape("https://tea.example/a?b=1")+`">All about tea</a></h2><a href="/l">tea.example/a</a><p>Tea is a <b>hot</b> drink.</p>
				<a href="https://cake.example/"><h3>Cake</h3></a><p>Cake is sweet.</p><h2>Related searches</h2><p>Something else</p>`)
		})
		if err := s.backend.Do(s.Context(), http.MethodPut, "/ui/settings", map[string]any{"planner": struct{}{}, "search": s.site.URL + "/find?q=%s"}, nil); err != nil {
			s.Fatal(err)
		}
		s.ok("search", `{"query":"tea & cake"}`, `1. "All about tea"`, "https://tea.example/a?b=1", `"Tea is a hot drink."`, `2. "Cake"`, "https://cake.example/", `"Cake is sweet."`, "!ads.example")
		s.fails(api.NotFound, "search", `{"query":"other"}`, "no results")
		s.ok("list_tabs", `{}`, "!/find")
		s.cards()
		s.open(newSite(s.T).page("/", "a private page"))
		s.ok("search", `{"query":"tea & cake"}`)
		s.cards("Search the web on")
	})
}

func TestClipboardAndEvalAlwaysAsk(t *testing.T) {
	inBoth(t, `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'"><script>var cart = {items: [1, 2]}</script><p id=o>x</p>`, func(s *session) {
		s.ok("clipboard", `{"text":"two\nlines"}`)
		s.ok("clipboard", `{}`, `"two\nlines"`)
		s.ok("eval", `{"code":"cart"}`, `{"items":[1,2]}`)
		s.ok("eval", `{"code":"Promise.resolve(o.textContent = 'changed');"}`, `"changed"`, "\nchanged")
		s.fails(api.BadArgs, "eval", `{"code":"nope()"}`, "nope")
		s.cards("Put this on your clipboard", "Read what is on", "Script=cart", "Run a script", "Run a script")
	})
}
