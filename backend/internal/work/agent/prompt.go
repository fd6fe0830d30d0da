package agent

import (
	_ "embed"
	"fmt"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/guard/shield"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/tools/tool"
)

var (
	//go:embed prompt.txt
	instructions string
	// examples are played as turns: a small model follows those, and not rules.
	//go:embed examples.txt
	examples string
)

// prompt is what the planner has been told. Behind a prefix that is the
// same for every run, it only grows, so that the server's cache holds.
type prompt struct {
	messages []planner.Message
	// prefix counts the messages of the prefix.
	prefix int
	task   string
	// matches are the latest that the planner was told.
	matches string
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
	messages := append([]planner.Message{{Role: planner.System, Content: fmt.Sprintf(instructions, list.String())}}, turns(examples)...)
	return &prompt{messages: messages, prefix: len(messages), task: shield.Inert(task)}
}

// turns reads a dialogue in which a line that starts with "{" is the model's, and the rest is the user's.
func turns(dialogue string) []planner.Message {
	var messages []planner.Message
	said := ""
	for line := range strings.Lines(strings.ReplaceAll(dialogue, "\r", "")) {
		if !strings.HasPrefix(line, "{") {
			said += line
			continue
		}
		messages = append(messages,
			planner.Message{Role: planner.User, Content: strings.TrimSpace(said)},
			planner.Message{Role: planner.Assistant, Content: strings.TrimSpace(line)})
		said = ""
	}
	return messages
}

// begin adds the first page, and the goal after it, where a small model heeds it most.
func (p *prompt) begin(pageText, matches string) {
	p.matches = ""
	p.messages = append(p.messages[:p.prefix:p.prefix], planner.Message{Role: planner.User, Content: p.fenced(pageText, matches) + "\n" + p.task})
}

// add appends a call and its result. Advice goes in the result: as a message
// of its own, a model takes it for a new request.
func (p *prompt) add(reply string, r dispatch.Result, matches, advice string) {
	content, entry := shield.Inert(r.Text), r.Title+". "+r.Text
	if r.Tool != askName && r.Tool != finishName {
		content, entry = p.fenced(r.Text, matches), r.Title
	}
	p.log = append(p.log, entry)
	p.messages = append(p.messages,
		planner.Message{Role: planner.Assistant, Content: reply},
		planner.Message{Role: planner.User, Content: strings.TrimSpace(content + "\n" + advice)})
}

// advise adds to the latest message.
func (p *prompt) advise(advice string) { p.messages[len(p.messages)-1].Content += "\n" + advice }

// compact starts again from the current page, with a line for each step so far.
func (p *prompt) compact(current *page.Page, matches string) {
	text := "No page is open."
	if current != nil {
		text = current.First()
	}
	if len(p.log) > 0 {
		text = "Done so far:\n- " + strings.Join(p.log, "\n- ") + "\n" + text
	}
	p.begin(text, matches)
}

// fenced marks text as a site's. Matches that are new go in with it, since they quote its labels.
func (p *prompt) fenced(text, matches string) string {
	if matches != "" && matches != p.matches {
		text += "\n" + matches
	}
	p.matches = matches
	return shield.Fence(text)
}
