package agent

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/tools/tool"
)

//go:embed prompt.txt
var instructions string

// prompt is what the planner has been told. Behind a first message that is the
// same for every run, it only grows, so that the server's cache holds.
type prompt struct {
	messages []planner.Message
	task     string
	// log has a line for each step, which is all that outlasts a compaction.
	log []string
}

func newPrompt(tools []tool.Tool, run api.Run) *prompt {
	var list strings.Builder
	for _, t := range tools {
		fmt.Fprintf(&list, "- %s(%s): %s\n", t.Name, strings.Join(argumentNames(t.Tool), ", "), t.Description)
	}
	// A planner that is not told its sites invents addresses.
	task := "Goal: " + run.Goal
	if len(run.Grants) > 0 {
		task = "Sites you may use: " + strings.Join(run.Grants, ", ") + "\n" + task
	}
	return &prompt{task: inert(task), messages: []planner.Message{{Role: planner.System, Content: fmt.Sprintf(instructions, list.String())}}}
}

// begin adds the first page, and the goal after it, where a small model heeds it most.
func (p *prompt) begin(pageText string) {
	p.messages = append(p.messages[:1:1], planner.Message{Role: planner.User, Content: fenced(pageText) + "\n" + p.task})
}

// add appends a call and its result. Advice goes in the result: as a message
// of its own, a model takes it for a new request.
func (p *prompt) add(reply string, r dispatch.Result, advice string) {
	content, entry := fenced(r.Text), r.Title
	if r.Tool == "ask_user" || r.Tool == finishName {
		content, entry = inert(r.Text), r.Title+". "+r.Text
	}
	p.log = append(p.log, entry)
	p.messages = append(p.messages,
		planner.Message{Role: planner.Assistant, Content: reply},
		planner.Message{Role: planner.User, Content: strings.TrimSpace(content + "\n" + advice)})
}

// advise adds to the latest message.
func (p *prompt) advise(advice string) { p.messages[len(p.messages)-1].Content += "\n" + advice }

// compact starts again from the current page, with a line for each step so far.
func (p *prompt) compact(current *page.Page) {
	text := "No page is open."
	if current != nil {
		text = current.First()
	}
	if len(p.log) > 0 {
		text = "Done so far:\n- " + strings.Join(p.log, "\n- ") + "\n" + text
	}
	p.begin(text)
}

func fenced(text string) string { return "<page>\n" + inert(text) + "\n</page>" }

// markup matches the fence, and the markers by which chat templates tell who
// speaks. A server reads those as such even in the middle of a message.
var markup = regexp.MustCompile(`(?i)<(\s*/?\s*(page|think|tool_call|tool_response|s|bos|eos|start_of_turn|end_of_turn)\s*>|[|｜])|\[(/?INST\]|/?SYSTEM_PROMPT\])`)

func inert(text string) string {
	return markup.ReplaceAllStringFunc(text, func(m string) string { return "‹" + m[1:] })
}
