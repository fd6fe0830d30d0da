package page

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"errand/backend/api"
	"errand/backend/internal/system/words"
)

const (
	mostItems        = 8
	mostTotals       = 4
	longestOrderText = 160
	// mostDetailLines is how many lines an item or an address takes, at most.
	mostDetailLines = 6
	// TotalLabel is that of an order's total.
	TotalLabel = "Total"
)

// Order returns what the page says of the payment that a button makes: its
// total, items, time and address. Each comes from the smallest block around the button that has one.
func (p *Page) Order(button *Control) []api.Value {
	o := orderReader{p, button, map[int]*words.Line{}}
	scopes := o.scopes()
	totals, at := nearest(scopes, o.totals)
	items, _ := nearest(scopes[at:], o.items)
	for _, price := range words.Prices(button.Name + " | " + button.Text) {
		totals = addSum(totals, price)
	}
	if len(totals) == 0 && len(items) == 1 && !o.states(scopes[len(scopes)-1], words.Extra) {
		if prices := words.Prices(items[0]); len(prices) > 0 {
			totals = []string{strings.Join(prices, " or ") + " (the listed price)"}
		}
	}
	if len(totals) > 0 && len(items) == 0 {
		items, _ = nearest(scopes[at:], o.unpriced)
	}
	when, _ := nearest(scopes, func(b *block) []string { return o.details(b, words.When) })
	address, _ := nearest(scopes, func(b *block) []string { return o.details(b, words.Address) })

	var values []api.Value
	add := func(label string, texts []string, most int) {
		if len(texts) > most {
			texts = append(texts[:most:most], fmt.Sprintf("and %d more", len(texts)-most))
		}
		for _, text := range texts {
			values = append(values, api.Value{Label: label, Text: Clip(text, longestOrderText), Origin: api.FromPage, Host: p.Top.Site, Field: api.OrderField})
		}
	}
	add(TotalLabel, totals, mostTotals)
	add("Item", items, mostItems)
	add("When", when, mostTotals)
	add("Address", address, 2)
	return values
}

// nearest returns what the first scope with anything holds, and that scope's index, or else 0.
func nearest(scopes []*block, find func(*block) []string) ([]string, int) {
	for i, b := range scopes {
		if found := find(b); len(found) > 0 {
			return found, i
		}
	}
	return nil, 0
}

func (b *block) holds(line int) bool { return line >= b.first && line < b.end }

// orderReader reads each line once, however many blocks hold it.
type orderReader struct {
	*Page
	button *Control
	read   map[int]*words.Line
}

// scopes returns the blocks around the button, from the smallest, and on through
// the pages that hold its frame. In a list of offers they end at the button's own.
func (o orderReader) scopes() []*block {
	scopes := []*block{o.button.block}
	for b := o.button.block.parent; b != nil; b = b.parent {
		inner := scopes[len(scopes)-1]
		if b.first == inner.first && b.end == inner.end {
			continue
		}
		if (o.hasRival(b, inner) || inner.kind == "modal" && len(o.totals(inner)) > 0) && len(o.items(inner)) > 0 {
			break
		}
		scopes = append(scopes, b)
	}
	return scopes
}

// hasRival reports whether b holds another offer, with a price and a button of its own, beside inner.
func (o orderReader) hasRival(b, inner *block) bool {
	return slices.ContainsFunc(o.Controls, func(c *Control) bool {
		if !b.holds(c.line) || inner.holds(c.line) || c.Role != o.button.Role || c.Name != o.button.Name && !words.Pays(c.Role, c.Name) {
			return false
		}
		own := c.block
		for own.parent != nil && !own.parent.holds(o.button.line) {
			own = own.parent
		}
		return !own.holds(o.button.line) && len(o.items(own)) > 0
	})
}

