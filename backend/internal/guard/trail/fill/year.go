package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/store/routines"
	"errand/backend/internal/store/sheets"
)

const (
	routineCount, scheduleCount = 100, 50
	// A schedule starts a new conversation after so many runs, and keeps so many firings.
	perConversation, mostFirings = 50, 200
	// Of each thousand runs, a hundred are for the rows of one file.
	block, sheetRows = 1000, 100
)

// year makes the same past each time. The benchmark counts on these in it:
//   - Run 1 is the only one on rare.example, and the only one with "Zürich" and "marzipan".
//   - The conversation "long" has one in 200 runs.
//   - The note "pinned" went with every goal from Chat, "used" with one run in 1,000, and "unused" with none.
type year struct {
	dice  *rand.Rand
	words []string
	runs  int
	notes []api.Note
	// talk is the last conversation of Chat's, and talks that of each schedule, with how often it has fired.
	talk  string
	talks [scheduleCount]struct {
		id    string
		fired int
	}
}

func newYear(runs int) *year {
	const words = "the the the a a to to of and and for on in is at with my order book find check price ticket train table hotel invoice parcel " +
		"coffee café crème Größe Malmö Kraków Monday Friday March October cheapest delivery account renew cancel subscription library " +
		"appointment dentist insurance €12.50 49% 2027 refund booking confirmed available morning evening return address письмо 東京 receipt"
	return &year{dice: rand.New(rand.NewPCG(7, 7)), words: strings.Fields(words), runs: runs} //nolint:gosec // it is to be the same each time
}

// id is as scattered as a real one, which matters to the indexes.
func (y *year) id() string {
	id := make([]byte, 10)
	for i := range id {
		id[i] = "abcdefghijklmnopqrstuvwxyz234567"[y.dice.IntN(32)]
	}
	return string(id)
}

func (y *year) prose(fewest, most int) string {
	words := make([]string, fewest+y.dice.IntN(most-fewest))
	for i := range words {
		words[i] = y.words[y.dice.IntN(len(y.words))]
	}
	return strings.Join(words, " ")
}

func (y *year) write(t *tables, c *chain) {
	y.writeNotes(t, c.at)
	for n := 1; n <= y.runs; n++ {
		r := y.run(n, c.at)
		switch {
		case n%block >= block-sheetRows:
			y.forRow(t, n, &r.Run)
		case n%5 > 2:
			y.onSchedule(t, &r.Run)
		default:
			y.inChat(n, &r.Run)
		}
		r.store(t, n)
		c.add(t, r)
	}
	for i := range routineCount {
		move := api.Move{Op: "click", Site: "common.example", Target: &api.Target{Role: "button", Name: "Order"}}
		r := api.Routine{Version: 1, Name: fmt.Sprint("Order ", i), Goal: y.prose(5, 20), URL: "https://common.example/", Grants: []string{move.Site}, Steps: []api.Move{move, move, move}}
		t.insert("routines", routines.Key(r.Name), text(r), nil, "")
	}
	for i, talk := range y.talks {
		t.insert("schedules", nil, fmt.Sprint("schedule", i), text(map[string]any{
			"goal": y.prose(5, 20), "when": "every 6 hours", "rule": map[string]any{"at": c.at, "minutes": 360}, "mark": c.at,
			"grants": []string{"common.example"}, "conversation": talk.id, "joined": talk.fired, "createdAt": c.at,
		}))
	}
	t.exec(fmt.Sprintf("DELETE FROM firings WHERE seq <= (SELECT max(seq) FROM firings) - %d", scheduleCount*mostFirings))
	t.exec("INSERT INTO conversations SELECT * FROM conversations_now ORDER BY seq")
	t.exec("INSERT INTO note_words (note_words) VALUES ('rebuild')")
}

