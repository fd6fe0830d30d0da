package page

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// A control as a routine names it: by what would still be true after a redesign.

const (
	// longestName bounds each text of a Target.
	longestName = 200
	// mostRowLines bounds what is read of a row on either side of its control, and mostKept the options of a Move.
	mostRowLines = 20
	mostKept     = 300
)

// Target describes a control by meaning.
func (p *Page) Target(c *Control) api.Target {
	t := api.Target{Role: c.Role, Name: Clip(c.Name, longestName), Form: Clip(p.FormOf(c), longestName)}
	if c.Plain {
		t.Role = "text"
	} else if p.InBanner(c) {
		t.Form = Banner
	}
	if c.Row != "" {
		t.Row = p.rowName(c, slices.DeleteFunc(slices.Clone(p.Controls), func(o *Control) bool { return o.Role != c.Role || o.Name != c.Name }))
	} else if amount := money().FindString(c.Name); amount != "" && slices.ContainsFunc(p.Controls, func(o *Control) bool {
		return o.Role == c.Role && o.Name != c.Name && WithoutMoney(o.Name) == WithoutMoney(c.Name)
	}) {
		t.Row = amount // it was chosen, and is no total that may differ next time
	}
	return t
}

// MarkPlain marks the controls that an earlier reading of the same documents took for none.
func (p *Page) MarkPlain(before *Page) {
	for _, c := range p.Controls {
		old := before.ByID(c.ID)
		c.Plain = old == nil || old.Plain
	}
}

// Filling returns the Move that gives a field a value, as fill takes it. For a secret field it holds none.
func (p *Page) Filling(c *Control, value string) api.Move {
	m := api.Move{Op: api.OpFill, Site: c.Frame.Site, Target: new(p.Target(c)), Value: value}
	switch {
	case c.Is("secret"):
		m.Op, m.Value = api.OpSignIn, ""
	case c.Role == "radio" && c.Group != "" && value == "true":
		m.Target, m.Value, m.Kind = &api.Target{Role: "radiogroup", Name: Clip(c.Group, longestName), Form: m.Target.Form}, c.Name, "option"
		if all := p.Questions(c.Group); len(all) > 1 {
			m.Target.Row = p.rowName(p.Choices(c)[0], all)
		}
		for _, choice := range p.Choices(c) {
			m.Options = append(m.Options, choice.Name)
		}
	case c.Toggles():
		m.Kind = "tick"
	case c.Widget == Select && !c.Is("multiple"):
		m.Kind = "option"
		for _, o := range c.Options {
			if !o.Disabled && o.Value != "" && o.Label != "" {
				m.Options = append(m.Options, o.Label)
			}
		}
	case c.Widget == File:
		m.Kind = "file"
	case c.Type == "date":
		m.Kind = "date"
	case c.Type == "number" || c.Role == "slider":
		m.Kind = "number"
	}
	if len(m.Options) > mostKept {
		m.Options = nil
	}
	return m
}

// Questions returns the first radio button of each choice that asks this, or with "" of every choice.
func (p *Page) Questions(asking string) (firsts []*Control) {
	seen := map[string]bool{}
	for _, c := range p.Controls {
		if set := c.Frame.Doc + c.Set; c.Role == "radio" && c.Set != "" && !seen[set] && (asking == "" || c.Group == asking) {
			seen[set], firsts = true, append(firsts, c)
		}
	}
	return firsts
}

// FormOf names the group or form that a control is in, or returns "".
func (p *Page) FormOf(c *Control) string {
	switch {
	case c.Group != "" && c.Role != "radio":
		return c.Group
	case c.Form == 0 && !c.IsField() && !c.InModal:
		return ""
	}
	if slices.ContainsFunc(p.lines[:c.line], func(l line) bool { return strings.HasPrefix(l.mark, "#") && l.text != "" }) {
		return p.headingBefore(c.line)
	}
	return ""
}

