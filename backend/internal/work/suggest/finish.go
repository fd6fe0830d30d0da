package suggest

import (
	"cmp"
	"slices"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
	"errand/backend/internal/work/form"
)

var confirms = lazy.Regexp(`(?i)\b(thanks?|welcome|success\w*|confirmed|received|sent|saved|booked|reserved|placed|submitted|created|added|updated|changed|archived|deleted|removed|cancell?ed|forwarded|requested|held|complete)\b`)

// confirmation returns the new line in which the page says that the last action worked, or "".
func (l look) confirmation() string {
	if l.acted.After == nil || l.acted.Before == nil || !l.acted.Sent {
		return ""
	}
	news := l.acted.After.NewTexts(l.acted.Before)
	if l.Refusal() != "" {
		return ""
	}
	if at := slices.IndexFunc(news, func(text string) bool { return len(text) < 200 && confirms().MatchString(text) && !l.inFlagged(text) }); at >= 0 {
		return news[at]
	}
	return ""
}

var refuses = lazy.Regexp(`(?i)\b(sorry|unfortunately|unable|failed|declined|denied|rejected|fully booked|sold out|no longer available|(could|can|was|were|has|have) ?(not|n['’]t))\b`)

// Refusal returns the line in which the page answered the latest send with bad news, or "".
func (s *Suggester) Refusal() string {
	const first = 3
	if s.acted.After == nil || s.acted.Before == nil || !s.acted.Sent {
		return ""
	}
	news := s.acted.After.NewTexts(s.acted.Before)
	line, _ := best(news[:min(first, len(news))], func(text string) float64 {
		return oneIf(len(text) < 200 && refuses().MatchString(text) && !s.echoes(text))
	})
	return line
}

// wentThrough reports whether the latest action may have been the goal's last: it met no error, and it sent something, or was just what the goal said to do.
func (l look) wentThrough() bool {
	switch c := l.button; {
	case !l.acted.OK || l.acted.Troubled || l.last.Err() || l.Refusal() != "":
		return false
	case l.acted.Sent:
		return true
	case l.Goal.Sends():
		return l.didDeed()
	case c == nil:
		return l.onlyFills() || l.Goal.HoldsBack()
	case words.Searches(c.Name):
		return onlySearches().MatchString(l.Goal.Text) && !l.Goal.Acts() && l.superlative() == ""
	default:
		return saysToPress().MatchString(l.Goal.Own()) && (l.named(c) == 1 || l.acted.Before.Caption(c) != "" || l.quotes(c)) || l.didDeed()
	}
}

var (
	onlySearches = lazy.Regexp(`(?i)^\W*(please )?(search|look (up|for)|find|show)\b`)
	saysToPress  = lazy.Regexp(`(?i)\b(click|press|hit|tap|open|go to|select|choose)`)
)

func (l look) didDeed() bool {
	c := l.button
	return c != nil && acts(c) && !c.Leads() && !c.Is("submit") && !words.Searches(c.Name) && l.named(c) >= 0.5 && !l.opensForm() && !l.page.HasModal()
}

// DidDeed reports whether the latest action pressed a button that is worded as the goal is, and that led to nothing more.
// A page that keeps its state to itself sends nothing for that.
func (s *Suggester) DidDeed(p *page.Page) bool { return p != nil && s.lookAt(p).didDeed() }

// Unsent reports whether the run has typed into a form, and not pressed its button.
func (s *Suggester) Unsent(p *page.Page) bool {
	if p == nil || !s.unsent || s.button != nil || s.acted.Sent || s.Goal.HoldsBack() {
		return false
	}
	l := s.lookAt(p)
	return slices.ContainsFunc(l.forms(), func(fields []form.Field) bool {
		return slices.ContainsFunc(fields, func(f form.Field) bool { return s.filled[f.ID] }) && l.buttonOf(fields, nil) != nil
	})
}

// opensForm reports whether the latest action brought up a field to type in.
func (l look) opensForm() bool {
	return slices.ContainsFunc(l.controls, func(c *page.Control) bool { return c.IsField() && l.acted.Before.ByID(c.ID) == nil })
}

// finish suggests ending a run whose last action did what the goal asks, and left nothing of it open.
func (l look) finish() *Suggestion {
	if !l.wentThrough() || len(l.unaccounted(nil)) > 0 || l.superlative() != "" && !l.picked || l.otherSite() != nil {
		return nil
	}
	said := l.confirmation()
	if l.buying() && !l.paid || said == "" && l.acted.Sent && l.onward() != nil || l.clickNamed() != nil || l.moreToDo(said != "") {
		return nil
	}
	if l.Goal.Asks() {
		return l.answer()
	}
	return finishWith(cmp.Or(said, l.acted.Title+"."), said)
}

// moreToDo reports whether the goal asks for a deed that has not been done, or for the same in another row.
func (l look) moreToDo(confirmed bool) bool {
	if l.wantsEvery() && l.subject.found && len(l.rows()) > 0 {
		return true
	}
	return slices.ContainsFunc(l.Goal.Deeds(), func(term string) bool {
		return !l.spent[term] && slices.ContainsFunc(l.controls, func(c *page.Control) bool {
			return acts(c) && l.says(c.Name, term) && l.named(c) == 1 && (!confirmed || len(l.Goal.Deeds()) > l.sends)
		})
	})
}
