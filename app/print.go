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

// printEvent tells of a run's work on stderr, and gives its result on stdout.
func printEvent(e api.Event) {
	switch e.Type {
	case api.EventStep, api.EventOpening:
		if step := e.Step(); step.OK {
			fmt.Fprintln(os.Stderr, "✓", oneLine(step.Title))
		} else {
			why, _, _ := strings.Cut(step.Text, "\n")
			fmt.Fprintf(os.Stderr, "✗ %s (%s)\n", oneLine(step.Title), oneLine(why))
		}
	case api.EventApproval:
		if e.Card.Surface == "policy" {
			fmt.Fprint(os.Stderr, "\n"+cardText(*e.Card))
		}
		fmt.Fprintf(os.Stderr, "%s\n\n", map[api.Answer]string{api.Approve: "Approved.", api.Deny: "Denied.", api.Expired: "Nobody answered.", api.Withdrawn: "Withdrawn."}[e.Answer])
	case api.EventResult:
		if e.Status != api.Done {
			fmt.Fprintf(os.Stderr, "errand: %s\n", plain(e.Summary))
			return
		}
		say("%s", e.Summary)
		if e.Evidence != nil {
			say("Evidence: “%s” (%s)", oneLine(e.Evidence.Quote), e.Evidence.URL)
		}
	default:
	}
}

// cardText shows a card. Each line has a bar before it, so no value can pass for a prompt or a field.
func cardText(card api.Card) string {
	lines := []string{oneLine(card.Title)}
	for _, f := range card.Fields {
		note := map[api.Origin]string{api.FromPage: "  (from the page)", api.FromPlanner: "  (not in your goal)"}[f.Origin]
		lines = append(lines, "  "+oneLine(f.Label)+": "+strings.ReplaceAll(plain(f.Text), "\n", "\n│     ¦ ")+note)
	}
	for _, a := range card.Actions {
		for _, v := range a.Values {
			if v.Hidden {
				lines = append(lines, fmt.Sprintf("  %s: %.200s  (hidden field)", oneLine(v.Label), oneLine(v.Text)))
			}
		}
		if a.Destination != "" {
			lines = append(lines, "To: "+oneLine(a.Destination))
		}
	}
	if card.Profile != "" {
		lines = append(lines, "Browser profile: "+oneLine(card.Profile))
	}
	if len(card.Grants) > 0 {
		lines = append(lines, "Lets this run use: "+strings.Join(card.Grants, ", "))
	}
	return "│ " + strings.Join(lines, "\n│ ") + "\n"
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
		fmt.Fprintln(l.table, strings.Join(l.header, "\t"))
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
