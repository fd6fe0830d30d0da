package agent

import (
	"regexp"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
)

const (
	// mostDetails bounds the parts of one question, and mostButtons the options that one offers.
	mostDetails = 8
	mostButtons = 24
)

var (
	// aQuestion matches one of several: it ends with its mark or its line.
	aQuestion = regexp.MustCompile(`[^?？؟\n]+[?？؟]*`)
	bullet    = regexp.MustCompile(`^\s*(?:[-*•]|\d+[.)])\s+`)
)

// detailsOf splits a question into the things that it asks for, each with the
// options of the page's field for it. A single one with no options gives nil.
func detailsOf(question string, p *page.Page) []api.Detail {
	fields := slices.DeleteFunc(fieldsOf(p), func(f field) bool { return f.label() == "" })
	var details []api.Detail
	for _, part := range partsOf(question) {
		named := slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !f.askedIn(part, fields) })
		switch open := slices.DeleteFunc(slices.Clone(named), field.answered); {
		case len(named) == 1:
			details = append(details, api.Detail{Question: part, Options: named[0].buttons()})
		case len(open) > 0:
			for _, f := range open {
				details = append(details, api.Detail{Question: f.label(), Options: f.buttons()})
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
	for _, part := range aQuestion.FindAllString(text, -1) {
		if asks := strings.ContainsAny(part, "?？؟"); asks || bullet.MatchString(part) {
			parts = append(parts, strings.TrimSpace(bullet.ReplaceAllString(part, "")))
		}
	}
	if len(parts) < 2 || strings.Contains(text, "://") { // an address has such a mark too
		return []string{text}
	}
	return parts
}

func (f field) label() string {
	if f.control.Role == "radio" && f.control.Set != "" {
		return strings.TrimRight(f.control.Group, " :*")
	}
	return strings.TrimRight(f.control.Name, " :*")
}

// askedIn reports whether a question names the field: by several of its options,
// or by its label, unless that is only a part of another field's which it names too.
func (f field) askedIn(question string, all []field) bool {
	if len(standingIn(question, f.buttons())) > 1 && (!f.control.Toggles() || f.control.Role == "radio") {
		return true
	}
	label, words := page.Fold(f.label()), page.Fold(question)
	return page.HasWords(words, label) && !slices.ContainsFunc(all, func(o field) bool {
		longer := page.Fold(o.label())
		return longer != label && page.HasWords(longer, label) && page.HasWords(words, longer)
	})
}

// answered reports whether the field holds typed text already, so that a question only mentions it.
func (f field) answered() bool { return f.options == nil && f.control.Value != "" }

// buttons returns the choices to offer, without a prompt such as "Choose…".
func (f field) buttons() []string {
	switch c := f.control; {
	case c.Toggles() && f.key != "" && (c.Role != "radio" || c.Set == ""):
		return []string{"Yes", "No"}
	case c.Widget == page.Select:
		var labels []string
		for _, o := range c.Options {
			if !o.Disabled && o.Value != "" && o.Label != "" {
				labels = append(labels, o.Label)
			}
		}
		f.options = labels
	}
	if len(f.options) > mostButtons {
		return nil
	}
	return f.options
}
