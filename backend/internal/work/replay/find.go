// Package replay works out how Moves are made on a page: which control each
// means, which call makes the next of them, and how a send turned out. It is
// pure, and never guesses at a send.
//
// The agent and the recorder both write Moves, so one replayer serves routines,
// recordings, rows and resumed runs.
package replay

import (
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
)

// clickable are the roles that a redesign may swap for one another.
var clickable = []string{"button", "link", "menuitem", "menuitemradio", "menuitemcheckbox", "tab", "option", "treeitem"}

// Find returns the one control that a move means. Its peers are the other moves on its form. With
// nearly, a control that only opens something may have a longer or shorter name than it had.
func Find(p *page.Page, m api.Move, peers []api.Move, nearly bool) (*page.Control, error) {
	t := *m.Target
	same := func(c *page.Control) bool { return page.Fold(c.Name) == page.Fold(t.Name) }
	found := candidates(p, m, nearly)
	if !Fills(m) {
		found = page.Prefer(found, same)
	}
	if m.Sends { // a menu's "Sign up" is not the form's
		found = slices.DeleteFunc(found, func(c *page.Control) bool {
			return c.Role != t.Role && c.Leads() && (p.Aside(c) || len(peers) > 0)
		})
	}
	if len(found) == 0 {
		return nil, api.Errorf(api.NotFound, "The page has no %s.", quoted(t.Name))
	}
	found = page.Prefer(found, func(c *page.Control) bool { return c.InModal })
	own, accompanied := found, false
	if len(found) > 1 || t.Row != "" {
		own, accompanied = bestAccompanied(p, found, peers)
	}
	// A form is known by its fields, whatever its heading says now.
	if byFields := page.Fold(t.Row) == page.Fold(t.Form) && accompanied && len(own) == 1; t.Row != "" && !byFields {
		there := inRow(p, found, m)
		if len(there) == 0 {
			return nil, api.Errorf(api.NotFound, "The page has no %s in a row that says %s.", quoted(t.Name), quoted(t.Row))
		}
		own = page.Prefer(there, func(c *page.Control) bool { return slices.Contains(own, c) })
	}
	found = page.Prefer(page.Prefer(own, same), func(c *page.Control) bool { return c.Role == t.Role })
	found = page.Prefer(found, func(c *page.Control) bool { return t.Form != "" && page.Fold(p.FormOf(c)) == page.Fold(t.Form) })
	found = page.Prefer(found, func(c *page.Control) bool { return c.Name == t.Name }) // "+1" and "-1" fold alike
	if slices.ContainsFunc(found[1:], func(c *page.Control) bool { return !c.Leads() || c.Href != found[0].Href }) {
		return nil, api.Errorf(api.Ambiguous, "%d controls on the page fit %s, and nothing tells which is meant.", len(found), quoted(t.Name))
	}
	return found[0], nil
}

// candidates returns the controls that a move's name fits: by what it means, or failing that, more loosely.
func candidates(p *page.Page, m api.Move, nearly bool) []*page.Control {
	t, want := m.Target, gist(m.Target.Name, Fills(m))
	found := named(p, m, func(name string) bool { return name == t.Name || want != "" && gist(name, Fills(m)) == want })
	if key := keyOf(m); len(found) == 0 && page.HasWords(page.Fold(t.Name), key) {
		found = named(p, m, func(name string) bool { return page.HasWords(page.Fold(name), key) })
		found = slices.DeleteFunc(found, func(c *page.Control) bool { return c.Role != t.Role || verbOf(c.Name) != verbOf(t.Name) })
	}
	if len(found) == 0 && nearly && !Fills(m) && !m.Sends {
		found = named(p, m, func(name string) bool { return overlaps(name, t.Name) })
		found = slices.DeleteFunc(found, func(c *page.Control) bool { return c.Is("submit") || words.Acts("button", c.Name) })
	}
	return found
}

// bestAccompanied returns the controls whose form has fields for most of the peers, and whether that is any.
func bestAccompanied(p *page.Page, all []*page.Control, peers []api.Move) (best []*page.Control, _ bool) {
	var fields [][]*page.Control
	for _, peer := range peers {
		if Fills(peer) && peer.Target.Row == "" { // one that has twins tells nothing
			fields = append(fields, candidates(p, peer, false))
		}
	}
	if len(fields) == 0 {
		return all, false
	}
	most := 0
	for _, c := range all {
		companions, n := p.Companions(c), 0
		for _, fitting := range fields {
			if slices.ContainsFunc(fitting, func(f *page.Control) bool { return slices.Contains(companions, f) }) {
				n++
			}
		}
		if n > most {
			best, most = nil, n
		}
		if n == most {
			best = append(best, c)
		}
	}
	return best, most > 0
}

// Fills reports whether a move puts a value into a field of the page.
func Fills(m api.Move) bool { return (m.Op == api.OpFill || m.Op == api.OpSignIn) && !Answers(m) }

// Answers reports whether a move answers an alert, a confirm or a prompt.
func Answers(m api.Move) bool {
	return m.Op == api.OpDialog || m.Op == api.OpFill && m.Target != nil && m.Target.Role == "dialog"
}

