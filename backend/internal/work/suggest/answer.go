package suggest

import (
	"cmp"
	"slices"
	"strings"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/goal"
)

// passage is a sentence or a table's row, and how much of the goal it holds.
type passage struct {
	text string
	// about is the heading above it, and columns the head of its table.
	about   string
	columns []string
	score   float64
}

var sentenceEnd = lazy.Regexp(`[^\p{Lu}\s.][.!?]\s+\p{Lu}`)

func sentences(text string) (all []string) {
	for {
		at := sentenceEnd().FindStringIndex(text)
		if at == nil || strings.Contains(text, " | ") {
			return append(all, text)
		}
		end := at[0] + strings.IndexAny(text[at[0]+1:], ".!?") + 2
		all, text = append(all, text[:end]), strings.TrimSpace(text[end:])
	}
}

// mostPassages bounds the work on a huge page.
const mostPassages = 4000

// passages returns those of the page's content that share words with the goal, the best first.
func (l look) passages() []passage {
	var (
		all     []passage
		texts   [][]string
		about   string
		columns []string
	)
	for _, piece := range l.page.Pieces() {
		cells := strings.Split(piece.Text, " | ")
		switch {
		case piece.Text == "" || piece.Aside || l.inFlagged(piece.Text) || l.echoes(piece.Text) || len(all) > mostPassages:
		case piece.Heading:
			about, columns = piece.Text, nil
		case len(cells) > 1 && columns == nil && !strings.ContainsAny(piece.Text, "0123456789") && (len(cells) > 2 || !l.says(cells[0], l.questionTerms()...)):
			columns = cells
		default:
			for _, text := range sentences(piece.Text) {
				all, texts = append(all, passage{text: text, about: about, columns: columns}), append(texts, goal.Terms(text))
			}
		}
	}
	weights, rare := l.weights(), rarity(texts)
	if l.subject.here && (l.opened == l.subject.Start || l.stands(l.subject.Value, page.Fold(l.page.Title))) { // all that the page says is of it
		for _, term := range l.termsOf(l.subject.Text) {
			delete(weights, term)
		}
	}
	var whole float64
	for term, weight := range weights {
		whole += weight * rare(term)
	}
	for i := range all {
		p := &all[i]
		context := l.termsOf(p.about + " " + strings.Join(p.columns, " "))
		for term, weight := range weights {
			switch {
			case slices.Contains(texts[i], term):
				p.score += weight * rare(term) / whole
			case slices.Contains(context, term):
				p.score += 0.8 * weight * rare(term) / whole
			case i > 0 && p.columns == nil && all[i-1].about == p.about && slices.Contains(texts[i-1], term):
				p.score += 0.5 * weight * rare(term) / whole
			}
		}
	}
	all = where(all, func(p passage) bool { return p.score > 0 })
	slices.SortStableFunc(all, func(a, b passage) int { return cmp.Compare(b.score, a.score) })
	return all
}

func (l look) questionTerms() (terms []string) {
	for term := range l.weights() {
		terms = append(terms, term)
	}
	return terms
}

// Bearing returns up to n passages of a page that bear on the goal, the best first, each after its heading.
func (s *Suggester) Bearing(p *page.Page, n int) (lines []string) {
	all := s.lookAt(p).passages()
	for _, found := range all[:min(n, len(all))] {
		if found.score >= max(0.2, all[0].score/2) {
			lines = append(lines, strings.TrimPrefix(page.Clip(found.about, 60)+": "+page.Clip(found.text, 300), ": "))
		}
	}
	return lines
}

var (
	asksFigure = lazy.Regexp(`(?i)\bhow (much|many|long|far|old|big|heavy)\b|\b(price|cost|fee|total|number|code|amount|limit)\b`)
	asksWhen   = lazy.Regexp(`(?i)\b(when|what (time|day|date))\b`)
	// hearsay matches the heading of what visitors wrote, and a sentence about the past.
	hearsay = lazy.Regexp(`(?i)^\W*(\w+ )?(comments|reviews|replies|discussion)\b|\b(until \d{4}|previously|formerly|used to)\b`)
	// compares matches a question that no one passage answers.
	compares = lazy.Regexp(`(?i)\b(compare|which of|(cheap|low|high|light|heavi|long|short|larg|small|bigg)est|most|least|best|in total|altogether|summari[sz]e)\b`)
)

// answer suggests the passage that holds all that the question names, and something of the kind that it asks for.
func (l look) answer() *Suggestion {
	const enough, sure = 0.28, 0.45
	if compares().MatchString(l.Goal.Own()) || !l.subject.here && l.openRow() != nil {
		return nil
	}
	var fitting []passage
	for _, p := range l.passages() {
		if p.score < enough {
			break
		}
		if l.answers(p.text) && l.concerns(p) && (!hearsay().MatchString(p.about+"\n"+p.text) || hearsay().MatchString(l.Goal.Text)) {
			fitting = append(fitting, p)
		}
	}
	// Where two fit as well, the model has to read them.
	if len(fitting) == 0 || len(fitting) > 1 && fitting[0].score-fitting[1].score < 0.02+0.08*oneIf(fitting[0].score < sure) && fitting[0].text != fitting[1].text ||
		fitting[0].score < sure && !l.subject.here {
		return nil
	}
	return finishWith(fitting[0].spelledOut(), fitting[0].text)
}

// spelledOut returns a passage so that it can be read alone: a row with the name of each column.
func (p passage) spelledOut() string {
	cells := strings.Split(p.text, " | ")
	if len(cells) < 3 || len(cells) != len(p.columns) {
		return p.text
	}
	for i, column := range p.columns {
		cells[i] = strings.TrimPrefix(column+": "+cells[i], ": ")
	}
	return strings.Join(cells, ", ")
}

// answers reports whether a text has something new of the kind that the question asks for.
func (l look) answers(text string) bool {
	var kinds []goal.Kind
	if own := l.Goal.Own(); asksWhen().MatchString(own) {
		kinds = []goal.Kind{goal.Date, goal.Time}
	} else if asksFigure().MatchString(own) {
		kinds = []goal.Kind{goal.Number, goal.Money, goal.Code, goal.Phone}
	}
	return slices.ContainsFunc(goal.ValuesIn(text, l.Goal.Today, false), func(v goal.Value) bool {
		return (kinds == nil && (v.Kind != goal.Email || goal.Mentions(l.Goal.Text, "address")) || slices.Contains(kinds, v.Kind)) && !page.HasWords(page.Fold(l.Goal.Text), page.Fold(v.Text))
	})
}

// concerns reports whether a row holds all that the question names, or the page of a sentence does.
func (l look) concerns(p passage) bool {
	text := l.shown
	if strings.Count(p.text, " | ") > 1 {
		text = page.Fold(l.page.Title + " " + p.about + " " + p.text)
	}
	return !slices.ContainsFunc(l.Goal.Values, func(v goal.Value) bool {
		return (v.Kind == goal.Name || v.Kind == goal.Text || v.Kind == goal.Code) && !l.isChrome(v) && !l.stands(v, text)
	})
}
