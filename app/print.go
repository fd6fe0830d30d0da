package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"

	"errand/backend/api"
)

// plain keeps text from a page or a model from steering the terminal.
func plain(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return ' '
		}
		return r
	}, s)
}

func oneLine(s string) string { return strings.Join(strings.Fields(plain(s)), " ") }

// say prints a line of the command's result.
func say(format string, args ...any) { fmt.Println(plain(fmt.Sprintf(format, args...))) }

func printJSON(v any) error {
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	return out.Encode(v)
}

// isRereading reports whether an event is the reading that follows a saved login's step, with nothing to tell.
func isRereading(e api.Event) bool {
	return e.Type == api.EventOpening && e.Tool == "your_turn" && e.Step().OK && len(e.Flags)+len(e.Blocked)+len(e.Remarks) == 0
}

// printEvent tells of a run's work on stderr, and gives its result on stdout.
func printEvent(e api.Event) {
	switch e.Type {
	case api.EventStep, api.EventOpening:
		if isRereading(e) {
			return
		}
		if step := e.Step(); step.OK {
			fmt.Fprintln(os.Stderr, "✓", oneLine(step.Title))
		} else {
			why, _, _ := strings.Cut(step.Text, "\n")
			fmt.Fprintf(os.Stderr, "✗ %s (%s)\n", oneLine(step.Title), oneLine(why))
		}
		for _, blocked := range e.Blocked {
			fmt.Fprintln(os.Stderr, "  Blocked:", oneLine(blocked))
		}
		for _, remark := range e.Remarks {
			fmt.Fprintln(os.Stderr, " ", oneLine(remark))
		}
		for _, flag := range e.Flags {
			fmt.Fprintf(os.Stderr, "  The page has text that reads like instructions to a model: “%.200s”\n", oneLine(flag))
		}
	case api.EventSkills:
		fmt.Fprintln(os.Stderr, "Skill:", oneLine(strings.Join(e.Skills, ", ")))
	case api.EventNotes:
		for _, note := range e.Notes {
			fmt.Fprintln(os.Stderr, "Recalled:", oneLine(note.Text))
		}
	case api.EventStatus:
		if e.Paused {
			fmt.Fprintln(os.Stderr, "Paused. Press Go on in Errand's window or tray.")
		}
	case api.EventApproval:
		if e.Card.Surface == "policy" {
			fmt.Fprint(os.Stderr, "\n"+cardText(*e.Card, false, columns(os.Stderr)))
		}
		outcome := e.Card.Outcome()
		if e.Answer == api.Expired {
			outcome = "Nobody answered"
		}
		fmt.Fprintf(os.Stderr, "%s.\n\n", outcome)
	case api.EventResult:
		if e.Status != api.Done {
			fmt.Fprintf(os.Stderr, "errand: %s\n", plain(e.Summary))
			return
		}
		say("%s", e.Summary)
		if e.Evidence != nil && e.Evidence.URL != "" {
			say("Evidence: “%s” (%s)", oneLine(e.Evidence.Quote), e.Evidence.URL)
		} else if e.Evidence != nil {
			say("Evidence: “%s”", oneLine(e.Evidence.Quote))
		}
	default:
	}
}

// list prints records as a table or, with --json, one to a line.
type list struct {
	json   bool
	empty  string
	header []string
	table  *tabwriter.Writer
	err    error
}

func listing(cmd *cobra.Command, empty string, header ...string) *list {
	l := &list{empty: empty, header: header}
	cmd.Flags().BoolVar(&l.json, "json", false, "print one JSON object a line")
	return l
}

func (l *list) add(record any, cells ...string) {
	if l.json {
		l.err = printJSON(record)
		return
	}
	if l.table == nil {
		l.table = tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		if l.header != nil {
			fmt.Fprintln(l.table, strings.Join(l.header, "\t"))
		}
	}
	for i := range cells {
		cells[i] = oneLine(cells[i])
	}
	fmt.Fprintln(l.table, strings.Join(cells, "\t"))
}

func (l *list) end() error {
	if l.table != nil {
		return l.table.Flush()
	}
	if !l.json {
		fmt.Fprintln(os.Stderr, l.empty)
	}
	return l.err
}
