package suggest

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
)

// row is an item of a list that holds the subject.
type row struct {
	// opens is the control that leads to it, and text is its folded text.
	opens *page.Control
	text  string
	// score weighs the goal's words in it, and beyond is set if any is not the subject's.
	score  float64
	beyond bool
}

// holds reports whether a control is in the row.
func (r row) holds(l look, c *page.Control) bool {
	return l.stands(l.subject.Value, l.row(c)) && (c == r.opens || page.HasWords(l.row(c), page.Fold(r.opens.Name)) || l.row(c) == r.text ||
		slices.Index(l.controls, c) > slices.Index(l.controls, r.opens) && slices.Index(l.controls, c)-slices.Index(l.controls, r.opens) < 5)
}

// rows returns the items that hold the subject, those with most of the goal's words first.
func (l look) rows() []row {
	if !l.subject.found || !l.subject.shown {
		return nil
	}
	var all []row
	var texts [][]string
	for _, c := range l.controls {
		if c.IsField() || c.Role == "region" || l.page.Aside(c) {
			continue
		}
		text := l.row(c)
		if texts = append(texts, l.termsOf(text)); !l.stands(l.subject.Value, text) {
			continue
		}
		if len(all) == 0 || !all[len(all)-1].holds(l, c) || !acts(c) && (l.page.Around(c) == "" || !page.HasWords(text, page.Fold(all[len(all)-1].opens.Name))) {
			all = append(all, row{opens: c, text: text})
		} else if r := &all[len(all)-1]; !acts(c) && (acts(r.opens) || len(c.Name) > len(r.opens.Name)) {
			r.opens, r.text = c, text
		}
	}
	weights, rare, own := l.weights(), rarity(texts), l.termsOf(l.subject.Text)
	for i := range all {
		for _, term := range l.termsOf(all[i].text) {
			all[i].score += weights[term] * rare(term)
			all[i].beyond = all[i].beyond || weights[term] > 0 && !slices.Contains(own, term) && !l.says(all[i].opens.Row, term)
		}
		for _, v := range where(l.Goal.Values, isMoment) {
			all[i].score += oneIf(l.stands(v, all[i].text))
		}
	}
	slices.SortStableFunc(all, func(a, b row) int { return cmp.Compare(b.score, a.score) })
	return all
}

var every = lazy.Regexp(`(?i)\b(all|every|everything|each|both)\b|\b(emails|mails|messages|items|orders) (from|by|that)\b`)

func (l look) wantsEvery() bool { return every().MatchString(l.Goal.Own()) }

// bulk suggests ticking every row that holds the subject, and pressing the list's own button. A search comes first, to bring them onto one page.
func (l look) bulk() *Suggestion {
	if !l.wantsEvery() || !l.subject.found || l.subject.here || l.sends > 0 {
		return nil
	} else if search := l.searchFor(l.subject.Text); search != nil {
		return search
	}
	var ticks []pairing
	for _, f := range form.Fields(l.page) {
		if f.Ticks() && !l.page.Aside(f.Control) && l.stands(l.subject.Value, l.row(f.Control)) && (f.Row != "" || l.stands(l.subject.Value, page.Fold(f.Name))) {
			ticks = append(ticks, pairing{Field: f, value: "true"})
		}
	}
	button, _ := best(l.page.Controls, func(c *page.Control) float64 {
		return oneIf(acts(c) && c.Row == "" && !c.Leads() && l.named(c) == 1 && !words.Searches(c.Name))
	})
	if button == nil || len(ticks) == 0 {
		return nil
	}
	return fillWith(ticks, nil, button)
}

// hasTopic matches a goal that says more of its subject than the name: "about the lease".
var hasTopic = lazy.Regexp(`(?i)\b(about|regarding|concerning|on the subject|titled|with the subject)\b`)

