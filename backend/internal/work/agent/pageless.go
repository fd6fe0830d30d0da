package agent

import (
	"slices"

	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/tool"
)

// A goal such as "run the tests" needs no page. The prefix speaks only of pages, and so do the checks of finish.

const noPageNeeded = "\nNo page is needed if one of the other tools can do this. What a tool gives back is evidence too."

// pageless reports whether the run has left the browser alone so far, and has other tools.
func (a *agent) pageless() bool {
	return a.Opening == nil && !a.beyond.browsed && a.Browser.Page() == nil && len(a.beyond.told) > 0
}

// needsPage reports whether a tool can do nothing until a page is open.
func needsPage(t tool.Tool) bool {
	return slices.Contains([]string{"snapshot", "act", "dialog", "tab", handOverName}, t.Name)
}

// nothingDone returns why a run cannot finish before it has acted: in a page's terms, or else in none.
func (a *agent) nothingDone(onPage string) string {
	if a.pageless() {
		return "Nothing has been done yet. Do what the goal asks with a tool."
	}
	return onPage
}

// asksForWork matches a goal that reading alone cannot meet, in the words of files and commands.
var asksForWork = lazy.Regexp(`(?i)(^\W*|[.;,!:]\s+|\b(and|then|please|you)\s+)` +
	`(fix|correct|edit|rewrite|replace|rename|append|insert|create|save|run|execute|build|compile|install|format|commit|remember|schedule)\b`)

// undone says so if the goal asks for such work, and the run has only read.
func (a *agent) undone() string {
	if g := a.meant(); a.pageless() && !a.progress.acted && !g.Conditional() && asksForWork().MatchString(g.Own()) {
		return "Nothing has been changed or run yet. Do what the goal asks with a tool, unless it needs nothing done."
	}
	return ""
}

// took matches how long a command says that it took, which would hide a loop.
var took = lazy.Regexp(`\b\d+(\.\d+)? ?(ms|s|sec|seconds?)\b`)

// counted returns a step beyond the page as progress counts it. What went wrong there may be the very result,
// as when the tests that were to be run fail. So it is said once against finishing, and bars that only for a goal that sends.
func (a *agent) counted(r dispatch.Result) dispatch.Result {
	if a.isBeyond(r.Tool) {
		if r.Text = took().ReplaceAllString(r.Text, ""); r.Acted {
			a.beyond.troubled = r.Trouble != ""
		}
	} else if r.Acted {
		a.beyond.troubled = false
	}
	return r
}