// at returns line i, read. It is empty in a menu or a footer that the button is not in.
func (o orderReader) at(i int) *words.Line {
	if o.read[i] != nil {
		return o.read[i]
	}
	o.read[i] = &words.Line{}
	if i < 0 || i >= len(o.lines) {
		return o.read[i]
	}
	l := o.lines[i]
	// A table's row holds its links in its own line.
	if c := l.control; c != nil && c != o.button && (c.Role == "link" && len(c.block.cells) < 2 || c.Role == "radio" && c.Is("checked")) {
		l.text = c.Name
	}
	apart := l.region != nil && !l.region.holds(o.button.line) && l.region.kind != "aside" && l.region.kind != "modal"
	if !apart && l.text != "" && len(l.text) <= longestRow {
		*o.read[i] = words.ReadLine(l.text)
	}
	return o.read[i]
}

// sums returns the amounts of line i. A bare one takes the caption that stands above it, as in a dl.
func (o orderReader) sums(i int) []words.Sum {
	l, above := o.at(i), o.at(i-1)
	if above.Note && len(above.Sums) == 0 {
		above = o.at(i - 2)
	}
	if !l.Bare || len(above.Sums) > 0 || above.Value != "" || !above.Caption.OfSum() {
		return l.Sums
	}
	sums := slices.Clone(l.Sums)
	for i := range sums {
		sums[i].Caption = above.Caption
	}
	return sums
}

func hasCaption(sums []words.Sum, captions ...words.Caption) bool {
	return slices.ContainsFunc(sums, func(s words.Sum) bool { return slices.Contains(captions, s.Caption) })
}

// states reports whether the block has a sum with one of the captions.
func (o orderReader) states(b *block, captions ...words.Caption) bool {
	for i := b.first; i < b.end; i++ {
		if hasCaption(o.sums(i), captions...) {
			return true
		}
	}
	return false
}

// totals returns the block's last total, and every other that nothing explains as a step towards it.
func (o orderReader) totals(b *block) (totals []string) {
	var found []words.Sum
	adjusted := false
	for i := b.first; i < b.end; i++ {
		for _, s := range o.sums(i) {
			if s.Caption == words.Extra {
				adjusted = true
			} else if s.Caption.OfSum() && (s.Caption != words.PerhapsTotal || !hasCaption(found, words.Total, words.GrandTotal)) {
				found = slices.DeleteFunc(found, func(earlier words.Sum) bool {
					return adjusted && earlier.Caption <= s.Caption || earlier.Caption == words.PerhapsTotal && s.Caption > earlier.Caption
				})
				found, adjusted = append(found, s), false
			}
		}
	}
	for _, s := range found {
		totals = addSum(totals, s.Text)
	}
	return totals
}

// addSum adds an amount, unless it is there in another spacing.
func addSum(sums []string, sum string) []string {
	if slices.ContainsFunc(sums, func(s string) bool { return strings.ReplaceAll(s, " ", "") == strings.ReplaceAll(sum, " ", "") }) {
		return sums
	}
	return append(sums, sum)
}

// items returns the block's priced lines. Those after the total are other offers, unless there are none before it.
func (o orderReader) items(b *block) (items []string) {
	sure := o.states(b, words.Total, words.GrandTotal)
	for i := b.first; i < b.end; i++ {
		l, sums := o.at(i), o.sums(i)
		if len(items) > 0 && (hasCaption(sums, words.Total, words.GrandTotal) || !sure && hasCaption(sums, words.PerhapsTotal)) {
			break
		}
		if len(sums) == 0 || l.Note || l.Caption == words.Countdown || l.Caption == words.Extra ||
			hasCaption(sums, words.Extra, words.Total, words.GrandTotal) || !sure && hasCaption(sums, words.PerhapsTotal) {
			continue
		}
		text := strings.ReplaceAll(l.Text, " | ", " · ")
		if l.Bare || l.Caption == words.Price {
			text = o.named(i)
		}
		// A long item loses words, and not its price.
		if price := sums[len(sums)-1].Text; len(text) > longestOrderText && len(price) < longestOrderText/2 {
			text = Clip(text, longestOrderText-len(price)-1) + " " + price
		}
		if text != "" {
			items = append(items, text)
		}
	}
	return items
}

