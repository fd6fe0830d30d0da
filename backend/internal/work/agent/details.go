package agent

import (
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/form"
)

const (
	// mostDetails bounds the parts of one question, and mostButtons the options that one offers.
	mostDetails = 8
	mostButtons = 24
)

var (
	// aQuestion matches one of several: it ends with its mark or its line.
	aQuestion = lazy.Regexp(`[^?？؟\n]+[?？؟]*`)
	bullet    = lazy.Regexp(`^\s*(?:[-*•]|\d+[.)])\s+`)
)

// detailsOf splits a question into the things that it asks for, each with the
// options of the page's field for it. A single one with no options gives nil.
func detailsOf(question string, p *page.Page) []api.Detail {
	fields := slices.DeleteFunc(form.Fields(p), func(f form.Field) bool { return f.Label() == "" })
	var details []api.Detail
	for _, part := range partsOf(question) {
		named := slices.DeleteFunc(slices.Clone(fields), func(f form.Field) bool { return !askedIn(part, f, fields) })
		switch open := slices.DeleteFunc(slices.Clone(named), answered); {
		case len(named) == 1:
			details = append(details, api.Detail{Question: part, Options: buttonsFor(named[0])})
		case len(open) > 0:
			for _, f := range open {
				details = append(details, api.Detail{Question: f.Label(), Options: buttonsFor(f)})
			}
		default:
			details = append(details, api.Detail{Question: part})
		}
	}
	if len(details) > mostDetails || (len(details) == 1 && details[0].Options == nil) {
		return nil
	}
	return details
}

// partsOf returns the questions in a text, or the items of its list, or else the text whole.
func partsOf(text string) []string {
	var parts []string
	for _, part := range aQuestion().FindAllString(text, -1) {
		if asks := strings.ContainsAny(part, "?？؟"); asks || bullet().MatchString(part) {
			parts = append(parts, strings.TrimSpace(bullet().ReplaceAllString(part, "")))
		}
	}
	if len(parts) < 2 || strings.Contains(text, "://") { // an address has such a mark too
		return []string{text}
	}
	return parts
}

// askedIn reports whether a question names a field: by several of its options,
// or by its label, unless that is only a part of another field's which it names too.
func askedIn(question string, f form.Field, all []form.Field) bool {
	label, words := page.Fold(f.Label()), page.Fold(question)
	if len(slices.DeleteFunc(f.Choices(), func(c string) bool { return !page.HasWords(words, page.Fold(c)) })) > 1 {
		return true
	}
	return page.HasWords(words, label) && !slices.ContainsFunc(all, func(o form.Field) bool {
		longer := page.Fold(o.Label())
		return longer != label && page.HasWords(longer, label) && page.HasWords(words, longer)
	})
}

// answered reports whether a field holds typed text already, so that a question only mentions it.
func answered(f form.Field) bool { return optionsOf(f) == nil && f.Value != "" }

// buttonsFor returns the choices to offer for a field.
func buttonsFor(f form.Field) []string {
	if f.Ticks() {
		return []string{"Yes", "No"}
	} else if choices := f.Choices(); len(choices) <= mostButtons {
		return choices
	}
	return nil
}
