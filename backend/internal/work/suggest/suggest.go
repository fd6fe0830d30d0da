// Package suggest works out a run's likely next call from the user's words and
// the page, so that a model has only to agree or to do better. It would rather
// suggest nothing than something wrong. It performs nothing, narrows no schema,
// and takes no instruction from a page.
//
// The model has the last word, since code that acted alone on a goal that it had
// misread would go wrong however good the model is.
package suggest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// Suggestion is a call, and the words in which a model is told of it.
type Suggestion struct {
	Call  api.Call
	Words string
	// Claims is set for a finish that says the goal is met.
	Claims bool
	// Blanks are the fields of a fill whose values the model has to add.
	Blanks []form.Field

	// pairs and button are what a fill enters and presses. A click has only a button.
	pairs  []pairing
	button *page.Control
}

// Reply is the user's answer to a question, or what they gave for a field in an earlier run.
type Reply struct{ Question, Text string }

// Suggester follows one run.
type Suggester struct {
	Goal    goal.Goal
	Replies []Reply
	// Before are the values of a run that this one repeats. The goal's own come first.
	Before []Reply
	// Notes are the user's, from Memory. They fill only what all else leaves open, and the first one wins.
	Notes []string
	// Meant is the address of a site that the goal names only in words, or empty.
	Meant string
	// AnySite is set for a run that may use sites which the user did not name.
	AnySite bool
	// Supplies, if set, reports whether Errand has a password of its own for a field.
	Supplies func(*page.Page, *page.Control) bool
	history
	// terms keeps those of the labels and rows, which mostly stay from step to step.
	terms map[string][]string
}

// look is one page, as the Suggester sees it now.
type look struct {
	*Suggester
	page *page.Page
	// controls are those that can be used: enabled, not behind a dialog, and in no passage that gives orders.
	controls []*page.Control
	// shown is the page's folded text, and headings that of its first headings.
	shown, headings string
	subject         subject
}

// Next returns the likely next call, or nil if nothing is likely.
func (s *Suggester) Next(p *page.Page) *Suggestion {
	if s.dialog {
		return s.acceptDialog()
	}
	if p == nil {
		if next := s.openSite(nil); next != nil || s.Meant == "" {
			return cmp.Or(next, s.research())
		}
		return suggestion("open_url "+page.Quote(s.Meant), "open_url", args{"url": s.Meant})
	}
	l := s.lookAt(p)
	ways := []func() *Suggestion{l.openSubject, l.fill, l.finish, l.drag, l.clickNamed, l.onward, l.bulk, l.deed, l.section, l.pickExtreme, l.openRow, l.search, l.explore, l.otherSite}
	if !s.Goal.Acts() && (s.Goal.Asks() || l.subject.here && looksUp().MatchString(s.Goal.Text)) {
		ways = []func() *Suggestion{l.answer, l.openSubject, l.openRow, l.search, l.section, l.explore, l.otherSite}
	}
	for _, way := range ways {
		if next := way(); next != nil {
			// What comes after a call that has failed is for the model to find.
			if s.failed[keyOf(next.Call)] {
				return nil
			}
			return l.checked(next)
		}
	}
	return nil
}

var looksUp = lazy.Regexp(`(?i)^\W*(please )?(look|find|get|check)\b`)

// mostControls bounds the work on a huge page.
const mostControls = 800

func (s *Suggester) lookAt(p *page.Page) look {
	l, modal := look{Suggester: s, page: p, headings: page.Fold(heading(p))}, p.HasModal()
	for _, c := range p.Controls {
		if !c.Is("disabled") && (c.InModal || !modal) && !s.inFlagged(c.Name) && len(l.controls) < mostControls {
			l.controls = append(l.controls, c)
		}
	}
	l.shown = s.shownOn(p)
	l.subject = l.findSubject()
	return l
}

func (s *Suggester) termsOf(text string) []string {
	terms, ok := s.terms[text]
	if !ok {
		if terms = goal.Terms(text); s.terms == nil || len(s.terms) > 20*mostControls {
			s.terms = map[string][]string{}
		}
		s.terms[text] = terms
	}
	return terms
}

// says reports whether a text holds any of some terms.
func (s *Suggester) says(text string, terms ...string) bool {
	return slices.ContainsFunc(s.termsOf(text), func(t string) bool { return slices.Contains(terms, t) })
}

type args = map[string]any

func suggestion(words, tool string, a args) *Suggestion {
	data, _ := json.Marshal(a) // strings and bools always encode
	return &Suggestion{Call: api.Call{Tool: tool, Args: data}, Words: words}
}

// clickOn returns nil for no control.
func clickOn(c *page.Control) *Suggestion {
	if c == nil {
		return nil
	}
	words := "click " + c.ID + " " + page.Quote(page.Clip(c.Name, 80))
	if c.Row != "" {
		words += " near " + page.Quote(c.Row)
	}
	s := suggestion(words, "click", args{"controlId": c.ID})
	s.button = c
	return s
}

func finishWith(summary, evidence string) *Suggestion {
	a := args{"summary": summary}
	if evidence != "" {
		a["evidence"] = evidence
	}
	s := suggestion("finish "+page.Quote(summary), "finish", a)
	s.Claims = true
	return s
}

func keyOf(c api.Call) string { return c.Tool + strings.TrimSpace(string(c.Args)) }

func where[T any](all []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !test(item) })
}

// best returns the item with the highest score above zero, the first of equals, and that score.
func best[T any](all []T, score func(T) float64) (top T, most float64) {
	for _, item := range all {
		if s := score(item); s > most {
			top, most = item, s
		}
	}
	return top, most
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
