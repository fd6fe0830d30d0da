package replay

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

// An answer is known by what stays when it changes: the shape of its line, its label, the line before it and its heading.

const (
	// mostLines is how many an answer may rest on.
	mostLines = 6
	// longestAnchor bounds a line that another is known by, and longestShape what is kept of the answer's own.
	longestAnchor = 80
	longestShape  = 200
)

var (
	// figure matches a number, a time or a code such as "QX7A2".
	figure  = lazy.Regexp(`[A-Z]*\d[A-Z\d]*(?:[.,:]\d+)*`)
	pending = lazy.Regexp(`(?i)^\W*(loading|please wait|fetching)\b|^[\s.…—–-]*$`)
)

// line is one of a page's, with the nearest heading and the nearest words above it.
type line struct {
	text, before, heading string
	// title is set for a heading or a link.
	title bool
}

func linesOf(p *page.Page) (lines []line) {
	before, heading := "", ""
	for _, piece := range p.Pieces() {
		l := line{text: piece.Text, before: before, heading: heading, title: piece.Heading}
		switch c := piece.Control; {
		case c == nil:
		case c.Role == "link" && len(lines) > 0 && strings.Contains(lines[len(lines)-1].text, " | ") && strings.Contains(lines[len(lines)-1].text, c.Name):
			continue // its row has said it
		case c.Role == "link" || piece.Heading:
			l.text, l.title = c.Name, true
		case c.IsField() && c.Value != "" && !c.Is("secret"):
			l.text = strings.TrimRight(c.Name, ":* ") + ": " + c.Value
		default:
			continue
		}
		if piece.Heading {
			heading = l.text
		}
		for _, l.text = range sentences(l.text) {
			l.before = before
			if lines = append(lines, l); strings.ContainsFunc(page.WithoutMoney(l.text), unicode.IsLetter) {
				before = l.text
			}
		}
	}
	return lines
}

var sentenceEnd = lazy.Regexp(`(?:[^\s.]{3}|\d)[.!?] \p{Lu}`)

// sentences splits a paragraph, in which each may be about something else. A short line or a table's row stays whole.
func sentences(text string) (all []string) {
	for len(text) > longestAnchor && !strings.Contains(text, " | ") || len(all) > 0 {
		at := sentenceEnd().FindStringIndex(text)
		if at == nil {
			break
		}
		end := at[0] + strings.IndexByte(text[at[0]:], ' ')
		all, text = append(all, text[:end]), text[end+1:]
	}
	return append(all, text)
}

// Reading returns the moves that read anew what some quotes have shown, or nil if the page does not hold them all.
// The figures that the goal names are kept: "Order 1042" is what is asked about, and not the answer.
func Reading(p *page.Page, quotes []string, goal string) []api.Move {
	lines, goal := linesOf(p), page.Fold(goal)
	var chosen []line
	for _, quote := range quotes {
		if slices.ContainsFunc(chosen, func(l line) bool { return page.HasWords(page.Fold(l.text), page.Fold(quote)) }) {
			continue
		}
		found := quotedIn(lines, page.Fold(quote))
		if found == nil {
			return nil
		}
		chosen = append(chosen, found...)
	}
	var moves []api.Move
	for i, l := range chosen {
		// What only introduces the answer is part of how that is found.
		if i+1 < len(chosen) && chosen[i+1].before == l.text && (l.title || strings.HasSuffix(l.text, ":") || page.HasWords(goal, page.Fold(l.text))) {
			continue
		}
		t := api.Target{Role: "text", Name: masked(l.text, goal, longestShape), Row: masked(l.before, goal, longestAnchor), Form: masked(l.heading, goal, longestAnchor)}
		// It has to find this very line again, today at least.
		if found, err := pick(lines, t); err != nil || found.text != l.text {
			return nil
		}
		moves = append(moves, api.Move{Op: api.OpRead, Site: p.Top.Site, Target: &t})
	}
	if len(moves) > mostLines {
		return nil
	}
	return moves
}

// masked puts "#" in place of each figure of a text that the folded goal does not name. A short one has to follow the same word there.
func masked(text, goal string, most int) string {
	for _, at := range slices.Backward(figure().FindAllStringIndex(text, -1)) {
		n, named := text[at[0]:at[1]], page.Fold(text[at[0]:at[1]])
		if len(n) < 3 {
			before := strings.Fields("nothing " + text[:at[0]])
			named = page.Fold(before[len(before)-1]) + " " + named
		}
		if !page.HasWords(goal, named) || strings.ContainsAny(n, ".,") || !strings.Contains(page.WithoutMoney(text), n) {
			text = text[:at[0]] + "#" + text[at[1]:]
		}
	}
	return page.Clip(text, most)
}

// quotedIn returns the line that holds a folded quote, or the lines over which it runs.
func quotedIn(lines []line, quote string) []line {
	if i := slices.IndexFunc(lines, func(l line) bool { return page.Fold(l.text) == quote }); i >= 0 {
		return lines[i : i+1]
	}
	var joined strings.Builder
	joined.WriteString(" ")
	ends := make([]int, len(lines))
	for i, l := range lines {
		joined.WriteString(page.Fold(l.text) + " ")
		ends[i] = joined.Len()
	}
	at := strings.Index(joined.String(), " "+quote+" ")
	if at < 0 {
		return nil
	}
	first, _ := slices.BinarySearch(ends, at+2)
	last, _ := slices.BinarySearch(ends, at+len(quote)+2)
	return lines[first : last+1]
}

