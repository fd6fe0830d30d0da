package suggest

import (
	"slices"
	"strings"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// Every suggestion passes here. Pressing something that acts needs more than matching words.

// hedges matches a condition, an exception, a delay, or a comparison that is not by price or time.
var hedges = lazy.Regexp(`(?i)\b(if|unless|provided|as long as|whichever|which (one|of)|compare|either|except|apart from|other than|keep|leave out|instead of|` +
	`remind|not (now|yet)|(it|this|that) later|after(wards)?|before|until|older than|best|(long|light|heavi|larg|bigg|small|quiet|new|old|high)est|most (recent|popular))\b`)

// weighs reports whether the goal leaves a decision that matching words cannot make.
func (l look) weighs() bool {
	own := l.Goal.Own()
	for _, v := range l.Goal.Values { // "the day after tomorrow" and "Keep warm" are values
		if v.Kind == goal.Date || v.Kind == goal.Name || v.Kind == goal.Text {
			own = own[:v.Start] + string(make([]byte, v.End-v.Start)) + own[v.End:]
		}
	}
	return hedges().MatchString(own) && !wants(l.Goal, "dearest")
}

// checked returns a suggestion as far as it can be trusted: whole, without its button, or nil.
func (l look) checked(s *Suggestion) *Suggestion {
	c := s.button
	switch {
	case s.Claims && l.weighs():
		return nil
	case c == nil || !acts(c) || words.Searches(c.Name):
		return s
	case !l.weighs() && l.asksFor(c) && !l.contradicts(s) && (!isFinal(c) || !l.sendsFields(c) || len(l.unaccounted(s.pairs)) <= len(s.Blanks)):
		return s
	case len(s.pairs) == 0 || l.weighs() && s.pairs[0].Ticks() || !l.asksFor(c):
		return nil
	}
	return fillWith(s.pairs, s.Blanks, nil)
}

// sendsFields reports whether a button sends a form or pays, and does not only act on its row.
func (l look) sendsFields(c *page.Control) bool {
	return c.Is("submit") || words.Pays(c.Role, c.Name) || goesOn().MatchString(c.Name)
}

// undoes are the verbs that a goal has to say itself, because nothing else implies them or because their opposites look alike.
var undoes = []string{"delete", "cancel", "close", "subscribe", "unsubscribe", "decline", "reject", "block", "report", "deactivate", "end", "withdraw", "transfer", "donate"}

// asksFor reports whether the goal asks for what a button does.
func (l look) asksFor(c *page.Control) bool {
	for _, verb := range undoes {
		if term := l.termsOf(verb)[0]; l.says(c.Name, term) && (!wants(l.Goal, term) || l.named(c) < 1) && !l.quotes(c) &&
			(verb != "subscribe" || goal.Mentions(l.Goal.Own(), "unsubscribe", "cancel", "delete", "not")) {
			return false
		}
	}
	return true
}

// contradicts reports whether the goal names an option of the button's form that would stay unchosen.
func (l look) contradicts(s *Suggestion) bool {
	companions := l.page.Companions(s.button)
	return slices.ContainsFunc(form.Fields(l.page), func(f form.Field) bool {
		if !slices.Contains(companions, f.Control) || paired(s.pairs, f) || l.filled[f.ID] || slices.ContainsFunc(s.Blanks, func(b form.Field) bool { return b.ID == f.ID }) {
			return false
		}
		return slices.ContainsFunc(f.Choices(), func(choice string) bool {
			return choice != f.Holds() && !isCount().MatchString(choice) && l.named(&page.Control{Name: choice}) == 1 && !l.spentAll(&page.Control{Name: choice})
		})
	})
}

// widens matches a dialog that says more will happen than was pressed.
var widens = lazy.Regexp(`(?i)\b(also|all|every\w*|fee|charged?)\b|\d`)

// acceptDialog suggests confirming what the run has just pressed.
func (s *Suggester) acceptDialog() *Suggestion {
	if _, message, _ := strings.Cut(s.last.Text, "dialog that says"); widens().MatchString(message) {
		return nil
	}
	return suggestion("accept the dialog", "dialog", args{"accept": true})
}
