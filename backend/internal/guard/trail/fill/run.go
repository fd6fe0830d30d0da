package main

import (
	"strings"

	"errand/backend/api"
	"errand/backend/internal/guard/trail"
)

// run is one that reads a page, clicks twice, and sends a form after its card.
type run struct {
	api.Run
	site  string
	card  api.Card
	steps [5]api.Step
}

// newRun takes the number of lines that each step after the first one shows of its page.
func newRun(site string, record api.Run, changed int) run {
	values := []api.Value{{Label: "Order", Text: record.Goal, Origin: api.FromGoal}}
	send := api.Action{Tool: "fill", Effect: api.Send, Site: site, Destination: "https://" + site + "/order", Values: values}
	step := func(tool, title string, lines int) api.Step {
		return api.Step{Tool: tool, OK: true, Title: title, Text: strings.Repeat("[e7] link \"Coffee\" €12.50\n", lines)}
	}
	return run{
		Run: record, site: site,
		card: api.Card{
			ID: "c" + record.ID, RunID: record.ID, Kind: api.Approval, Title: "Send the order", Site: site,
			Fields: values, Actions: []api.Action{send}, CreatedAt: record.CreatedAt,
		},
		steps: [...]api.Step{
			step("snapshot", "Read the page", 80), step("click", "Clicked “Coffee”", changed), step("click", "Clicked “Add to cart”", changed),
			step("fill", "Sent the order", changed), step("finish", "Checked the result", changed),
		},
	}
}

type entry struct {
	kind, site, title string
	record            any
}

func (r run) entries() [entriesPerRun]entry {
	step := func(i int) entry { return entry{trail.KindStep, r.site, r.steps[i].Title, r.steps[i]} }
	begun := r.Run
	begun.Status, begun.Summary, begun.Evidence, begun.Pages, begun.Sends, begun.EndedAt = api.Queued, "", nil, nil, nil, nil
	return [...]entry{
		{trail.KindRun, r.site, "Started: " + r.Goal, begun},
		step(0), step(1), step(2),
		{trail.KindCard, r.site, "Asked: Send the order", r.card},
		{trail.KindAnswer, r.site, "Approved: Send the order", api.CardAnswer{Answer: api.Approve, Surface: "window"}},
		{trail.KindAction, r.site, "Send the order", r.card.Actions[0]},
		step(3), step(4),
		{trail.KindResult, "", "Done: " + r.Summary, r.Run},
	}
}

// store writes the run as package history does.
func (r run) store(t *tables, seq int) {
	settled := r.card
	settled.Answer = api.Approve
	t.insert("runs", seq, r.ID, string(r.Status), text(r.Run), r.Conversation)
	t.insert("cards", nil, settled.ID, r.ID, string(settled.Answer), text(settled))
	status := func(s api.Status) api.Event { return api.Event{Type: api.EventStatus, Status: s} }
	for _, e := range []api.Event{
		status(api.Queued), status(api.Running), {Type: api.EventProgress, Text: "Thinking"},
		r.steps[0].Event(), r.steps[1].Event(), r.steps[2].Event(),
		{Type: api.EventCard, Card: &r.card}, status(api.Waiting), {Type: api.EventApproval, Card: &settled, Answer: api.Approve}, status(api.Running),
		r.steps[3].Event(), r.steps[4].Event(),
		{Type: api.EventResult, ID: r.ID, Status: r.Status, Summary: r.Summary, Evidence: r.Evidence, Pages: r.Pages, Metrics: &r.Metrics},
	} {
		e.RunID, e.Time = r.ID, r.CreatedAt
		t.insert("events", nil, r.ID, text(e))
	}
}
