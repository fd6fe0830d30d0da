package schedule

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// answer is what a run found, in tokens.
type answer struct {
	quote, summary []string
	// figures are the numbers in the summary that the goal does not hold. backed are those of them that are in the quote.
	figures, backed []string
	// read is all that the run saw of its pages.
	read []string
}

var (
	// A number keeps its sign and separators, and a currency or a tick counts: -5 is not 5, nor $5 €5.
	token = lazy.Regexp(`(?:\B-)?\p{Nd}+(?:[.,:]\p{Nd}+)*|\p{L}[\p{L}\p{M}]*|[\p{Sc}\p{So}%]`)
	// control is what a snapshot puts before a control's name.
	control = lazy.Regexp(`\[\w+\] \w+ "`)
	denial  = lazy.Regexp(`^(?:no|not|t|never|none|out|sold|nicht|kein\w*|pas|non|não|niet|geen)$`)
)

func tokens(text string) []string {
	return token().FindAllString(strings.ReplaceAll(strings.ToLower(norm.NFKC.String(text)), "−", "-"), -1)
}

func isNumber(token string) bool {
	last, _ := utf8.DecodeLastRuneInString(token)
	return unicode.IsDigit(last)
}

func keep(all []string, wanted func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(all), func(t string) bool { return !wanted(t) })
}

func within(all []string) func(string) bool {
	return func(t string) bool { return slices.Contains(all, t) }
}

func answerOf(run api.Run, events []api.Event) answer {
	a, asked := answer{summary: tokens(run.Summary)}, within(tokens(run.Goal))
	if run.Evidence != nil {
		a.quote = tokens(run.Evidence.Quote)
	}
	a.figures = slices.Compact(slices.Sorted(slices.Values(keep(a.summary, func(t string) bool { return isNumber(t) && !asked(t) }))))
	a.backed = keep(a.figures, within(a.quote))
	for _, e := range events {
		if e.Type == api.EventOpening || e.Type == api.EventStep {
			a.read = append(a.read, tokens(control().ReplaceAllString(e.Text, " "))...)
		}
	}
	return a
}

// alike reports whether two runs found the same. It goes by the page's words, as
// the planner's differ from run to run. In doubt it says no: a missed change costs more than a needless notice.
func alike(a, b answer) bool {
	lacks := func(a, b answer) bool { return len(keep(a.figures, within(b.figures))) < len(a.figures) }
	sameValue := len(a.backed) > 0 && slices.Equal(a.backed, b.backed)
	switch {
	case lacks(a, b) && lacks(b, a): // also where the figure was worked out, such as a count
		return false
	case a.quote == nil || b.quote == nil:
		return slices.Equal(a.summary, b.summary) || (len(a.figures) > 0 && slices.Equal(a.figures, b.figures) && sameDenials(a.summary, b.summary))
	case slices.Equal(a.quote, b.quote):
		return true
	case sameValue && slices.Equal(a.withoutAsides(), b.withoutAsides()):
		return true
	}
	// The planner may quote more, less or another line of a page on which nothing has moved.
	related := sameValue || holds(a.quote, b.quote) || holds(b.quote, a.quote)
	return related && sameDenials(a.quote, b.quote) && holds(a.read, b.quote) && holds(b.read, a.quote)
}

// withoutAsides returns the quote without the numbers that are no part of the answer, such as "12 people are looking".
func (a answer) withoutAsides() []string {
	return keep(a.quote, func(t string) bool { return !isNumber(t) || slices.Contains(a.backed, t) })
}

func sameDenials(a, b []string) bool {
	return slices.Equal(keep(a, denial().MatchString), keep(b, denial().MatchString))
}

func holds(all, part []string) bool {
	return strings.Contains(" "+strings.Join(all, " ")+" ", " "+strings.Join(part, " ")+" ")
}