var (
	money     = lazy.Regexp(`(?i)[$€£¥₹]\s?\d(?:[\d.,]*\d)?|\d(?:[\d.,]*\d)?\s?(?:[$€£¥₹]|(?:usd|eur|gbp|chf|kr)\b)`)
	separator = lazy.Regexp(`\s+[|·•—–-]\s+|,\s+|\s*[|·•]\s*`)
)

// WithoutMoney leaves out the amounts in a text, which change while it means the same.
func WithoutMoney(text string) string { return money().ReplaceAllString(text, "") }

// Split cuts a row's text where one layout would have columns and another punctuation.
func Split(text string) []string {
	pieces := separator().Split(money().ReplaceAllString(text, "|$0|"), -1)
	for i := range pieces {
		pieces[i] = strings.Trim(pieces[i], " :,—–-")
	}
	return slices.DeleteFunc(pieces, wordless)
}

// RowOf returns the pieces of text that belong to all[i] and to none of the others, which
// are in reading order. The values of fields are none of them. Titles are those that are headings or links.
func (p *Page) RowOf(all []*Control, i int) (pieces, titles []string) {
	c, low, high := all[i], 0, len(p.lines)
	if i > 0 {
		low = all[i-1].line + 1
	}
	if i+1 < len(all) {
		high = all[i+1].line
	}
	read := func(first, end int) {
		for _, l := range p.lines[max(first, c.line-mostRowLines):min(end, c.line+mostRowLines)] {
			text, o := l.text, l.control
			if o != nil && o != c && (o.Role == "link" || o.Toggles() && o.Role != "radio" || l.mark != "") {
				text = o.Name
			}
			if pieces = append(pieces, Split(text)...); strings.HasPrefix(l.mark, "#") || o != nil && o.Leads() {
				titles = append(titles, Split(text)...)
			}
		}
	}
	first, end, bounded := c.line, c.line+1, false
	for b := c.block; b != nil && b.first >= low && b.end <= high && b.kind != "root" && b.kind != "main" && !bounded; b = b.parent {
		first, end = b.first, b.end
		bounded = (b.kind == "tr" || b.kind == "item") && p.between(first, end, c, 1) != ""
	}
	if read(first, end); len(pieces) == 0 {
		read(max(low, c.line-2), c.line)
	}
	if c.Role != "radio" {
		pieces, titles = append(Split(c.Group), pieces...), append(Split(c.Group), titles...)
	}
	return append(pieces, money().FindAllString(c.Name, 1)...), titles
}

// rowName returns the few pieces of a control's row that tell it from its twins. What
// names a thing comes before a price or a position, which may be another row's tomorrow.
func (p *Page) rowName(c *Control, twins []*Control) string {
	var (
		own, titles []string
		rivals      [][]string
	)
	for i, twin := range twins {
		pieces, heads := p.RowOf(twins, i)
		if twin == c {
			own, titles = pieces, heads
			continue
		}
		for k := range pieces {
			pieces[k] = Fold(pieces[k])
		}
		rivals = append(rivals, pieces)
	}
	const title, text, figure = 0, 1, 2
	rank := func(piece string) int {
		switch {
		case money().MatchString(piece), len(piece) <= 3 && !strings.ContainsFunc(piece, unicode.IsLetter):
			return figure
		case slices.Contains(titles, piece):
			return title
		}
		return text
	}
	slices.SortStableFunc(own, func(a, b string) int { return rank(a) - rank(b) })
	var name []string
	for _, piece := range own {
		before, folded := len(rivals), Fold(piece)
		if rivals = slices.DeleteFunc(rivals, func(row []string) bool { return !slices.Contains(row, folded) }); len(rivals) < before {
			name = append(name, Clip(piece, longestRowText))
		}
	}
	return cmp.Or(Clip(strings.Join(name, " | "), longestName), Clip(strings.Join(own[:min(len(own), 1)], ""), longestRowText))
}
