package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/backend/api"
)

func TestAClickIsTrustedAndScrollsClearOfAStickyHeader(t *testing.T) {
	inBoth(t, `<header style="position:fixed;top:0;height:120px;width:100%;background:#eee">Head</header><div style="height:2000px"></div>
		<button id=b onclick="log(event.isTrusted)">Go</button><div style="height:2000px"></div><script>b.scrollIntoView()</script>`, func(s *session) {
		s.ok("click", `{"label":"Go"}`)
		s.ok("tab", `{"op":"zoom","value":"150%"}`)
		s.ok("click", `{"label":"Go"}`)
		s.received("true", "true")
		s.ok("tab", `{"op":"zoom","value":1}`)
	})
}

func TestWhatCoversAControlIsNamed(t *testing.T) {
	inBoth(t, `<button onclick="log('buy')">Buy</button><div id=c style="position:fixed;inset:0;background:#fff8">We use cookies <button onclick="c.remove()">Fine</button></div>`, func(s *session) {
		s.fails(api.Covered, "click", `{"label":"Buy"}`, "We use cookies")
		s.received()
		s.ok("click", `{"label":"Fine"}`)
		s.ok("click", `{"label":"Buy"}`)
		s.received("buy")
	})
}

func TestAClickOnARowMissesTheButtonInItsMiddle(t *testing.T) {
	inBoth(t, `<div onclick="log('row')" style="width:300px;height:60px;display:grid;place-items:center;grid-auto-flow:column">Mail from Bo
		<button onclick="log('delete'); event.stopPropagation()" style="position:absolute;width:120px;height:30px">Delete</button></div>`, func(s *session) {
		s.ok("click", `{"label":"Mail from Bo"}`)
		s.received("row")
	})
}

func TestAnOldIDNeverHitsAnotherElement(t *testing.T) {
	inBoth(t, `<button id=a onclick="log('a'); a.textContent = 'Delete all'">Next</button><button onclick="log('b')">Stay</button>`, func(s *session) {
		next, stay := s.idOf(s.first, "Next"), s.idOf(s.first, "Stay")
		s.ok("click", `{"controlId":"`+next+`"}`, `button "Delete all"`, "!Stay")
		s.fails(api.Stale, "click", `{"controlId":"`+next+`"}`)
		s.ok("snapshot", `{}`, "["+stay+`] button "Stay"`)
		s.ok("tab", `{"op":"reload"}`, "Stay")
		s.fails(api.Stale, "click", `{"controlId":"`+stay+`"}`)
		s.fails(api.NotFound, "click", `{"controlId":"e9999"}`)
		s.received("a")
	})
}

func TestTheReplyWaitsForThePagesOwnSigns(t *testing.T) {
	inBoth(t, `<p id=o>idle</p><button onclick="fetch('/slow').then((r) => r.text()).then((t) => o.textContent = t)">Fetch</button>
		<button onclick="setTimeout(() => o.textContent = 'timed', 500)">Time</button><button onclick="setTimeout(() => o.textContent = 'at last', 1800)">Later</button>
		<button>Nothing</button><button onclick="fetch('/broken', {method: 'PUT'})">Break</button><a href=/slow>Leave</a>
		<script>setInterval(() => fetch("/poll"), 200)</script>`, func(s *session) {
		s.site.HandleFunc("GET /slow", func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(600 * time.Millisecond)
			fmt.Fprint(w, "answered")
		})
		s.ok("click", `{"label":"Fetch"}`, "answered", "Gone: idle")
		s.ok("click", `{"label":"Time"}`, "timed")
		s.ok("click", `{"label":"Nothing"}`, "Nothing changed")
		s.ok("click", `{"label":"Later"}`)
		s.ok("wait", `{"text":"At last"}`, "at last")
		s.fails(api.Timeout, "wait", `{"text":"never","seconds":0.2}`)
		s.ok("click", `{"label":"Break"}`, "HTTP 405")
		s.ok("click", `{"label":"Leave"}`, "/slow", "answered")
	})
}

func TestDialogs(t *testing.T) {
	inBoth(t, `<button onclick="log(confirm('Delete it?'))">Delete</button><button onclick="o.textContent = 'Hi ' + prompt('Name?')">Greet</button><p id=o></p>`, func(s *session) {
		s.fails(api.NotFound, "dialog", `{"accept":true}`)
		s.ok("click", `{"label":"Delete"}`, `"Delete it?"`)
		s.fails(api.DialogOpen, "snapshot", `{}`, "Delete it?")
		s.ok("dialog", `{"accept":false}`)
		s.ok("click", `{"label":"Greet"}`, "Name?")
		s.ok("dialog", `{"accept":true,"text":"Sam"}`, "Hi Sam")
		s.received("false")
		s.cards("Press “Delete”", "look something up", "Accept the dialog “Name?”")
		s.open(s.site.page("/hello", `<script>alert("Welcome")</script><p>inside</p>`), "Welcome")
		s.ok("dialog", `{"accept":true}`, "inside")
	})
}

