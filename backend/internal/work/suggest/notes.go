package suggest

import (
	"slices"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// fromNote is the place in the goal of a value that one of the user's notes gives.
const fromNote = -2

var (
	// aboutUser matches a note that gives one of the user's own details, and not their dog's or their dentist's.
	aboutUser = lazy.Regexp(`(?i)(?:^\W*|\b(?:my|our|your) )(?:(?:full|work|home|own|first|last|delivery|postal) )?` +
		`(?:name|e-?mail|(?:tele)?phone|mobile|cell|address|street)\b|\b(?:I|we) live\b`)
	// countsPeople matches a note about how many come along, and company a goal that says so in no number.
	countsPeople = lazy.Regexp(`(?i)\b(?:party|group) (?:size|of)\b|\b(?:family of|of us|people|persons?|guests?|diners|adults)\b|\b(?:table|book|reserve|dinner)\b.*\bfor\b`)
	company      = lazy.Regexp(`(?i)\b(?:me|myself|alone|solo|both|couple|and I|with)\b`)
)

// withNotes adds what the user's notes give for the fields that the goal leaves open.
func (l look) withNotes(fields []form.Field, pairs []pairing) []pairing {
	for _, note := range l.Notes {
		said := goal.Read(note, l.Goal.Today)
		for _, f := range fields {
			if f.Ticks() || f.Label() == "" || paired(pairs, f) {
				continue
			}
			if value := l.noted(said, f); value != "" && !l.mayGive(f, pairs) {
				pairs = append(pairs, pairing{f, value, likely, fromNote})
			}
		}
	}
	return pairs
}

// noted returns a note's value for a field, or "" if it has none or is about something else.
func (l look) noted(note goal.Goal, f form.Field) string {
	takes := TakesOf(f.Control)
	terms := where(l.termsOf(f.Label()), func(t string) bool { return t != "number" && t != "quantity" })
	names := len(terms) > 0 && !slices.ContainsFunc(terms, func(t string) bool { return !l.says(note.Text, t) })
	switch {
	case slices.Contains([]Takes{wholeName, firstName, lastName}, takes):
		names = aboutUser().MatchString(note.Text) && l.says(note.Text, "name", "firstname", "lastname")
	case isContact(goal.Kind(takes)) || takes == city:
		names = aboutUser().MatchString(note.Text) && !l.says(f.Label(), "to", "recipient")
	case l.says(f.Label(), "people"):
		names = countsPeople().MatchString(note.Text)
	case takes == Takes(goal.Secret) || takes == Takes(goal.File) || takes == Search || takes == FreeText:
		return ""
	}
	if !names {
		return ""
	}
	if f.Choices() != nil {
		choice, _ := l.chosen(note, f)
		return choice
	}
	var suited []string
	for i, v := range note.Values {
		if suits(note, takes, i) >= 0.5 && !note.Negated(slices.IndexFunc(note.Words, func(w goal.Word) bool { return w.End > v.Start })) {
			suited = append(suited, shaped(v, takes))
		}
	}
	if len(suited) == 1 {
		return suited[0]
	}
	if v, ok := note.After(l.termsOf(f.Label())); ok && takes == anything {
		return v.Text
	}
	return ""
}

// mayGive reports whether the goal may have a value of its own for a field, which matching words has not paired with it.
func (l look) mayGive(f form.Field, pairs []pairing) bool {
	takes, people := TakesOf(f.Control), l.says(f.Label(), "people")
	if people && company().MatchString(l.afterVerb()) {
		return true
	}
	unaccounted := l.unaccounted(pairs)
	for i, v := range l.Goal.Values {
		if slices.ContainsFunc(pairs, func(p pairing) bool { return p.from == v.Start }) {
			continue
		}
		if v.Kind == goal.Number && (people || takes == Takes(goal.Number)) || slices.Contains(unaccounted, v) && suits(l.Goal, takes, i) >= 0.5 {
			return true
		}
	}
	return false
}

// afterVerb returns the goal without its first words, where "Book me a table" says nothing of who comes.
func (l look) afterVerb() string {
	at := slices.IndexFunc(l.Goal.Words, func(w goal.Word) bool { return !w.Weak })
	if at < 0 || at+2 >= len(l.Goal.Words) {
		return ""
	}
	return l.Goal.Text[l.Goal.Words[at+2].Start:]
}

// onlyNotes reports whether nothing but notes speaks for a form: the goal has no value for it, and does not name its button.
func (l look) onlyNotes(fields []form.Field, pairs []pairing) bool {
	if len(pairs) == 0 || slices.ContainsFunc(pairs, func(p pairing) bool { return p.from != fromNote }) {
		return false
	}
	button := l.buttonOf(fields, pairs)
	return button == nil || l.named(button) == 0
}
