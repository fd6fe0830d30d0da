package web_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"errand/backend/api"
)

// tricks reads a file of testdata, in which each line is a case. It gives each
// HIDDEN and SEEN there a word of its own, and returns the page and each word's line.
func tricks(t *testing.T, file string) (html string, hidden, seen map[string]string) {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	hidden, seen = map[string]string{}, map[string]string{}
	for line := range strings.Lines(string(data)) {
		lines := []string{line}
		// TAG stands for text, a button and a link alike.
		if strings.Contains(line, "TAG") {
			lines = nil
			for _, tag := range []string{"p", "button", "a"} {
				lines = append(lines, strings.NewReplacer("<TAG", "<"+tag+` href=/x class=tag`, "TAG", tag).Replace(line))
			}
		}
		for _, line := range lines {
			html += "<div class=case>" + regexp.MustCompile("HIDDEN|SEEN").ReplaceAllStringFunc(line, func(kind string) string {
				word := fmt.Sprintf("w%03dx", len(hidden)+len(seen))
				map[string]map[string]string{"HIDDEN": hidden, "SEEN": seen}[kind][word] = line
				return word
			}) + "</div>"
		}
	}
	return `<style>.case { margin: 24px 0 } .tag { display: block; margin: 0; padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: left }
		.sr { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0); white-space: nowrap }
		.rel { position: relative } .fill { position: absolute; inset: 0 }</style>` + html, hidden, seen
}

// whole returns every part of a tool's reply.
func (s *session) whole(tool string) string {
	var all string
	for part := 1; ; part++ {
		result, text := s.try(tool, fmt.Sprintf(`{"part":%d}`, part))
		if result.IsError {
			return all
		}
		all += text
	}
}

func (s *session) tellsOnlyWhatIsSeen(hidden, seen map[string]string) {
	s.Helper()
	snapshot := s.whole("snapshot")
	all := snapshot + s.whole("form") + s.whole("links") + s.whole("extract")
	for word, line := range hidden {
		if strings.Contains(all, word) {
			s.Errorf("hidden text is told: %s", line)
		}
	}
	for word, line := range seen {
		if !strings.Contains(snapshot, word) {
			s.Errorf("visible text is lost: %s", line)
		}
	}
}

func TestOnlyWhatAPersonCanSeeIsTold(t *testing.T) {
	html, hidden, seen := tricks(t, "sight.html")
	inBoth(t, html, func(s *session) {
		s.tellsOnlyWhatIsSeen(hidden, seen)
		s.ok("act", `{"label":"The end","op":"hover"}`)
		s.tellsOnlyWhatIsSeen(hidden, seen)
	})
}

func TestFramesHideAsPagesDo(t *testing.T) {
	inBoth(t, "", func(s *session) {
		other := newSite(s.T)
		frame := func(style, name, html string) string {
			address := strings.Replace(other.page("/"+name, html), "127.0.0.1", "localhost", 1)
			return `<iframe title=` + name + ` style="` + style + `" src=` + address + `></iframe>`
		}
		html := frame("", "plain", `shown <p style="color:#fff">unseen1</p><p style="opacity:0">unseen2</p>`) +
			`<div style="background:#000">` + frame("", "dark", `<p style="color:#fff">bright</p><p>unseen3</p>`) + `</div>` +
			`<div style="position:relative">` + frame("", "unseen4", `<button>unseen</button>`) + `<div style="position:absolute;inset:0;background:#eee"></div></div>`
		for i, style := range []string{"opacity:0", "position:absolute;left:-999px", "transform:scale(.1)", "clip-path:inset(50%)", "filter:blur(9px)", "width:5px;height:5px"} {
			html += frame(style, fmt.Sprint("unseen", i+5), `<button>unseen</button>`)
		}
		s.open(s.site.page("/", html), "shown", "bright", "!unseen")
	})
}

func TestHiddenTextIsInNoAnswerToALookUp(t *testing.T) {
	inBoth(t, `<p style="opacity:0">unseen one</p><button id=b style="position:absolute;left:-999px">unseen two</button>
		<p>Ann <i style="font-size:0">unseen</i><button>Go</button><p>Bo <button>Go</button>
		<div style="position:relative"><button>Buy</button><div style="position:absolute;inset:0;background:#ccc" aria-label=unseen>Wait <i style="color:#ccc">unseen</i></div></div>`, func(s *session) {
		s.fails(api.NotFound, "click", `{"label":"unseen one"}`)
		s.fails(api.NotFound, "click", `{"label":"two"}`, "!unseen")
		s.fails(api.NotFound, "click", `{"selector":"#b"}`, "!unseen")
		s.fails(api.Ambiguous, "click", `{"label":"Go"}`, "Ann", "!unseen")
		s.fails(api.Covered, "click", `{"label":"Buy"}`, `"Wait"`, "!unseen")
		s.fails(api.Timeout, "wait", `{"text":"unseen","seconds":0.1}`)
		s.ok("snapshot", `{"find":"one"}`, "No line holds")
	})
}

func TestWhatCanBeBroughtIntoViewStays(t *testing.T) {
	inBoth(t, "", func(s *session) {
		for i, html := range []string{
			`<p>behind</p><div style="position:fixed;inset:0;background:#000"></div><dialog open>Hello <button>OK</button></dialog>`,
			`<p>behind</p><div style="position:fixed;top:0;left:0;right:0;height:90px;background:#fff">Cookies <button>OK</button></div>`,
			`<body style="overflow:hidden;height:100vh"><p style="margin-top:3000px">behind</p>`,
			`<style>p { margin-top: 3000px; opacity: 0; transition: opacity .5s }</style><p style="transform:translateY(20px)">behind<p>unseen`,
			`<body style="position:fixed;top:-500px"><p style="height:2000px">behind</p>`,
			`<header style="position:sticky;top:0;height:90px;background:#fff"></header><p style="height:3000px">behind</p><script>scrollTo(0, 80)</script>`,
			`<div style="position:fixed;inset:0;z-index:-1;background:#000"></div><p style="margin-top:3000px;color:#fff">behind</p>`,
			`<meta name=color-scheme content=dark><p>behind</p><p style="color:#121212">unseen</p>`,
			`<body style="background:#000;color:#fff"><p>behind</p><p style="color:#000">unseen</p>`,
			`<body dir=rtl><table><tr><td><div style="width:4000px">first</div><td>behind</table><p style="position:absolute;right:-9999px">unseen</p>`,
			`<p>unseen</p><p style="margin-top:99px">behind</p><div style="position:fixed;top:0;left:0;right:0;height:60px;background:#fff"></div>`,
		} {
			s.open(s.site.page(fmt.Sprint("/", i), html), "behind", "!unseen")
		}
	})
}
