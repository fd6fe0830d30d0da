package calendar

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/zone"
	"errand/backend/internal/tools/mail/visible"
)

const (
	// partSize and notesSize are in bytes.
	partSize, notesSize = 6000, 1500
	// few events are told in full. Of more, the people and notes are cut short.
	few       = 3
	dayFormat = "Mon 2006-01-02"
)

// write returns one part of the list of events.
func write(ctx context.Context, found Found, q Query, number int) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, workLimit)
	defer cancel()
	events := fitting(ctx, found.Events, q)
	parts, size := [][]string{nil}, 0
	for _, e := range events {
		text := describe(e, q.From.Location(), len(events) <= few)
		if size += len(text) + 1; size > partSize && len(parts[len(parts)-1]) > 0 {
			parts, size = append(parts, nil), len(text)+1
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], text)
	}
	if number > len(parts) {
		return "", api.Errorf(api.BadArgs, "The last part of this list is %d.", len(parts))
	}
	head := fmt.Sprintf("%d events", len(events))
	if len(events) < 2 {
		head = []string{"No events", "1 event"}[len(events)]
	}
	if len(q.Words) > 0 {
		head += " with " + page.Quote(strings.Join(q.Words, " "))
	}
	if q.From.Equal(zone.Midnight(q.From, 0)) && q.To.Equal(zone.Midnight(q.To, 0)) {
		head += " on " + days(q.From, q.To, dayFormat)
	} else {
		head += " on " + times(q.From, q.To)
	}
	if head += ", in the user's time zone"; len(parts) > 1 {
		head += fmt.Sprintf(", part %d of %d", number, len(parts))
	}
	lines := append([]string{head + "."}, parts[number-1]...)
	if len(found.Notes) > 0 {
		lines = append(lines, page.Clip(strings.Join(found.Notes, "\n"), notesSize))
	}
	return strings.Join(lines, "\n"), nil
}

// fitting returns the events that show the Query's words, in order, each with the text that its description shows.
func fitting(ctx context.Context, events []Event, q Query) (fit []Event) {
	type description struct{ shown, folded string }
	descriptions := map[string]description{} // a series has one for all
	for _, e := range events {
		d, ok := descriptions[e.Description]
		if !ok {
			d.shown = shown(ctx, e.Description)
			d.folded = page.Fold(d.shown)
			descriptions[e.Description] = d
		}
		e.Description, e.Title, e.Place = d.shown, oneLine(e.Title, 200), oneLine(e.Place, 200)
		lacks := func(word string) bool {
			word = page.Fold(word)
			has := func(text string) bool { return strings.Contains(page.Fold(text), word) }
			return !strings.Contains(d.folded, word) && !slices.ContainsFunc([]string{e.Title, e.Place, e.Organizer, e.Calendar}, has) &&
				!slices.ContainsFunc(e.People[:min(len(e.People), 200)], has)
		}
		if !slices.ContainsFunc(q.Words, lacks) {
			fit = append(fit, e)
		}
	}
	slices.SortStableFunc(fit, func(a, b Event) int {
		return cmp.Or(a.Start.Compare(b.Start), b.End.Compare(a.End), cmp.Compare(a.Title, b.Title))
	})
	return fit
}

var tag = lazy.Regexp(`(?i)</[a-z]\w*>|<(?:!--|(?:a|b|br|div|font|html|i|img|p|span|style|table|u|ul)[\s/>])`)

func shown(ctx context.Context, description string) string {
	if !tag().MatchString(description) {
		return oneLine(description, 20000)
	}
	text, err := visible.HTML(ctx, description)
	if err != nil {
		return "(Left out: " + err.Error() + ".)"
	}
	return oneLine(strings.Join(text.Lines, " "), 20000)
}

// oneLine returns at most n bytes of a text.
func oneLine(text string, n int) string {
	return page.Clip(strings.Join(strings.Fields(page.Drawn(page.Clip(text, 4*n))), " "), n)
}

// days writes the first and the last day of a span.
func days(from, to time.Time, format string) string {
	first, last := from.Format(format), to.Add(-time.Second).Format(format)
	if last == first || !to.After(from) {
		return first
	}
	return first + " to " + last
}

func times(from, to time.Time) string {
	switch text := from.Format(dayFormat + " 15:04"); {
	case !to.After(from):
		return text
	case to.Before(zone.Midnight(from, 1)):
		return text + to.Format("-15:04")
	default:
		return text + " to " + to.Format(dayFormat+" 15:04")
	}
}

// describe writes an event. Whatever others wrote stands in quotes.
func describe(e Event, in *time.Location, inFull bool) string {
	text := times(e.Start.In(in), e.End.In(in))
	if e.AllDay {
		text = days(e.Start.In(in), e.End.In(in), dayFormat) + " all day"
	}
	text += " " + page.Quote(cmp.Or(e.Title, "(no title)"))
	add := func(label, value string, most int) {
		if value = oneLine(value, most); value != "" {
			text += label + page.Quote(value)
		}
	}
	add(" at ", e.Place, 200)
	add(" in ", e.Calendar, 60)
	if e.Tentative {
		text += " tentative"
	}
	if e.Repeats {
		text += " repeats"
	}
	people, notes := 100, 120
	if inFull {
		people, notes = 500, 1500
		add("\n  organizer ", e.Organizer, 120)
		add("\n  link ", visible.Target(e.Link), 500)
	}
	add("\n  with ", strings.Join(e.People[:min(len(e.People), 30)], ", "), people)
	add("\n  notes ", e.Description, notes)
	return text
}
