package replay

import (
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

var (
	thanks  = lazy.Regexp(`(?i)^\W*(thanks?|success|all (done|set)|you['’]re (all set|booked|in))\b|\b(successfully|confirmed|booked|sent|saved|received|submitted|placed)\W*$`)
	refuses = lazy.Regexp(`(?i)^\W*(error|oops)\b|\b(sorry|unfortunately|unable to|failed|(was|been) (declined|denied|rejected)|fully booked|sold out|out of stock|no longer available|not available|` +
		`went wrong|an error|try again|(could|can|was|were) ?(not|n['’]t) (be )?(sen[dt]|sav|process|complet|book|plac|submit|accept|verif|f[io]u?nd)\w*|already (taken|exists|registered|in use))\b`)
	corrects = lazy.Regexp(`(?i)\b(invalid|incorrect|wrong|(is|are) (required|missing)|must|not (a )?valid|too (long|short|many|late)|at (least|most)|do(es)? ?(not|n['’]t) match|can ?not be)\b|` +
		`^\W*(required|(please )?(choose|enter|select|pick|fill|provide|accept|correct))\b`)
)

// Refusal returns the line in which a page answered some moves with bad news, or "". Again is set if it offers their form again.
func Refusal(before, after *page.Page, moves []api.Move) (line string, again bool) {
	const first, longest = 3, 200
	if before == nil || after == nil || len(moves) == 0 {
		return "", false
	}
	again = sameForm(before, after, moves[len(moves)-1])
	for i, text := range after.NewTexts(before) {
		own := text
		for _, m := range moves { // "Sorry, I will be late" may be what was sent
			if len(m.Value) > 3 && Fills(m) {
				own = strings.ReplaceAll(own, m.Value, "")
			}
		}
		switch {
		case len(own) > longest || i >= first && !again:
		case refuses().MatchString(own) && !strings.HasPrefix(strings.ToLower(own), "thank"), again && corrects().MatchString(own):
			return text, again
		case thanks().MatchString(own):
			return "", again
		}
	}
	return "", again
}

// sameForm reports whether what was pressed is still there, with fields, and with all that it had.
func sameForm(before, after *page.Page, press api.Move) bool {
	if press.Target == nil {
		return false
	}
	fieldsOn := func(p *page.Page) (names []string) {
		if c, err := Find(p, press, nil, false); err == nil {
			for _, f := range p.Companions(c) {
				names = append(names, f.Name)
			}
		}
		return names
	}
	was, is := fieldsOn(before), fieldsOn(after)
	return len(was) > 0 && !slices.ContainsFunc(was, func(name string) bool { return !slices.Contains(is, name) })
}

// Asks reports whether a step's text tells of the dialog that a move answers. Its figures may differ.
func Asks(text string, m api.Move) bool {
	if m.Target == nil {
		return true
	}
	_, says, _ := strings.Cut(text, "dialog that says ")
	says = strings.NewReplacer(`\n`, " ", `\r`, " ", `\t`, " ").Replace(says[:strings.LastIndex(says, `"`)+1])
	plain := func(s string) string { return page.Fold(figure().ReplaceAllString(s, "")) }
	have, want := plain(says), plain(m.Target.Name)
	return have == want || want == "" || strings.HasSuffix(m.Target.Name, "…") && strings.HasPrefix(have, want)
}

// Still reports whether a page is as it was, but for its fields.
func Still(before, after *page.Page) bool {
	if before == nil || after == nil || before.Top.Doc != after.Top.Doc || before.URL != after.URL {
		return false
	}
	return slices.EqualFunc(before.Pieces(), after.Pieces(), func(a, b page.Piece) bool {
		if a.Control == nil || b.Control == nil {
			return a.Text == b.Text
		}
		return a.Control.ID == b.Control.ID
	})
}

// Thanks reports whether a page has answered with good news.
func Thanks(before, after *page.Page) bool {
	return before != nil && after != nil && slices.ContainsFunc(after.NewTexts(before), thanks().MatchString)
}

// Revealed reports whether the moves begin by filling in a field that a page lacked.
func Revealed(p *page.Page, moves []api.Move) bool {
	for _, m := range moves {
		if p == nil || !Fills(m) {
			break
		} else if len(candidates(p, m, false)) == 0 {
			return true
		}
	}
	return false
}

// FollowUp returns how many of the moves that follow a press give what the site then asked for, and press the same again. It may be 0.
func FollowUp(before *page.Page, press api.Move, next []api.Move) int {
	n := slices.IndexFunc(next, func(m api.Move) bool { return !Fills(m) })
	if n < 1 || !press.Sends || press.Target == nil || next[n].Op != press.Op || next[n].Target == nil || *next[n].Target != *press.Target || !Revealed(before, next) {
		return 0
	}
	return n + 1
}
