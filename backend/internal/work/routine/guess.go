package routine

import (
	"cmp"
	"slices"
	"time"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/goal"
)

// noDay stands for today where no day is read.
var noDay time.Time

var leadsToPlace = []string{"at", "in", "on", "near", "from", "to", "via", "with", "of"}

// guess is a value in a goal that may be a parameter's.
type guess struct {
	span
	label, value string
	score        float64
}

// guesses reads the values that a goal gives a routine's parameters. It leaves out any that could as well be another's.
func guesses(g, old goal.Goal, r api.Routine, said []mention) (taken []guess, doubted bool) {
	const (
		// A parameter that the routine's own goal gave is likelier to be given again.
		wasSaid = 0.3
		tie     = 0.05
	)
	var all []guess
	for i, p := range r.Parameters {
		if p.Kind == kindTick || repeated(r.Parameters[:i], p) != "" {
			continue
		}
		cues, base := goal.Terms(p.Label), 0.0
		var around []string
		if at := slices.IndexFunc(said, func(m mention) bool { return m.Label == p.Label }); at >= 0 {
			around, base = neighbours(old, said[at].span), wasSaid
		}
		for _, c := range candidates(g, p) {
			at := goal.Value{Kind: goal.Text, Start: c.start, End: c.end}
			if decimal().MatchString(c.value) {
				at.Kind = goal.Number
			}
			cue := max(g.Cue(at, cues), 0.8*g.Cue(at, around))
			// Any name has the shape of any other: "at Mario's" is no guest's.
			if shape := shapeOf(p); cue == 0 && c.score == 0 && (shape == goal.Text || shape == goal.Name) && slices.Contains(leadsToPlace, lead(g, c.start)) {
				continue
			}
			c.score += base + cue
			all = append(all, c)
		}
	}
	// Of two that overlap, the longer is meant: "Team Plus", and not "Team".
	all = slices.DeleteFunc(slices.Clone(all), func(c guess) bool {
		return slices.ContainsFunc(all, func(o guess) bool { return o.overlaps(c.span) && o.end-o.start > c.end-c.start })
	})
	slices.SortStableFunc(all, func(a, b guess) int { return cmp.Compare(b.score, a.score) })
	for len(all) > 0 {
		best := all[0]
		rival := func(o guess) bool { return o.label == best.label || o.overlaps(best.span) }
		if slices.ContainsFunc(all[1:], func(o guess) bool {
			return rival(o) && best.score-o.score < tie && (o.label != best.label || o.value != best.value)
		}) {
			doubted = true
		} else {
			taken = append(taken, best)
		}
		all = slices.DeleteFunc(all, rival)
	}
	return taken, doubted
}

// neighbours returns the terms of the word before a place, and of a strong one after it.
func neighbours(g goal.Goal, at span) (terms []string) {
	terms = g.Before(goal.Value{Start: at.start, End: at.end}, 1)
	if next := slices.IndexFunc(g.Words, func(w goal.Word) bool { return w.Start >= at.end }); next >= 0 && !g.Words[next].Weak {
		terms = append(terms, g.Words[next].Term)
	}
	return terms
}

// signedOff matches the end of a goal that says who a message is from, and is no part of that.
var signedOff = lazy.Regexp(`(?i), (from|as|reply to|my e-?mail is) \S+@\S+$`)

