package gate

import (
	"slices"
	"strings"
	"unicode"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
	"errand/internal/effects"
)

// Deed is an Action that commits, and the address of the page that it was made on.
type Deed struct {
	Action  api.Action `json:"action"`
	Address string     `json:"address,omitempty"`
}

// Repeats reports whether a Deed may be an earlier one over again. Digests
// cannot tell: a page that is loaded anew has new tokens, and the same form may
// be sent by another control. With loosely, only what the user gave tells two
// apart, since a planner may word the same message in another way.
func Repeats(now, earlier Deed, loosely bool) bool {
	is, was := now.Action, earlier.Action
	switch {
	case effects.Outside(is) || effects.Outside(was):
		return sameCall(is, was, loosely)
	case is.Effect == api.Navigate || was.Effect == api.Navigate:
		return sameLink(is, was)
	case !sameAim(is, was):
		return false
	}
	shared := func(counts func(api.Value) bool) (found, differs bool) { return compare(is.Values, was.Values, counts) }
	typed := func(v api.Value) bool { return v.Origin != api.FromPage && !v.Hidden }
	given := func(v api.Value) bool { return typed(v) && (v.Given() || v.Field == api.OptionField) }
	shown := func(v api.Value) bool {
		return !v.Hidden && v.Field != api.OrderField && (typed(v) || is.Method+was.Method == "")
	}
	if _, differs := shared(map[bool]func(api.Value) bool{true: given, false: shown}[loosely]); differs {
		return false
	}
	// The rest is the page's own: an id, but also a nonce or the time. It counts only beside another row or page.
	found, differs := shared(func(api.Value) bool { return true })
	differs = differs || is.Destination != was.Destination
	if otherRow(is.Control, was.Control) {
		requests := is.Method != "" && was.Method != "" // those show all that they carry
		return !differs && (found || requests || (loosely && rowMayHaveAged(is.Control.Row, was.Control.Row)))
	}
	hasTyped, _ := shared(typed)
	if (loosely && hasTyped) || now.Address == "" || earlier.Address == "" || site.Same(now.Address, earlier.Address) {
		return true
	}
	return !differs && (found || is.Destination != "")
}

// sameCall is Repeats for what needs no browser. Only an outside tool's arguments may be worded in another way.
func sameCall(is, was api.Action, loosely bool) bool {
	if is.Effect != was.Effect || is.Tool != was.Tool {
		return false
	} else if loosely && is.Effect == api.CallTool {
		_, differs := compare(is.Values, was.Values, api.Value.Given)
		return !differs
	}
	return slices.EqualFunc(is.Values, was.Values, func(a, b api.Value) bool { return a.Label == b.Label && a.Text == b.Text })
}

// sameLink reports whether two Actions open the same address, but for its tokens.
func sameLink(a, b api.Action) bool {
	query := func(address string) []traffic.Field {
		return slices.DeleteFunc(queryOf(address), func(f traffic.Field) bool { return tool.IsToken(f.Name, f.Value) })
	}
	return a.Effect == b.Effect && endpoint(a.Destination) == endpoint(b.Destination) && slices.Equal(query(a.Destination), query(b.Destination))
}

// sameAim reports whether two Actions use the same control, or send to the same place.
func sameAim(a, b api.Action) bool {
	switch {
	case a.Site != b.Site:
		return false
	case a.Control != nil && b.Control != nil && page.Fold(a.Control.Name) == page.Fold(b.Control.Name):
		return a.Method == "" || b.Method == "" || endpoint(a.Destination) == endpoint(b.Destination)
	case endpoint(a.Destination) != endpoint(b.Destination):
		return false
	case a.Control == nil || b.Control == nil:
		return a.Destination != "" || a.Control == b.Control
	}
	// Enter in a field sends what the button beside it would. Two buttons do different things, unless they carry the same.
	alike, _ := compare(a.Values, b.Values, func(v api.Value) bool { return !v.Hidden })
	return alike && (a.Control.Role != b.Control.Role || a.Destination != "")
}

func otherRow(a, b *api.Control) bool {
	if a == nil || b == nil || a.Row == "" || b.Row == "" {
		return false
	}
	return page.Fold(a.Row) != page.Fold(b.Row)
}

// rowMayHaveAged reports whether two rows share half of their words. A count or a time in a row moves on, often by the very send.
func rowMayHaveAged(now, earlier string) bool {
	wordsOf := func(row string) []string {
		return strings.FieldsFunc(page.Fold(row), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	is, was := wordsOf(now), wordsOf(earlier)
	fewer := min(len(is), len(was))
	shared := slices.DeleteFunc(is, func(word string) bool { return !slices.Contains(was, word) })
	return 2*len(shared) >= fewer
}

// compare reports whether any Value that counts has its label in both lists, and whether one of those differs.
func compare(now, earlier []api.Value, counts func(api.Value) bool) (found, differs bool) {
	// A request's field is labelled as on the page, with its own name after that in brackets.
	label := func(v api.Value) string {
		name, _, _ := strings.Cut(v.Label, " (")
		return page.Fold(name)
	}
	for _, v := range now {
		named := func(o api.Value) bool { return label(o) == label(v) && o.Secret == "" }
		if v.Secret == "" && counts(v) && slices.ContainsFunc(earlier, named) {
			found = true
			differs = differs || !slices.ContainsFunc(earlier, func(o api.Value) bool { return named(o) && (Same(o.Text, v.Text) || Same(v.Text, o.Text)) })
		}
	}
	return found, differs
}
