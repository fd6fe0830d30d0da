// Package keep lets the planner offer a note or a schedule. Later runs take either for the user's
// own words, so each Action holds the exact text and all that it would open. Only a card saves one.
package keep

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/shield"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/work/recall"
	"errand/backend/internal/work/schedule"
)

const (
	// longest is the most characters that the planner may offer. More would not be read on a card.
	longest = 500
	// mostParts is how many parts of a text a card marks, and mostSources how many of a run's sources it names.
	mostParts   = 8
	mostSources = 3
)

// Config holds what the tools work with.
type Config struct {
	Memory *recall.Memory
	// Schedules returns the scheduler, which is opened after the kits.
	Schedules func() *schedule.Scheduler
	// Temporary is set for a data folder that ends with the program.
	Temporary bool
}

// Kit gives the tools to a run that the user has just asked for, in a browser of their own.
func Kit(c Config) kit.Kit {
	return kit.Kit{
		Least: kit.Standard, Personal: true, Changes: true,
		Listed: func(context.Context) []api.Tool { return []api.Tool{rememberTool, scheduleTool} },
		Tools: func(ctx context.Context, run kit.Run) []tool.Tool {
			if r := run.Record(); r.Source == api.SourceSchedule || r.Sheet != "" || r.Loan != "" {
				return nil
			}
			o := offering{c, run}
			if on, _ := c.Memory.Notes.IsOn(ctx); on { // a database that fails does so again with the first step
				return []tool.Tool{o.remember(), o.schedule()}
			}
			return []tool.Tool{o.schedule()}
		},
	}
}

// offering is one run's use of the tools.
type offering struct {
	Config
	run kit.Run
}

// tidied returns the planner's text as it would be saved: on one line, with nothing unseen, and with no
// chat markup, since a goal and a note stand outside the prompt's fence. what names it for an error.
func (o offering) tidied(text, what string) (string, error) {
	text = shield.Inert(strings.Join(strings.Fields(page.Drawn(text)), " "))
	switch {
	case utf8.RuneCountInString(text) > longest:
		return "", api.Errorf(api.TooLarge, "The %s may hold %d characters at most. Shorten it.", what, longest)
	case secret.HandleIn(o.run.Redact(text)) != "" || words.NumberIn("", text) == api.CardNumber:
		return "", api.Errorf(api.SecretMisuse, "A %s is stored as plain text, so it cannot hold a password, key or card number. Leave that out.", what)
	}
	return text, nil
}

// marks are those that stand around a word.
const marks = `.,;:!?()"'“”`

// given reports whether a text stands in the goal as whole words: "am@x.example" does not in "sam@x.example".
func (o offering) given(text string) bool {
	fold := func(s string) string {
		all := strings.Fields(strings.ToLower(s))
		for i := range all {
			all[i] = strings.Trim(all[i], marks)
		}
		return " " + strings.Join(all, " ") + " "
	}
	return strings.Contains(fold(o.run.Record().Goal), fold(text))
}

// action returns the Action that saves a text. later says what later runs make of it.
func (o offering) action(label, text, later string, more ...api.Value) api.Action {
	a := api.Action{Effect: api.Keep, Values: []api.Value{{Label: label, Text: text}}}
	if !o.given(text) {
		a.Values = append(a.Values, o.parts(text)...)
		a.Warnings = []string{"The model wrote this" + o.afterReading() + ". " + later + " Approve only if you would say it yourself."}
	}
	if a.Values = append(a.Values, more...); o.Temporary {
		a.Values = append(a.Values, fixed("Kept", "Only until Errand quits, as this data folder is temporary"))
	}
	return a
}

func fixed(label, text string) api.Value {
	return api.Value{Label: label, Text: text, Field: api.FixedField}
}

var (
	// code matches a word with a run of digits, such as an account's number.
	code        = lazy.Regexp(`[\pL\d][\pL\d-]*\d{3}[\pL\d-]*|\d{3}`)
	sentenceEnd = lazy.Regexp(`[.!?;:]\s+`)
)

// parts returns the addresses, numbers and pages' sentences in a text that the goal lacks.
// Each is a Value of its own, so that the card says where it came from though the whole is the planner's.
func (o offering) parts(text string) (parts []api.Value) {
	add := func(label string, found ...string) {
		for _, part := range found {
			listed := func(v api.Value) bool { return strings.Contains(v.Text, part) }
			if part != text && !o.given(part) && len(parts) < mostParts && !slices.ContainsFunc(parts, listed) {
				parts = append(parts, api.Value{Label: label, Text: part})
			}
		}
	}
	add("Email in it", site.Emails(text)...)
	for word := range strings.FieldsSeq(text) {
		if len(site.Addresses(word)) > 0 {
			add("Address in it", strings.Trim(word, marks))
		}
	}
	for _, sentence := range sentenceEnd().Split(text, -1) {
		if sentence = strings.TrimRight(sentence, ".!?"); strings.Count(sentence, " ") > 1 && sentence != strings.TrimRight(text, ".!?") && o.run.Browser.Source(sentence) != "" {
			add("Words in it", sentence)
		}
	}
	add("Number in it", code().FindAllString(text, -1)...)
	return parts
}

// afterReading names what may have led the planner, or returns "".
func (o offering) afterReading() string {
	switch sources := o.run.Browser.Hosts(); {
	case len(sources) == 0:
		return ""
	case len(sources) > mostSources:
		return " after reading " + strings.Join(sources[:mostSources], ", ") + " and more"
	default:
		return " after reading " + strings.Join(sources, ", ")
	}
}
