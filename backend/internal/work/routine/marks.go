package routine

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
)

// shortestMarked is how long a value must be for its standing in a row or an address to be more than chance.
const shortestMarked = 3

// aMark matches {{Label}}, which stands for a parameter's value in a stored move's name, row or address.
var aMark = lazy.Regexp(`\{\{([^{}]+)\}\}`)

func mark(p api.Parameter) string { return "{{" + p.Label + "}}" }

// respelt returns a text whose marks spell their labels as the parameters do. One that names none may be the page's own text.
func respelt(text string, r api.Routine) string {
	return aMark().ReplaceAllStringFunc(text, func(found string) string {
		if p, ok := Find(r, found[2:len(found)-2]); ok {
			return mark(p)
		}
		return found
	})
}

// tie puts a parameter in place of its value: in the first of the moves, which gave it, and wherever the value stands in the rest.
func tie(moves []api.Move, p api.Parameter) {
	if moves[0].Op == api.OpFill {
		moves[0] = api.Move{Op: api.OpFill, Site: moves[0].Site, Target: moves[0].Target, Parameter: p.Label, Sends: moves[0].Sends}
	}
	markIn(moves[1:], p)
}

// markIn puts a parameter's mark wherever its value stands in the moves that follow its field.
func markIn(moves []api.Move, p api.Parameter) {
	if p.Kind == kindTick || p.Value == "" {
		return
	}
	long := utf8.RuneCountInString(p.Value) >= shortestMarked
	for i := range moves {
		m := &moves[i]
		switch t := m.Target; {
		case i == 0 && m.Op == api.OpClick && hasRole(*m, "option") && strings.EqualFold(t.Name, p.Value):
			t.Name = mark(p)
		case !long:
		case opens(*m):
			m.Value = markedAddress(m.Value, p)
		case t != nil:
			t.Row, t.Form = marked(t.Row, p), marked(t.Form, p)
			// Whoever typed "Send" as a subject did not mean the button.
			isButton := strings.EqualFold(t.Name, p.Value) && (m.Sends || t.Role == "button") || words.Acts("button", p.Value)
			if m.Op != api.OpFill && m.Op != api.OpSignIn && !isButton {
				t.Name = marked(t.Name, p)
			}
		}
	}
}

// marked puts a parameter's mark wherever its value stands in a text, outside other marks.
func marked(text string, p api.Parameter) string {
	others := aMark().FindAllStringIndex(text, -1)
	for _, at := range slices.Backward(places(text, p.Value)) {
		if !slices.ContainsFunc(others, func(o []int) bool { return o[0] < at.end && at.start < o[1] }) {
			text = text[:at.start] + mark(p) + text[at.end:]
		}
	}
	return text
}

// markedAddress marks the parts of a path, and the values of a query, that are the parameter's value. The host is never one.
func markedAddress(address string, p api.Parameter) string {
	_, rest, _ := strings.Cut(address, "://")
	host := strings.IndexAny(rest, "/?#")
	if host < 0 {
		return address
	}
	rest = rest[host:]
	return address[:len(address)-len(rest)] + addressPart().ReplaceAllStringFunc(rest, func(part string) string {
		if plain, err := url.QueryUnescape(part[1:]); err == nil && strings.EqualFold(plain, p.Value) {
			return part[:1] + mark(p)
		}
		return part
	})
}

var addressPart = lazy.Regexp(`[/=][^/?#&=]+`)

type span struct{ start, end int }

// places returns where a value stands whole in a text, in any letter case: "10" does not in "100" or "10.50".
func places(text, value string) (found []span) {
	value = strings.TrimSpace(value)
	for at := 0; value != "" && at+len(value) <= len(text); at++ {
		if end := at + len(value); strings.EqualFold(text[at:end], value) && !joined(text[:at], value) && !joined(value, text[end:]) {
			found, at = append(found, span{at, end}), end-1
		}
	}
	return found
}

// joined reports whether a word goes on from one text into the next, directly or across a mark such as the dot of a number.
func joined(left, right string) bool {
	const marks = ".@:/-_"
	inWord := func(r rune) bool {
		return unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	last, n := utf8.DecodeLastRuneInString(left)
	first, m := utf8.DecodeRuneInString(right)
	if strings.ContainsRune(marks, last) {
		last, _ = utf8.DecodeLastRuneInString(left[:len(left)-n])
	} else if strings.ContainsRune(marks, first) {
		first, _ = utf8.DecodeRuneInString(right[m:])
	}
	return inWord(last) && inWord(first)
}

// resolved returns a stored move with the values, by label, in place. was holds the routine's own.
func resolved(m api.Move, values, was map[string]string) api.Move {
	put := func(text string, escape func(string) string) string {
		return aMark().ReplaceAllStringFunc(text, func(found string) string {
			if value, ok := values[found[2:len(found)-2]]; ok {
				return escape(value)
			}
			return found
		})
	}
	m = loosened(m, func(label string) bool { return values[label] != was[label] })
	switch {
	case m.Parameter != "":
		m.Value = values[m.Parameter]
	case opens(m):
		m.Value = put(m.Value, func(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") })
	case points(m):
		m.Value = put(m.Value, oneLine)
	}
	if t := m.Target; t != nil {
		t.Name, t.Row, t.Form = put(t.Name, oneLine), put(t.Row, oneLine), put(t.Form, oneLine)
	}
	return m
}

// points reports whether a move's Value, if it has one, is words that only its control holds.
func points(m api.Move) bool {
	return m.Target != nil && (m.Op == api.OpClick || m.Op == api.OpHover || m.Op == api.OpDownload)
}

// loosened returns a copy of a stored move that fits parameters which have changed. Where
// the old value was only a part of a row or an option, the rest says nothing of the new one's.
func loosened(m api.Move, changed func(label string) bool) api.Move {
	if m.Target == nil {
		return m
	}
	bare := func(text string) string {
		marks := aMark().FindAllString(text, -1)
		if !slices.ContainsFunc(marks, func(found string) bool { return changed(found[2 : len(found)-2]) }) || marks[0] == text {
			return text
		}
		if text = strings.Join(slices.Compact(marks), " "); points(m) {
			m.Value = text
		}
		return text
	}
	t := *m.Target
	if m.Target = &t; m.Op == api.OpRead { // a line is known by the very words around the value
		return m
	}
	pieces := strings.Split(t.Row, " | ")
	for i := range pieces {
		pieces[i] = bare(pieces[i])
	}
	if name := bare(t.Name); t.Role == "option" {
		t.Name = name
	}
	t.Row = strings.Join(pieces, " | ")
	return m
}

// uses reports whether a stored move takes a parameter's value.
func uses(m api.Move, p api.Parameter) bool {
	if m.Parameter == p.Label || opens(m) && strings.Contains(m.Value, mark(p)) {
		return true
	}
	return m.Target != nil && strings.Contains(m.Target.Name+m.Target.Row+m.Target.Form, mark(p))
}