// openRow suggests opening the item that the goal speaks of.
func (l look) openRow() *Suggestion {
	if l.subject.here {
		return nil
	}
	for _, r := range l.rows() {
		if slices.ContainsFunc(l.nouns(), func(t string) bool { return !l.says(r.text, t) }) && slices.ContainsFunc(l.controls, isPager) {
			continue
		}
		// It may be further down the list, with only a namesake here.
		if !r.beyond && (hasTopic().MatchString(l.Goal.Own()) || l.Goal.Asks()) && l.searchFor(l.subject.Text) != nil {
			return l.searchFor(l.subject.Text)
		}
		if l.clickable(r.opens) && !acts(r.opens) && l.page.Caption(r.opens) == "" {
			return clickOn(r.opens)
		}
	}
	return nil
}

// nouns returns the plain words that belong to the subject, as "bread bin" does in "the Lorne bread bin".
func (l look) nouns() []string {
	if before := l.Goal.Before(l.subject.Value, 1); l.subject.Quoted || len(before) == 0 || before[0] != "the" && before[0] != "my" {
		return nil
	}
	last := slices.IndexFunc(l.Goal.Words, func(w goal.Word) bool { return w.End >= l.subject.End })
	return where(l.Goal.Following(last), func(t string) bool { return !slices.Contains([]string{"email", "mail", "message", "order", "book"}, t) })
}

// superlative returns the term by which the goal picks from a list, or "". "The cheapest delivery" is a choice in a form.
func (l look) superlative() string {
	for _, term := range []string{"cheapest", "dearest", "earliest", "shortest"} {
		for _, i := range places(l.Goal, term) {
			if !slices.Contains(l.Goal.Following(i), "delivery") {
				return term
			}
		}
	}
	return ""
}

var duration = lazy.Regexp(`\b(\d+) ?h(?:rs?|ours?)? ?(?:(\d+) ?m(?:ins?)?)?\b`)

// measure returns the figure in a text by which a superlative ranks it, the least being the best.
func (l look) measure(superlative, text string) (float64, bool) {
	if superlative == "shortest" {
		m := duration().FindStringSubmatch(text)
		if m == nil {
			return 0, false
		}
		hours, _ := strconv.ParseFloat(m[1], 64)
		minutes, _ := strconv.ParseFloat(m[2], 64) // they may be left out
		return hours*60 + minutes, true
	}
	kind := goal.Money
	if superlative == "earliest" {
		kind = goal.Time
	}
	values := where(goal.ValuesIn(text, l.Goal.Today, false), func(v goal.Value) bool { return v.Kind == kind })
	if kind == goal.Money && len(values) > 1 { // which of them is the price is for the model to read
		return math.NaN(), true
	} else if len(values) == 0 {
		return 0, kind == goal.Money && goal.Mentions(text, "free")
	}
	// A comma before two last digits is a decimal one.
	plain := values[0].Plain
	if at := strings.LastIndexByte(plain, ','); at >= 0 && at == len(plain)-3 {
		plain = strings.ReplaceAll(plain[:at], ".", "") + "." + plain[at+1:]
	}
	n, err := strconv.ParseFloat(strings.NewReplacer(",", "", ":", "", " ", "").Replace(plain), 64)
	return n * (1 - 2*oneIf(superlative == "dearest")), err == nil
}

// pickExtreme suggests, of a list of like items, the cheapest, the earliest or the like.
func (l look) pickExtreme() *Suggestion {
	superlative := l.superlative()
	if superlative == "" || l.picked || l.acted.Tool == "" && slices.ContainsFunc(l.controls, isSearch) || l.last.Err() {
		return nil
	}
	var pick *page.Control
	least, items := math.Inf(1), 0
	for _, c := range l.controls {
		text := c.Name + " " + l.page.Around(c)
		if c.IsField() || c.Role == "region" || l.page.Aside(c) || leadsOn().MatchString(c.Name) || backsOut().MatchString(c.Name) || goal.Mentions(text, "out of stock", "sold out") {
			continue
		}
		if n, ok := l.measure(superlative, text); ok {
			if math.IsNaN(n) {
				return nil
			} else if items++; n < least {
				pick, least = c, n
			}
		}
	}
	if items == 0 || !l.clickable(pick) {
		return nil
	}
	return clickOn(pick)
}
