package suggest

import (
	"cmp"
	"slices"
	"strconv"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// forms returns the fields that can be used, grouped by their form.
func (l look) forms() (groups [][]form.Field) {
	for _, f := range form.Fields(l.page) {
		if !slices.Contains(l.controls, f.Control) && f.Radios == nil || l.page.HasModal() && !f.InModal || isSearch(f.Control) && (!l.asksToType() || l.page.Aside(f.Control)) {
			continue
		}
		at := slices.IndexFunc(groups, func(g []form.Field) bool { return g[0].Form == f.Form && g[0].Frame == f.Frame })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], f)
	}
	return groups
}

// asksToType reports whether the goal speaks of fields, and not only of what it wants.
func (s *Suggester) asksToType() bool { return typing().MatchString(s.Goal.Own()) }

var typing = lazy.Regexp(`(?i)\b(enter|type|fill in)\b`)

// pair returns the values that the user has given for some fields, in the fields' order.
func (l look) pair(fields []form.Field) []pairing {
	var pairs []pairing
	var texts []form.Field
	for _, f := range fields {
		p := pairing{Field: f, value: l.replied(f, l.Replies), score: 2 * likely, from: -1}
		switch {
		case p.value != "":
		case f.Ticks():
			p.value, p.score = l.ticked(f), likely
			if at := l.ordinalOf(f, fields); at >= 0 {
				p.value, p.from = "true", at
			}
		case l.says(f.Label(), "sort") && !wants(l.Goal, "sort") && (l.superlative() == "" || !slices.ContainsFunc(l.controls, isPager)):
		case f.Choices() != nil:
			if p.value, p.score = l.chosen(l.Goal, f); l.elsewhere(f) != "" {
				p.value, p.score = l.elsewhere(f), likely
			}
		case f.Widget != page.Select && f.Radios == nil:
			texts = append(texts, f)
		}
		if p.value != "" {
			pairs = append(pairs, p)
		}
	}
	pairs = append(pairs, l.pairTexts(texts, pairs)...)
	for _, f := range fields {
		value := l.replied(f, l.Before)
		if slices.ContainsFunc(texts, func(t form.Field) bool { return t.ID == f.ID }) {
			value = cmp.Or(value, l.readFor(f, len(fields) == 1 && l.asksToType()))
		}
		if value != "" && !paired(pairs, f) {
			pairs = append(pairs, pairing{f, value, likely, -1})
		}
	}
	pairs = l.withNotes(fields, pairs)
	place := func(p pairing) int { return slices.Index(l.page.Controls, p.Control) }
	slices.SortFunc(pairs, func(a, b pairing) int { return place(a) - place(b) })
	return pairs
}

// ordinalOf returns where the goal names a box by its place, as in "the 2nd checkbox", or -1.
func (l look) ordinalOf(f form.Field, fields []form.Field) int {
	place := strconv.Itoa(1 + slices.IndexFunc(where(fields, form.Field.Ticks), func(o form.Field) bool { return o.ID == f.ID }))
	for _, v := range l.Goal.Values {
		if v.Kind == goal.Ordinal && v.Plain == place && namesBox().MatchString(l.Goal.Text[v.End:]) {
			return v.Start
		}
	}
	return -1
}

var namesBox = lazy.Regexp(`(?i)^ (check|tick)? ?box`)

func paired(pairs []pairing, f form.Field) bool {
	return slices.ContainsFunc(pairs, func(p pairing) bool { return p.ID == f.ID })
}

// open reports whether a field has yet to get its value.
func (l look) open(p pairing) bool {
	holds := p.Holds()
	if p.Ticks() {
		return (holds == "true") != (p.value == "true")
	}
	return page.Fold(holds) != page.Fold(p.value) && !l.filled[p.ID] && (holds == "" || p.Choices() != nil || p.score > likely && (TakesOf(p.Control) != anything || p.score > 3) || TakesOf(p.Control) == Takes(goal.Number))
}