// Answer is a line that was read.
type Answer struct {
	// Quote is the line, and Text the same with what it is about.
	Quote, Text string
}

// Read returns what the line that a Target describes says now.
func Read(p *page.Page, t api.Target) (Answer, error) {
	if p == nil {
		return Answer{}, api.Errorf(api.BadArgs, "No page is open.")
	}
	l, err := pick(linesOf(p), t)
	about := l.before
	if !fitsShape(about, t.Row) && !fitsShape(about, labelIn(t.Name)) || len(about) > longestAnchor {
		about = l.heading
	}
	if about == "" || len(about) > longestAnchor || labelIn(l.text) != "" || len(strings.Fields(l.text)) > 4 {
		return Answer{l.text, l.text}, err
	}
	return Answer{l.text, strings.TrimRight(about, ": ") + ": " + l.text}, err
}

// pick tries one sign after another, from the surest. A sign that several lines share is narrowed by the others.
func pick(lines []line, t api.Target) (line, error) {
	var (
		label    = labelIn(t.Name)
		counts   = strings.Contains(t.Name, "#")
		worded   = strings.ContainsFunc(t.Name, unicode.IsLetter)
		shaped   = func(l line) bool { return fitsShape(l.text, t.Name) }
		anchored = func(l line) bool { return fitsShape(l.before, t.Row) }
		headed   = func(l line) bool { return fitsShape(l.heading, t.Form) }
		priced   = func(text string) bool { return page.WithoutMoney(text) != text }
		alike    = func(l line) bool {
			if !counts {
				return strings.ContainsFunc(l.text, unicode.IsLetter)
			}
			return figure().MatchString(l.text) && (!priced(strings.ReplaceAll(t.Name, "#", "1")) || priced(l.text))
		}
		was = slices.IndexFunc(lines, shaped)
	)
	signs := []func(line) bool{
		func(l line) bool { return counts && shaped(l) && (worded || anchored(l)) },
		func(l line) bool { return fitsShape(labelIn(l.text), label) },
		func(l line) bool { return fitsShape(l.before, label) && labelIn(l.text) == "" && alike(l) },
		func(l line) bool { return label == "" && fitsShape(labelIn(l.text), t.Row) },
		// Yesterday's top story has moved down, but "In stock" has only had a line put before it.
		func(l line) bool {
			return label == "" && anchored(l) && alike(l) && (counts || was < 0 || l.title && lines[was].title || shaped(l))
		},
		func(l line) bool { return !counts && shaped(l) },
		func(l line) bool {
			return label == "" && counts && headed(l) && (shaped(l) || !worded && priced(l.text) && alike(l))
		},
	}
	keep := func(among []line, test func(line) bool) []line {
		return slices.DeleteFunc(slices.Clone(among), func(l line) bool { return !test(l) })
	}
	lines = keep(lines, func(l line) bool {
		return shaped(l) || !pending().MatchString(l.text[len(labelIn(l.text)):]) && (label != "" || hasFigures(l.text, t.Name))
	})
	for _, sign := range signs {
		found := keep(lines, sign)
		for _, narrow := range []func(line) bool{anchored, headed} {
			if some := keep(found, narrow); len(some) > 0 {
				found = some
			}
		}
		if found = slices.CompactFunc(found, func(a, b line) bool { return a.text == b.text }); len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return line{}, api.Errorf(api.Ambiguous, "%d lines of the page could be the answer.", len(found))
		}
	}
	return line{}, api.Errorf(api.NotFound, "The page has no line like %s.", quoted(cmp.Or(label, t.Name)))
}

// labelIn returns the start of a line that says what the rest is, such as "Price: " or a row's first cell, or "".
func labelIn(text string) string {
	for _, mark := range []string{" | ", ": "} {
		if label, _, found := strings.Cut(text, mark); found && len(label) <= longestAnchor && strings.Trim(label, "#/-. ") != "" {
			return label + mark
		}
	}
	return ""
}

// fitsShape reports whether a text is what a shape was made from, but for the figures that "#" stands for.
func fitsShape(text, shape string) bool {
	const anyFigure = "\x00"
	tokens := func(s string) []string {
		var all []string
		for _, part := range figure().Split(s, -1) {
			all = append(all, strings.Fields(strings.Map(func(r rune) rune {
				if unicode.IsPunct(r) && r != '%' || r == '|' {
					return ' '
				}
				return unicode.ToLower(r)
			}, part))...)
			all = append(all, anyFigure)
		}
		return all[:len(all)-1]
	}
	shape, clipped := strings.CutSuffix(shape, "…")
	want, have := tokens(strings.ReplaceAll(shape, "#", " 0 ")), tokens(strings.ReplaceAll(text, "#", " 0 "))
	if clipped && len(have) > len(want) {
		have = have[:len(want)]
	}
	return len(want) > 0 && slices.Equal(want, have) && hasFigures(text, shape)
}

// hasFigures reports whether a text holds those that a shape has kept.
func hasFigures(text, shape string) bool {
	own := figure().FindAllString(text, -1)
	return !slices.ContainsFunc(figure().FindAllString(shape, -1), func(n string) bool { return !slices.Contains(own, n) })
}
