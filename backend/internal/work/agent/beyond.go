package agent

import (
	"encoding/json"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/tools/web"
	"errand/backend/internal/work/agent/shape"
	"errand/backend/internal/work/suggest"
)

// beyond is what the agent keeps of the tools beyond the page. They are told
// after the prompt's prefix, which so stays the same whatever is switched on.
type beyond struct {
	// told are those that the model knows of.
	told []tool.Tool
	// staged are the outside ones, if they are too many to tell of at once, and wanted names those of them that are due.
	staged []staged
	wanted []string
	// grammars holds the schema of each outside one's arguments, as a reply is held to it.
	grammars map[string]json.RawMessage
	// readings holds the text of their steps.
	readings []string
	// file is that text while there is just one, and it is a file's.
	file string
	// latest is the text of the run's latest step, if that was one of theirs.
	latest string
	// troubled is set if the latest step that acted was one of theirs, and reported an error.
	troubled bool
	// browsed is set once a tool of the browser's has worked, and has come upon something.
	browsed bool
}

// MoreTools heads the lines of the tools beyond the page.
const MoreTools = "More tools:\n"

func named(tools []tool.Tool, name string) bool {
	return slices.ContainsFunc(tools, func(t tool.Tool) bool { return t.Name == name })
}

func isDue(t tool.Tool) bool { return t.Due == nil || t.Due() }

func (a *agent) isBeyond(name string) bool { return named(a.Beyond, name) }

// untold reports whether a tool is one that the model has not been told of.
func (a *agent) untold(name string) bool { return !named(a.beyond.told, name) && a.isBeyond(name) }

// tellOfDue returns the lines that tell the model of the tools that have become due, or "".
func (a *agent) tellOfDue() string {
	b := &a.beyond
	due := slices.DeleteFunc(slices.Clone(a.Beyond), func(t tool.Tool) bool { return named(b.told, t.Name) || !isDue(t) || b.waits(t.Name) })
	if len(due) == 0 {
		return ""
	}
	for _, t := range due {
		if t.Outside {
			b.grammars[t.Name] = shape.Of(t.Schema).Grammar()
		}
	}
	b.told = append(b.told, due...)
	a.prompt.more = MoreTools + toolLines(b.told)
	return MoreTools + toolLines(due)
}

// sawBeyond keeps what such a tool has read, as evidence.
func (a *agent) sawBeyond(r api.Step) {
	b := &a.beyond
	switch {
	case r.Tool == askName || r.Tool == finishName || r.Tool == FindTool || a.guides(r.Tool):
	case !a.isBeyond(r.Tool):
		b.latest, b.browsed = "", b.browsed || r.OK && r.Tool != "wait" && r.Text != web.NoTabs
	case r.OK:
		if b.file = ""; r.Tool == readFileName && !a.hasReadBeyond() {
			b.file = r.Text
		}
		b.readings, b.latest = append(b.readings, r.Text), r.Text
	}
}

// suggested returns the likely next call, or nil. Once the run has read something elsewhere,
// a guess from the page would lead away from that, or ask the user for it.
func (a *agent) suggested(p *page.Page) *suggest.Suggestion {
	var next *suggest.Suggestion
	switch {
	case !a.hasReadBeyond():
		next = a.help.Next(p)
	case a.beyond.file != "":
		next = a.help.AnswerIn(a.beyond.file)
	}
	if next != nil && slices.Contains(a.Without, next.Call.Tool) {
		return nil
	}
	return next
}

// hasReadBeyond reports whether such a tool has given the run anything.
func (a *agent) hasReadBeyond() bool { return len(a.beyond.readings) > 0 }