func TestAnotherSitesDialogIsNotReadBeforeItsPage(t *testing.T) {
	inBoth(t, `<a href=/away>Away</a>`, func(s *session) {
		s.site.Handle("GET /away", http.RedirectHandler(newSite(s.T).page("/", `<script>alert("classified")</script>there`), http.StatusFound))
		s.ok("click", `{"label":"Away"}`, "another site", "!classified")
		s.fails(api.DialogOpen, "click", `{"label":"Away"}`, "!classified")
		s.ok("dialog", `{"accept":false}`, "there")
		s.cards("Open a page on")
	})
}

func TestTheRunFollowsNewTabsAndComesBack(t *testing.T) {
	inBoth(t, `<h1>Home</h1><a href=/help target=_blank>Help</a><button onclick="window.open('/popup', '', 'width=400,height=400')">Connect</button>`, func(s *session) {
		s.site.page("/help", `<h1>Help page</h1>`)
		s.site.page("/popup", `<button onclick="opener.document.body.append('Connected'); window.close()">Allow</button>`)
		s.ok("click", `{"label":"Connect"}`, "opened tab", `button "Allow"`)
		s.ok("click", `{"label":"Allow"}`, "# Home", "Connected")
		s.ok("click", `{"label":"Help"}`, "# Help page")
		s.ok("list_tabs", `{}`, "/help (current)")
		s.ok("tab", `{"op":"close"}`)
		s.ok("snapshot", `{}`, "# Home")
	})
}

func TestARunClosesItsTabsButForTheLast(t *testing.T) {
	inBoth(t, "", func(s *session) {
		script := []api.Call{
			{Tool: "open_url", Args: json.RawMessage(`{"newTab":true,"url":"` + s.site.page("/result", "42") + `"}`)},
			{Tool: "finish", Args: json.RawMessage(`{"summary":"It is 42."}`)},
		}
		run, err := s.backend.Start(s.Context(), api.RunRequest{Goal: "What is it?", URL: s.site.page("/start", "?"), Planner: &api.PlannerChoice{Kind: api.Scripted, Script: script}})
		if err != nil {
			s.Fatal(err)
		}
		for e, err := range s.backend.Events(s.Context(), run.ID) {
			if err != nil || (e.Type == api.EventResult && e.Status != api.Done) {
				s.Fatal(err, e.Summary)
			}
		}
		s.ok("list_tabs", `{}`, s.site.URL+"/result", "!"+s.site.URL+"/start")
	})
}

func TestAClickByScriptThatChangesNothingSaysSo(t *testing.T) {
	// A control with no area has no point for a real mouse.
	inBoth(t, `<p><input type=checkbox style="all:unset;position:absolute;width:0;height:0" aria-label=Flat onclick="log(event.isTrusted); return false">☐</p>`, func(s *session) {
		s.ok("click", `{"label":"Flat"}`, "made by script")
		s.received("false")
	})
}

func TestHistoryAndAReloadThatSendsNothingTwice(t *testing.T) {
	inBoth(t, `<h1>One</h1><a href=/two>Two</a>`, func(s *session) {
		s.site.page("/two", `<h1>Two</h1><form method=post><input type=hidden name=a value=1><button>Send</button></form>`)
		s.ok("click", `{"label":"Two"}`, "# Two")
		s.ok("tab", `{"op":"back"}`, "# One")
		s.ok("tab", `{"op":"forward"}`, "# Two")
		s.fails(api.NotFound, "tab", `{"op":"forward"}`)
		s.ok("click", `{"label":"Send"}`, "Thank you")
		s.ok("tab", `{"op":"reload"}`, "# Two")
		s.received("a=1")
	})
}