// named returns the price on line i with the words that lead up to it, or "" if there are none.
func (o orderReader) named(i int) string {
	first := i
	for first > max(0, i-mostDetailLines) && len(o.at(first-1).Sums) == 0 {
		first--
	}
	for worded := i - 1; worded >= first; worded-- {
		if l := o.at(worded); l.Text == "" || l.Bare || l.Caption != words.NoCaption && l.Caption != words.PerhapsTotal {
			continue
		}
		// The smallest block that holds the price and some words is the item's own, unless it holds other prices.
		if own := o.smallest(worded, i); own.first >= first {
			worded = own.first
		}
		return o.join(worded, i+1, " · ")
	}
	return ""
}

// smallest returns the smallest block that holds two lines. Blocks are in the order of their starts.
func (o orderReader) smallest(first, last int) *block {
	n, _ := slices.BinarySearchFunc(o.blocks, first+1, func(b *block, line int) int { return b.first - line })
	b := o.blocks[n-1]
	for b.parent != nil && (!b.holds(first) || !b.holds(last)) {
		b = b.parent
	}
	return b
}

func (o orderReader) join(first, end int, between string) string {
	var texts []string
	for i := first; i < end; i++ {
		l := o.at(i)
		if c := o.lines[i].control; c != nil && c.Role == "spinbutton" && c.Value != "" && !c.Is("secret") {
			texts = append(texts, c.Name+" "+c.Value)
		} else if l.Text != "" && l.Caption != words.Countdown && !strings.HasPrefix(l.Text, "(image: ") {
			texts = append(texts, strings.TrimRight(l.Text, ", "))
		}
	}
	return strings.Join(texts, between)
}

// unpriced returns the entries of a summary that lists what is bought without prices.
func (o orderReader) unpriced(b *block) (items []string) {
	for _, entry := range o.blocks {
		if entry.kind != "item" || !b.holds(entry.first) || entry.end == entry.first || o.lines[entry.first].control != nil {
			continue
		}
		if l := o.at(entry.first); l.Text != "" && !l.Bare && l.Caption == words.NoCaption {
			items = append(items, o.join(entry.first, min(entry.end, entry.first+mostDetailLines), " · "))
		}
	}
	return items
}

// details returns the texts that a caption, of an address or a time, stands before.
func (o orderReader) details(b *block, caption words.Caption) (details []string) {
	for i := b.first; i < b.end; i++ {
		l := o.at(i)
		if l.Caption != caption || o.lines[i].control != nil {
			continue
		}
		text := l.Value
		if text == "" {
			text = o.below(i, b.end, caption)
		}
		if caption == words.When {
			// A row of headings, "Date | Guests | Price", states no time.
			if !strings.ContainsFunc(text, unicode.IsDigit) {
				continue
			}
			text = l.Label + ": " + text
		}
		if text != "" && !slices.Contains(details, text) {
			details = append(details, text)
		}
	}
	return details
}

// below returns the lines under the caption on line i, up to whatever comes next.
func (o orderReader) below(i, limit int, caption words.Caption) string {
	first := i + 1
	// "Change" may stand between, and so may the saved addresses that are not chosen.
	for ; first < limit; first++ {
		if c := o.lines[first].control; c == nil || c.IsField() && (c.Role != "radio" || c.Is("checked")) {
			break
		}
	}
	if first >= limit || o.at(first).Caption != words.NoCaption || o.at(first).Text == "" {
		return ""
	}
	if o.lines[first].control != nil || caption == words.When {
		return o.at(first).Text
	}
	end := first
	for limit = min(limit, first+mostDetailLines, o.smallest(i, first).end); end < limit; end++ {
		if l := o.at(end); o.lines[end].control != nil || o.lines[end].mark != "" || l.Caption != words.NoCaption || len(l.Sums) > 0 || l.Value != "" {
			break
		}
	}
	// What follows the address's own paragraph is something else.
	if own := o.smallest(first, min(first+1, end-1)); end > first && !own.holds(i) {
		end = min(end, own.end)
	}
	return o.join(first, end, ", ")
}
