package record

import (
	"slices"
	"strconv"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/follow"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
	"errand/backend/internal/work/goal"
)

// The clicks in a list, in suggestions or in a calendar become one value for their field, which a replay can change.

// choose adds a click on an option as the value of its list, and reports whether it could.
func (t *Tape) choose(s *step, p *page.Page, option *page.Control) bool {
	if option.Role != "option" && option.Role != "menuitemradio" {
		return false
	}
	var list, expanded *page.Control
	for _, c := range p.Controls {
		if c.Role == "listbox" && c.Widget == "" && slices.Index(p.Controls, c) < slices.Index(p.Controls, option) {
			list = c
		} else if c.Role == "combobox" && c.Is("expanded") {
			expanded = c
		}
	}
	from, owner, last := p, expanded, t.last()
	if last.doc == s.doc && last.page != nil && last.control != nil {
		c := last.page.OnElement(p.Top, last.control.element)
		if c != nil && (c.Role == "combobox" || (c.Is("popup") || c.Widget == page.Text) && !last.saw(option.Element)) {
			from, owner = last.page, c
		}
	}
	if owner == nil && list != nil && list.Name != "" && (last.doc != s.doc || last.saw(option.Element)) {
		owner = list // one that is always open
	}
	// In a search box, a suggestion starts the search.
	if owner == nil || list != nil && list.Is("multiple") || owner.Type == "search" || words.Searches(owner.Name) {
		return false
	}
	if last.on(s.doc, owner.Element) && last.Op == api.OpClick {
		t.steps = t.steps[:len(t.steps)-1]
	}
	s.picked, s.hover = true, nil
	t.fill(s, from, owner, option.Name, false)
	return true
}

// notePicks looks at a page for a field that the last step has given a value.
func (t *Tape) notePicks(now *page.Page) {
	last := t.last()
	if last.doc != now.Top.Doc || last.Target == nil || last.page == nil || last.fills() || last.focuses() || last.submits {
		return
	}
	for _, field := range now.Controls {
		was := last.page.OnElement(now.Top, field.Element)
		if was == nil || !field.IsField() || field.Is("secret") || field.Value == "" || field.Value == was.Value {
			continue
		}
		if t.suggested(last, was, field.Value) || t.dated(now, was, field.Value) {
			return
		}
	}
}

// suggested takes a click on a suggestion that has no role, or Enter on one, for the end of the typing before it.
func (t *Tape) suggested(last *step, field *page.Control, value string) bool {
	n := len(t.steps)
	if n < 2 || field.Role != "combobox" && !field.Is("suggests") || t.caused(last, time.Time{}, follow.Write, follow.Load) {
		return false
	}
	typing := t.steps[n-2]
	chosen := last.Op == api.OpClick && page.HasWords(page.Fold(last.Target.Name), page.Fold(value))
	if !typing.on(last.doc, field.Element) || typing.Op != api.OpFill && !typing.again || !chosen && !last.on(last.doc, field.Element) {
		return false
	}
	t.steps, last.picked, last.hover = t.steps[:n-1], true, nil
	t.fill(last, last.page, field, value, false)
	return true
}

var (
	dayNumber = lazy.Regexp(`^\D*?\b(\d{1,2})(?:st|nd|rd|th)?\b`)
	paging    = lazy.Regexp(`(?i)month|year|monat|jahr|mois|année|^[‹›<>«»←→]$|^(next|prev(ious)?)$`)
)

// dayOf returns the day of the month that a step clicked, or 0.
func dayOf(s *step) int {
	if s.Op != api.OpClick || s.focuses() {
		return 0
	}
	m := dayNumber().FindStringSubmatch(s.Target.Name)
	if m == nil {
		return 0
	}
	day, _ := strconv.Atoi(m[1])
	return day
}

// dated takes the last steps for a date picked in a calendar, if they end with a day that the field now holds.
func (t *Tape) dated(now *page.Page, field *page.Control, value string) bool {
	end, last := len(t.steps), t.last()
	day := last
	if dayOf(day) == 0 && end > 1 && t.steps[end-2].doc == last.doc { // the last one was "Apply"
		day = t.steps[end-2]
	}
	date := dateOf(dayOf(day), day.at, value)
	if date == "" {
		return false
	}
	inCalendar := func(s *step) bool {
		return s.doc == last.doc && !s.picked && !s.on(s.doc, field.Element) && s.saw(field.Element) &&
			(s.control == nil || now.OnElement(now.Top, s.control.element) == nil || dayOf(s) > 0 || paging().MatchString(s.Target.Name))
	}
	first := slices.Index(t.steps, day)
	for first > 0 && t.steps[first-1].Target != nil && inCalendar(t.steps[first-1]) {
		first--
	}
	from := last.page
	if first > 0 {
		opener := t.steps[first-1]
		if opener.Op == api.OpClick && opener.saw(field.Element) && (opener.on(last.doc, field.Element) || opener.opened(t.steps[first])) {
			if first--; opener.page != nil {
				from, field = opener.page, opener.page.OnElement(now.Top, field.Element)
			}
		}
	}
	t.steps, last.picked, last.hover = t.steps[:first], true, nil
	t.fill(last, from, field, date, false)
	return true
}

// dateOf returns the ISO date that a field's text means, given that it falls on day, or "".
func dateOf(day int, today time.Time, text string) string {
	if day == 0 {
		return ""
	}
	var dates []string
	for _, layout := range []string{"2006/1/2", "2/1/2006", "1/2/2006", "2.1.2006", "2-1-2006", "1-2-2006", "2/1/06", "1/2/06", "2.1.06"} {
		if date, err := time.Parse(layout, text); err == nil {
			dates = append(dates, date.Format(time.DateOnly))
		}
	}
	for _, v := range goal.ValuesIn(text, today, false) {
		dates = append(dates, v.Plain)
	}
	for _, written := range dates {
		if date, err := time.Parse(time.DateOnly, written); err == nil && date.Day() == day {
			return written
		}
	}
	return ""
}