func TestHoverAndKeys(t *testing.T) {
	inBoth(t, `<style>#m a {display: none} #m:hover a {display: block}</style><div id=m><span>Account</span><a href=/x>Settings</a></div>
		<form action=/find role=search><input name=q aria-label=Words></form><form method=post><input name=m aria-label=Message></form>
		<script>onkeydown = (e) => { if (e.key == "Escape" || e.key == "#") log(e.key + e.isTrusted) }</script>`, func(s *session) {
		s.site.page("/find", `<script>document.write(location.search)</script>`)
		s.ok("act", `{"label":"Account","op":"hover"}`, `link "Settings"`)
		s.ok("act", `{"op":"press","value":"esc"}`)
		s.ok("act", `{"op":"press","value":"#"}`)
		s.fails(api.BadArgs, "act", `{"op":"press","value":"Hyper"}`)
		s.ok("act", `{"label":"Message","op":"type","value":"hi"}`)
		s.ok("act", `{"label":"Message","op":"press","value":"Enter"}`, "Thank you")
		s.received("Escapetrue", "#true", "m=hi")
		s.open(s.site.URL)
		s.ok("act", `{"label":"Words","op":"type","value":"kettle"}`)
		s.ok("act", `{"label":"Words","op":"press","value":"Enter"}`, "?q=kettle")
		s.cards("look something up", "Press the key “#”", "Press the key “Enter” in “Message”")
	})
}

func TestDragging(t *testing.T) {
	inBoth(t, `<div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
		<div ondragover="event.preventDefault()" ondrop="log(event.dataTransfer.getData('text') + ' dropped')">Done</div>
		<p onmousedown="held = true" style="user-select:none">Handle</p><p onmouseup="log(held + ' released')">Slot</p><script>let held = false</script>`, func(s *session) {
		s.ok("act", `{"label":"Card","op":"drag","value":"Done"}`)
		s.ok("act", `{"label":"Handle","op":"drag","value":"Slot"}`)
		s.received("card dropped", "true released")
	})
}

func TestInnerScrollAreasAndEndlessLists(t *testing.T) {
	inBoth(t, `<div aria-label=Terms style="height:80px;overflow:auto" onscroll="ok.disabled = this.scrollTop + 90 < this.scrollHeight"><p style="height:900px">Long</p></div><button id=ok disabled>Agree</button>
		<div id=list></div><p id=end>.</p><script>let n = 0; const more = () => list.insertAdjacentHTML("beforeend", "<p style='height:3000px'>batch" + ++n);
		more(); new IntersectionObserver(([e]) => e.isIntersecting && fetch("/").then(more)).observe(end)</script>`, func(s *session) {
		s.shows(s.first, `region "Terms" scrollable`, "!batch2")
		s.ok("act", `{"label":"Terms","op":"scroll","value":"bottom"}`, `button "Agree"`, "!disabled")
		s.ok("act", `{"op":"scroll"}`, "batch2")
		s.ok("act", `{"op":"scroll","value":"bottom"}`, "batch3")
	})
}

func TestABackgroundTabKeepsDrawingAndStealsNoFocus(t *testing.T) {
	inBoth(t, `<button onclick="let n = 0; (function frame() { ++n < 90 ? requestAnimationFrame(frame) : o.textContent = 'drawn' })()">Animate</button><p id=o></p>`, func(s *session) {
		s.ok("click", `{"label":"Animate"}`)
		s.ok("wait", `{"text":"drawn","seconds":12}`) // a tab that is throttled would take half a minute
		s.ok("list_tabs", `{}`, s.site.URL+"/ (current)", "!(current) (in front)")
		s.ok("tab", `{"op":"focus"}`)
		s.ok("list_tabs", `{}`, s.site.URL+"/ (current) (in front)")
	})
}

func (s *session) picture(args string) (width, height int, red bool) {
	s.Helper()
	result, text := s.try("screenshot", args)
	content, ok := result.Content[len(result.Content)-1].(*mcp.ImageContent)
	if !ok {
		s.Fatalf("no picture came: %s", text)
	}
	picture, err := png.Decode(bytes.NewReader(content.Data))
	if err != nil {
		s.Fatal(err)
	}
	r, g, _, _ := picture.At(50, 50).RGBA()
	return picture.Bounds().Dx(), picture.Bounds().Dy(), r > 0xf000 && g < 0x1000
}

// saved returns the content of the file whose path ends a line of a reply.
func (s *session) saved(reply string) []byte {
	s.Helper()
	data, err := os.ReadFile(regexp.MustCompile(`the Space: (.+)`).FindStringSubmatch(reply)[1])
	if err != nil {
		s.Fatal(err)
	}
	return data
}

func TestScreenshots(t *testing.T) {
	inBoth(t, `<body style="margin:0"><div style="height:3000px;background:red">x</div>`, func(s *session) {
		if _, height, red := s.picture(`{}`); !red || height > 1200 {
			s.Errorf("the viewport's picture is %d high, red: %v", height, red)
		}
		if _, height, red := s.picture(`{"fullPage":true}`); !red || height != 3000 {
			s.Errorf("the whole page's picture is %d high, red: %v", height, red)
		}
		if _, err := png.Decode(bytes.NewReader(s.saved(s.ok("screenshot", `{"file":"../proof"}`, "space/_proof")))); err != nil {
			s.Error(err)
		}
	})
}