// writeNotes gives the notes vectors of the real size, which mean nothing.
func (y *year) writeNotes(t *tables, at time.Time) {
	for i := range y.runs / 10 {
		note, site, vector := api.Note{ID: y.id(), Text: y.prose(6, 24)}, "", make([]byte, 384)
		if named := []string{"unused", "used", "pinned"}; i < len(named) {
			note.ID = named[i]
		} else if y.notes = append(y.notes, note); i%10 == 0 {
			site = siteOf(i+1, 5000)
		}
		for j := range vector {
			vector[j] = byte(y.dice.UintN(256)) //nolint:gosec // it fits
		}
		t.insert("notes", i+1, note.ID, note.Text, site, note.ID == "pinned", "", at.UnixMilli(), at.UnixMilli()+int64(i))
		t.insert("note_vectors", i+1, vector)
	}
}

// run has a result of a few lines, or one time in ten, of a page.
func (y *year) run(n int, at time.Time) run {
	site, ended := siteOf(n, 5000), at.Add(entriesPerRun*apart)
	url := "https://" + site + "/"
	r := api.Run{
		ID: y.id(), Status: api.Done, Goal: y.prose(5, 25), Source: api.SourceChat, Profile: "errand", URL: url, Grants: []string{site}, Private: []string{site},
		Sends: []api.Commit{{Title: "Send the order", Site: site, Confirmed: true}}, Summary: y.prose(5, 50), Evidence: &api.Evidence{Quote: y.prose(3, 12), URL: url},
		Pages:   []api.Page{{Title: y.prose(2, 8), URL: url}, {Title: y.prose(2, 8), URL: url + "order"}},
		Metrics: api.Metrics{Steps: 5, ModelCalls: 5, TokensIn: 9000, TokensOut: 200, Approvals: 1}, CreatedAt: at, EndedAt: &ended,
	}
	switch r.Conversation = r.ID; {
	case n == 1:
		r.Goal, r.Summary = r.Goal+" Zürich", r.Summary+" marzipan"
	case n%10 == 0:
		r.Summary = y.prose(100, 400)
	case n%17 == 0:
		r.Status = api.Failed
	}
	if n%block == 2 {
		r.Notes = []api.Note{{ID: "used", Text: y.prose(6, 24)}}
	}
	return newRun(site, r, 15)
}

func (y *year) inChat(n int, r *api.Run) {
	r.Notes = append(r.Notes, api.Note{ID: "pinned", Text: y.prose(6, 24)})
	if len(y.notes) > 0 {
		r.Notes = append(r.Notes, y.notes[y.dice.IntN(len(y.notes))])
	}
	switch {
	case n%200 == 50:
		r.Conversation = "long" // as if its first run had been deleted
	case n%4 == 0:
		r.Conversation = y.talk
	default:
		y.talk = r.ID
	}
}

func (y *year) onSchedule(t *tables, r *api.Run) {
	next := 0
	for i, talk := range y.talks {
		if talk.fired < y.talks[next].fired {
			next = i
		}
	}
	talk := &y.talks[next]
	if talk.fired%perConversation == 0 {
		talk.id = r.ID
	}
	talk.fired++
	r.Source, r.Schedule, r.Conversation = api.SourceSchedule, fmt.Sprint("schedule", next), talk.id
	t.insert("firings", nil, r.Schedule, r.ID, "settled", text(map[string]any{"at": r.CreatedAt}))
}

func (y *year) forRow(t *tables, n int, r *api.Run) {
	r.Routine, r.Sheet, r.Status = "Order 0", fmt.Sprint("sheet", n/block), api.Done
	line := n%block - (block - sheetRows) + 2
	if line == 2 {
		t.insert("sheets", nil, r.Sheet, routines.Key(r.Routine), string(api.Done), text(sheets.Sheet{
			ID: r.Sheet, Routine: r.Routine, Site: "common.example", File: "orders.csv", Labels: []string{"Order"}, Columns: []string{"Order"},
			Status: api.Done, StartedAt: r.CreatedAt, EndedAt: r.EndedAt,
		}))
	}
	t.insert("sheet_rows", r.Sheet, line, string(sheets.Done), r.ID, false, false, text(map[string]any{"values": []string{r.Goal}, "text": r.Summary, "at": r.EndedAt}))
}