// candidates returns all in a goal that has the shape of a parameter's value.
func candidates(g goal.Goal, p api.Parameter) (found []guess) {
	add := func(at span, value string, score float64) {
		if !slices.ContainsFunc(found, func(c guess) bool { return c.span == at }) {
			found = append(found, guess{at, p.Label, value, score})
		}
	}
	const known = 0.1
	for _, option := range append([]string{p.Value}, p.Options...) {
		for _, at := range places(g.Text, option) {
			if !goal.Weak(option) && !insideValue(g, at) {
				add(at, option, known)
			}
		}
	}
	shape := shapeOf(p)
	for _, v := range g.Values {
		if sender := signedOff().FindStringIndex(v.Text); v.Kind == goal.Message && sender != nil {
			v.Text, v.End = v.Text[:sender[0]], v.Start+sender[0]
		}
		text := v.Text
		if slices.Contains([]goal.Kind{goal.Date, goal.Time, goal.Number, goal.Money}, v.Kind) {
			text = v.Plain
		}
		free := shape == goal.Text || shape == goal.Name
		fits := v.Kind == shape || shape == goal.Number && v.Kind == goal.Money || free && (v.Kind == goal.Text || v.Kind == goal.Name) ||
			shape == goal.Text && v.Kind == goal.Message
		if len(p.Options) > 0 {
			fits = v.Kind == goal.Number || v.Kind == goal.Time || v.Kind == goal.Date
		}
		if value, err := fit(p, text, g.Today); fits && err == nil && value != "" {
			add(span{v.Start, v.End}, value, 0)
		}
	}
	if v, ok := g.After(goal.Terms(p.Label)); ok && shape == goal.Text && len(p.Options) == 0 {
		add(span{v.Start, v.End}, v.Text, 0)
	}
	return found
}

// insideValue reports whether a place is only a part of a date, an address or the like.
func insideValue(g goal.Goal, at span) bool {
	return slices.ContainsFunc(g.Values, func(v goal.Value) bool {
		return v.Start <= at.start && at.end <= v.End && v.End-v.Start > at.end-at.start
	})
}

// shapeOf says what a parameter's values look like, judging by its own.
func shapeOf(p api.Parameter) goal.Kind {
	if kind, ok := map[string]goal.Kind{kindDate: goal.Date, kindNumber: goal.Number, kindFile: goal.File}[p.Kind]; ok {
		return kind
	}
	// A sentence's first word is never taken for a name.
	if found := goal.ValuesIn("as "+p.Value, noDay, false); len(found) == 1 && found[0].Text == p.Value {
		return found[0].Kind
	}
	return goal.Text
}

// ticks reads the boxes that a goal names, as in "with no newsletter".
func ticks(g goal.Goal, r api.Routine, free []goal.Word) (taken []guess) {
	for _, p := range r.Parameters {
		terms := goal.Terms(p.Label)
		at := slices.IndexFunc(free, func(w goal.Word) bool { return slices.Contains(terms, w.Term) })
		if p.Kind != kindTick || at < 0 {
			continue
		}
		w := free[at]
		c := guess{span: span{w.Start, w.End}, label: p.Label, value: "true"}
		if i := slices.Index(g.Words, w); g.Negated(i) {
			for c.value = "false"; i > 0 && g.Words[i].Term != "not"; i-- {
				c.start = g.Words[i-1].Start
			}
		}
		// "No onions" is ticked by a goal that says so, and not by one that asks for onions.
		if !slices.Contains(terms, "not") {
			taken = append(taken, c)
		}
	}
	return taken
}

// inPlaceOf reads words that stand where the routine's own goal had a value in plain words: "toaster" for "kettle".
func inPlaceOf(g, old goal.Goal, m mention, novel []goal.Word) (guess, bool) {
	want := lead(old, m.start)
	if want == "" || len(m.Options) > 0 || shapeOf(m.Parameter) != goal.Text {
		return guess{}, false
	}
	for i, w := range novel {
		if _, isValue := g.ValueAt(w); isValue || lead(g, w.Start) != want {
			continue
		}
		at := span{w.Start, w.End}
		for _, next := range novel[i+1:] {
			if g.Text[at.end:next.Start] == " " || g.Text[at.end:next.Start] == "-" {
				at.end = next.End
			}
		}
		return guess{span: at, label: m.Label, value: g.Text[at.start:at.end]}, true
	}
	return guess{}, false
}

// lead returns the term of the word that leads up to a place, articles aside.
func lead(g goal.Goal, at int) string {
	for _, term := range g.Before(goal.Value{Start: at}, 2) {
		if !slices.Contains([]string{"a", "an", "the", "some"}, term) {
			return cmp.Or(deeds()[term], term)
		}
	}
	return ""
}
