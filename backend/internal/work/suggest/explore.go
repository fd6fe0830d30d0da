package suggest

import (
	"slices"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// search suggests looking for the subject with the site's own search box.
func (l look) search() *Suggestion {
	if !l.subject.found || l.subject.shown {
		return nil
	}
	return l.searchFor(l.subject.Text)
}

func (l look) searchFor(text string) *Suggestion {
	at := slices.IndexFunc(l.controls, isSearch)
	if at < 0 || l.searched[l.page.Top.Site+page.Fold(text)] {
		return nil
	}
	box := form.Field{Key: l.controls[at].Name, Control: l.controls[at]}
	button, _ := best(l.controls, func(c *page.Control) float64 {
		return oneIf(c.Role == "button" && c.Form == box.Form && (c.Form != 0 && c.Is("submit") || words.Searches(c.Name) && !goal.Mentions(c.Name, "cancel", "close", "clear")))
	})
	return fillWith([]pairing{{Field: box, value: text}}, nil, button)
}

var (
	leadsOn = lazy.Regexp(`(?i)^\W*(next( page| results)?|older|(load|show|see) more( \w+)?|more results)\W*$|^[›»>→]$`)
	buys    = lazy.Regexp(`(?i)\b(buy|purchase|check ?out|reorder)\b|(^|[.,] |please |and |to )order\b`)
)

func isPager(c *page.Control) bool { return leadsOn().MatchString(c.Name) }

func (l look) buying() bool { return buys().MatchString(l.Goal.Own()) && !l.Goal.HoldsBack() }

// onward suggests the next stage of something that the run has begun.
func (l look) onward() *Suggestion {
	if l.acted.Tool == "" || l.Goal.HoldsBack() || l.acted.Troubled || l.last.Err() || l.sends == 0 && !l.unsent && !l.page.HasModal() {
		return nil
	}
	// More is to go into the cart first.
	if l.subject.found && !l.subject.shown && l.searchFor(l.subject.Text) != nil && !l.page.HasModal() {
		return nil
	}
	top, _ := best(l.controls, func(c *page.Control) float64 {
		switch {
		case !l.clickable(c) || c.Row != "" && !c.InModal || l.waitsForValues(c) || l.says(c.Name, "shop") || l.page.Aside(c) && !l.buying():
			return 0
		case l.says(c.Name, "checkout"):
			return 3 * oneIf(l.buying())
		case goesOn().MatchString(c.Name) && (c.Is("submit") || c.InModal || !leadsOn().MatchString(c.Name)):
			touched := slices.ContainsFunc(l.page.Companions(c), func(f *page.Control) bool { return l.filled[f.ID] })
			if l.says(c.Name, "appli") && !touched || isFinal(c) && len(l.unaccounted(nil)) > 0 {
				return 0
			}
			return 2 + l.named(c)
		case c.InModal && l.named(c) > 0:
			return 2
		}
		return oneIf(l.buying() && !acts(c) && l.says(c.Name, "cart") && !l.says(l.headings, "cart", "checkout") && l.confirmation() == "" || l.buying() && !acts(c) && l.says(c.Name, "cart") && l.button != nil && l.says(l.button.Name, "cart"))
	})
	return clickOn(top)
}

// explore suggests opening what may hide the subject: a closed section, another tab, the list's next page.
func (l look) explore() *Suggestion {
	if !l.Goal.Asks() && (!l.subject.found || l.subject.shown) && len(where(l.unaccounted(nil), func(v goal.Value) bool { return v.Quoted })) == 0 || l.unsent || l.subject.here && l.Goal.Asks() {
		return nil
	}
	const mostPages = 12
	top, _ := best(l.controls, func(c *page.Control) float64 {
		switch {
		case leadsOn().MatchString(c.Name):
			return 2 * oneIf(l.pressed[meaning(l.page, c)] < mostPages && !c.Is("submit") && !l.subject.here)
		case !l.clickable(c) || acts(c):
			return 0
		}
		inRow := l.subject.found && l.subject.shown && l.stands(l.subject.Value, l.row(c))
		return oneIf(c.Is("collapsed") || c.Role == "tab" || inRow && goal.Mentions(c.Name, "more")) * (1 - 0.5*oneIf(l.page.Aside(c)) + 2*oneIf(inRow))
	})
	return clickOn(top)
}

func (l look) otherSite() *Suggestion { return l.openSite(l.sites) }

// openSite suggests the first address in the goal whose site has not been read.
func (s *Suggester) openSite(read []string) *Suggestion {
	for _, address := range site.Addresses(s.Goal.Text) {
		if !slices.Contains(read, site.Of(address)) {
			return suggestion("open_url "+page.Quote(address), "open_url", args{"url": address})
		}
	}
	return nil
}