// keyOf returns the folded words that are enough to know a move's target by, or "".
func keyOf(m api.Move) string {
	if m.Op == api.OpClick || m.Op == api.OpDownload || m.Op == api.OpHover {
		return page.Fold(m.Value)
	}
	return ""
}

// verbOf returns the first word of a name that asks for something to be done: "Remove mug" is no "Add mug".
func verbOf(name string) string {
	if !words.Acts("button", name) {
		return ""
	}
	verb, _, _ := strings.Cut(page.Fold(name), " ")
	return verb
}

// named returns the controls on which the move can be made, and whose name passes the test.
func named(p *page.Page, m api.Move, test func(string) bool) []*page.Control {
	t := m.Target
	found := slices.DeleteFunc(slices.Clone(p.Controls), func(c *page.Control) bool {
		return !takes(c, m) || !test(c.Name) && (c.Text == "" || !test(c.Text))
	})
	if Fills(m) && t.Role != "radio" && t.Role != "checkbox" { // a select may have become radio buttons, as they may have become a select
		found = append(found, slices.DeleteFunc(p.Questions(""), func(c *page.Control) bool { return !test(c.Group) })...)
		slices.SortStableFunc(found, func(a, b *page.Control) int { return slices.Index(p.Controls, a) - slices.Index(p.Controls, b) })
	}
	return slices.DeleteFunc(found, func(c *page.Control) bool { return m.Site != "" && c.Frame.Site != m.Site })
}

// takes reports whether a control is of a kind that the move can be made on.
func takes(c *page.Control, m api.Move) bool {
	was := &page.Control{Role: m.Target.Role}
	switch {
	case c.Plain:
		return PlainText(m) != ""
	case m.Op == api.OpFill && c.Is("secret"): // a kept value is no secret, and belongs in no such field
		return false
	case c.Role == was.Role:
		return true
	case Fills(m) || was.IsField():
		return (c.IsField() || c.Is("popup")) && c.Toggles() == was.Toggles()
	}
	return slices.Contains(clickable, c.Role)
}

// PlainText returns the text to click, for a move whose target may be no control at all, and else "".
func PlainText(m api.Move) string {
	if t := m.Target; t != nil && !Fills(m) && m.Op != api.OpRead && slices.Contains([]string{"text", "generic", ""}, t.Role) {
		return t.Name
	}
	return ""
}

var (
	// asides are what comes and goes in a name while it means the same.
	asides = lazy.Regexp(`(?i)\(\s*(required|optional|\d+)\s*\)|\s(required|optional)\s*$`)
	// padding is what one form says in a label and another leaves out.
	padding  = lazy.Regexp(`^((please )?(enter|choose|select|type) )?(your |the |an? )?(full )?`)
	spelling = strings.NewReplacer("emailaddress", "email", "telephonenumber", "phone", "phonenumber", "phone", "telephone", "phone")
)

// gist reduces a name to what it means.
func gist(name string, ofField bool) string {
	name = page.Fold(page.WithoutMoney(asides().ReplaceAllString(name, "")))
	if ofField {
		name = padding().ReplaceAllString(name, "")
	}
	return spelling.Replace(strings.ReplaceAll(name, " ", ""))
}

// overlaps reports whether one name is the other with a word or two more. A number is never such a word.
func overlaps(a, b string) bool {
	a, b = page.Fold(a), page.Fold(b)
	if len(a) < len(b) {
		a, b = b, a
	}
	more := strings.Replace(a, b, "", 1)
	return page.HasWords(a, b) && len(strings.Fields(more)) <= 2 && !strings.ContainsAny(more, "0123456789")
}

// inRow returns the controls whose row has each piece of the move's. A piece that is only
// part of a row's will do where nothing is sent, or where the move says that it does.
func inRow(p *page.Page, all []*page.Control, m api.Move) []*page.Control {
	var whole, partly []*page.Control
	wanted := page.Split(m.Target.Row)
	for i, c := range all {
		pieces, _ := p.RowOf(all, i)
		for k := range pieces {
			pieces[k] = page.Fold(pieces[k])
		}
		row := strings.Join(pieces, " ")
		if !slices.ContainsFunc(wanted, func(want string) bool { return !hasPiece(pieces, want) }) {
			whole = append(whole, c)
		} else if !slices.ContainsFunc(wanted, func(want string) bool { return !page.HasWords(row, page.Fold(want)) }) {
			partly = append(partly, c)
		}
	}
	if len(whole) > 0 || keyOf(m) == "" && (m.Sends || Fills(m) || words.Acts("button", m.Target.Name)) {
		return whole
	}
	return partly
}

// hasPiece reports whether want is one of the folded pieces, or several that follow one another.
func hasPiece(pieces []string, want string) bool {
	want, clipped := strings.CutSuffix(want, "…")
	want = page.Fold(want)
	for i := range pieces {
		run := ""
		for _, piece := range pieces[i:] {
			if run = strings.TrimSpace(run + " " + piece); run == want || clipped && strings.HasPrefix(run, want) {
				return true
			} else if len(run) >= len(want) {
				break
			}
		}
	}
	return false
}

func quoted(text string) string { return "“" + page.Clip(text, 80) + "”" }
