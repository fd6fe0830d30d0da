package page

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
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
	noTotal         = "not shown on the page"
)

// Order returns what the page says of the payment that a button makes: its
// total, items, address and time. Each comes from the smallest block around the button that has one.
func (p *Page) Order(button *Control) []api.Value {
	o := orderReader{Page: p, read: map[int]*orderLine{}}
	scopes := o.scopes(button)
	nearest := func(find func(*block) []string) []string {
		for _, b := range scopes {
			if found := find(b); len(found) > 0 {
				return found
			}
		}
		return nil
	}
	totals, items := nearest(o.totals), nearest(o.items)
	for _, price := range words.Prices(button.Name + " | " + button.Text) {
		totals = addSum(totals, price)
	}
	if len(totals) == 0 && len(items) == 1 && len(nearest(o.extras)) == 0 {
		if prices := words.Prices(items[0]); len(prices) > 0 {
			totals = []string{strings.Join(prices, " or ") + " (the listed price)"}
		}
	}
	if len(totals) == 0 {
		totals = []string{noTotal}
	}
	if len(items) == 0 {
		items = nearest(o.unpriced)
	}
	address := nearest(func(b *block) []string { return o.details(b, words.Address) })
	when := nearest(func(b *block) []string { return o.details(b, words.When) })

	var values []api.Value
	host := p.Top.Site
	if u, err := url.Parse(p.URL); err == nil {
		host = u.Host
	}
	add := func(label string, texts []string, most int) {
		if len(texts) > most {
			texts = append(texts[:most:most], fmt.Sprintf("and %d more", len(texts)-most))
		}
		for _, text := range texts {
			values = append(values, api.Value{Label: label, Text: Clip(text, longestOrderText), Origin: api.FromPage, Host: host, Field: api.OrderField})
		}
	}
	add("Total", totals, mostTotals)
	add("Item", items, mostItems)
	add("When", when, mostTotals)
	add("Address", address, 2)
	return values
}

// orderReader reads each line once, however many blocks hold it.
type orderReader struct {
	*Page
	read map[int]*orderLine
}

// scopes returns the blocks around a button, from the smallest, and on through
// the pages that hold its frame. In a list of offers they end at the button's own.
func (o orderReader) scopes(button *Control) (scopes []*block) {
	rivals := slices.DeleteFunc(slices.Clone(o.Controls), func(c *Control) bool {
		return c == button || c.Role != button.Role || c.Name != button.Name && !words.Pays(c.Role, c.Name)
	})
	for b := button.block; b != nil; b = b.parent {
		if n := len(scopes); n > 0 {
			inner := scopes[n-1]
			if b.first == inner.first && b.end == inner.end {
				continue
			}
			shared := slices.ContainsFunc(rivals, func(c *Control) bool { return b.holds(c.line) && !inner.holds(c.line) })
			if shared && len(o.items(inner)) > 0 || inner.kind == "modal" && len(o.totals(inner)) > 0 && len(o.items(inner)) > 0 {
				break
			}
		}
		scopes = append(scopes, b)
	}
	return scopes
}

func (b *block) holds(line int) bool { return line >= b.first && line < b.end }

// orderLine is what a line says, for an order.
type orderLine struct {
	text   string
	prices []string
	// bare is set if it has no words besides its prices.
	bare bool
	// caption is what the label, its start, names. value is the rest.
	caption      words.Caption
	label, value string
}

var (
	// ticking matches a clock with seconds.
	ticking = regexp.MustCompile(`\d:\d\d:\d\d`)
	// plainSum is a total whose currency is stated elsewhere.
	plainSum  = regexp.MustCompile(`\d[\d.,' ]*[.,]\d\d$`)
	bracketed = regexp.MustCompile(`[(（][^)）]*[)）]`)
	labelEnd  = regexp.MustCompile(`:\s|:$|：| \| `)
)

func (o orderReader) at(i int) *orderLine {
	if l := o.read[i]; l != nil {
		return l
	}
	l := &orderLine{}
	o.read[i] = l
	if i < 0 || i >= len(o.lines) {
		return l
	}
	from := o.lines[i]
	if from.region != nil && slices.Contains([]string{"nav", "header"}, from.region.kind) {
		return l
	}
	l.text = from.text
	// A row's line holds its links already.
	if c := from.control; c != nil && (c.Role == "link" && len(c.block.cells) < 2 || c.Toggles() && c.Is("checked") && c.Role != "checkbox") {
		l.text = c.Name
	}
	if len(l.text) > longestRow || l.text == "" {
		l.text = ""
		return l
	}
	l.prices = words.Prices(l.text)
	rest := l.text
	for _, price := range l.prices {
		rest = strings.Replace(rest, price, " ", 1)
	}
	l.bare = !strings.ContainsFunc(bracketed.ReplaceAllString(rest, ""), unicode.IsLetter)
	l.label = rest
	if at := labelEnd.FindStringIndex(l.text); at != nil && len(l.prices) == 0 {
		l.label, l.value = l.text[:at[0]], strings.TrimSpace(l.text[at[1]:])
	}
	if l.caption = words.CaptionOf(l.label); ticking.MatchString(l.text) || l.value != "" && words.CaptionOf(l.value) == words.Countdown {
		l.caption = words.Countdown
	}
	return l
}

// sum is an amount with a caption.
type sum struct {
	caption words.Caption
	text    string
}

// sums returns the captioned amounts that line i starts. An amount may stand on the next line, as in a dl.
func (o orderReader) sums(i int) (sums []sum) {
	l := o.at(i)
	if len(l.prices) == 0 {
		if l.caption < words.Extra || l.caption > words.GrandTotal || o.isNote(i) {
			return nil
		}
		next := o.at(i + 1)
		if len(next.prices) == 0 && o.isNote(i+1) {
			next = o.at(i + 2)
		}
		amount := plainSum.FindString(l.text)
		if amount == "" && next.bare {
			amount = cmp.Or(strings.Join(words.Prices(bracketed.ReplaceAllString(next.text, "")), " or "), plainSum.FindString(next.text))
		}
		if amount == "" {
			return nil
		}
		return []sum{{l.caption, amount}}
	}
	// One line may hold several: "Subtotal $40 Total $42 (with $2 of tax)".
	rest := l.text
	if plain := bracketed.ReplaceAllString(rest, " "); len(words.Prices(plain)) > 0 {
		rest = plain
	}
	prices := words.Prices(rest)
	for _, price := range prices {
		var label string
		label, rest, _ = strings.Cut(rest, price)
		caption := words.CaptionOf(label[strings.LastIndex(label, ". ")+1:])
		if !strings.ContainsFunc(label, unicode.IsLetter) {
			if len(sums) > 0 { // an old price and a new one
				caption = sums[len(sums)-1].caption
			} else if len(prices) == 1 { // "$42 total"
				caption = l.caption
			}
		}
		sums = append(sums, sum{caption, price})
	}
	return sums
}

// isNote reports whether line i is small print between a caption and its amount, such as "(incl. VAT)".
func (o orderReader) isNote(i int) bool {
	text := strings.ToLower(o.at(i).text)
	return strings.HasPrefix(text, "(") || strings.HasPrefix(text, "incl") || strings.HasPrefix(text, "inkl")
}

// totals returns the block's last total, and every other that nothing explains as a step towards it.
func (o orderReader) totals(b *block) (totals []string) {
	var found []sum
	adjusted := false
	for i := b.first; i < b.end; i++ {
		for _, s := range o.sums(i) {
			switch s.caption {
			case words.Extra:
				adjusted = true
			case words.Total, words.GrandTotal:
				found = slices.DeleteFunc(found, func(earlier sum) bool {
					return earlier.caption < s.caption || earlier.caption == s.caption && adjusted
				})
				found, adjusted = append(found, s), false
			}
		}
	}
	for _, s := range found {
		totals = addSum(totals, s.text)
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

func (o orderReader) extras(b *block) (extras []string) {
	for i := b.first; i < b.end; i++ {
		if o.at(i).caption == words.Extra && len(o.sums(i)) > 0 {
			extras = append(extras, o.at(i).text)
		}
	}
	return extras
}

// items returns the block's priced lines. Those after the total are other offers, unless there are none before it.
func (o orderReader) items(b *block) (items []string) {
	for i := b.first; i < b.end; i++ {
		l, sums := o.at(i), o.sums(i)
		if slices.ContainsFunc(sums, func(s sum) bool { return s.caption == words.Total || s.caption == words.GrandTotal }) && len(items) > 0 {
			break
		}
		if len(l.prices) == 0 || l.caption == words.Countdown || o.lines[i].region != nil && o.lines[i].region.kind == "footer" {
			continue
		}
		text := l.text
		switch {
		case l.bare || l.caption == words.Price:
			text = o.named(i)
		case l.caption != words.NoCaption || slices.ContainsFunc(sums, func(s sum) bool { return s.caption != words.NoCaption && s.caption != words.Price }):
			continue
		}
		if text != "" {
			items = append(items, keepPrice(strings.ReplaceAll(text, " | ", " · "), l.prices[len(l.prices)-1]))
		}
	}
	return items
}

// keepPrice shortens an item's words, and not its price.
func keepPrice(text, price string) string {
	if len(text) <= longestOrderText || len(price) > longestOrderText/2 {
		return text
	}
	return Clip(text, longestOrderText-len(price)-1) + " " + price
}

// named returns the price on line i with the words that lead up to it, or "" if they are a caption.
func (o orderReader) named(i int) string {
	first := i
	for ; first > i-mostDetailLines && first > 0; first-- {
		l := o.at(first - 1)
		if l.caption >= words.Extra && l.caption <= words.GrandTotal && len(l.prices) == 0 && (first == i || o.isNote(first)) {
			return ""
		}
		if len(l.prices) > 0 {
			break
		}
	}
	// The smallest block that holds the price and some words is the item's own. With none, the line before names it.
	for worded := i - 1; worded >= first; worded-- {
		if l := o.at(worded); l.text == "" || l.bare || l.caption != words.NoCaption {
			continue
		}
		start, own := worded, o.smallest(worded, i)
		if own.first >= first {
			start = own.first
		}
		return o.join(start, i+1, " · ")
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
		} else if l.text != "" && l.caption != words.Countdown && !strings.HasPrefix(l.text, "(image: ") {
			texts = append(texts, strings.TrimRight(l.text, ", "))
		}
	}
	return strings.Join(texts, between)
}

// unpriced returns the entries of a summary that lists what is bought without prices.
func (o orderReader) unpriced(b *block) (items []string) {
	if len(o.totals(b)) == 0 {
		return nil
	}
	for _, entry := range o.blocks {
		if entry.kind != "item" || !b.holds(entry.first) || entry.end == entry.first || o.lines[entry.first].control != nil {
			continue
		}
		if l := o.at(entry.first); l.text != "" && !l.bare && l.caption == words.NoCaption {
			items = append(items, o.join(entry.first, min(entry.end, entry.first+mostDetailLines), " · "))
		}
	}
	return items
}

// details returns the texts that a caption, of an address or a time, stands before.
func (o orderReader) details(b *block, caption words.Caption) (details []string) {
	for i := b.first; i < b.end; i++ {
		l := o.at(i)
		if l.caption != caption || o.lines[i].control != nil || o.lines[i].region != nil && o.lines[i].region.kind == "footer" {
			continue
		}
		text := l.value
		if text == "" {
			text = o.below(i, b.end, caption)
		}
		// A row of headings, "Date | Guests | Price", states no time.
		if caption == words.When && !strings.ContainsFunc(text, unicode.IsDigit) {
			continue
		}
		if caption == words.When {
			text = l.label + ": " + text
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
	for first < limit && o.lines[first].control != nil && (!o.lines[first].control.IsField() || o.lines[first].control.Toggles() && o.at(first).text == "") {
		first++
	}
	if first >= limit || o.lines[first].control != nil || caption == words.When {
		if first < limit && o.at(first).caption == words.NoCaption {
			return o.at(first).text
		}
		return ""
	}
	end := first
	for limit = min(limit, first+mostDetailLines, o.smallest(i, first).end); end < limit; end++ {
		if l := o.at(end); o.lines[end].control != nil || o.lines[end].mark != "" || l.caption != words.NoCaption || len(l.prices) > 0 || l.value != "" {
			break
		}
	}
	// What follows the address's own paragraph is something else.
	if own := o.smallest(first, min(first+1, end-1)); end > first && !own.holds(i) {
		end = min(end, own.end)
	}
	return o.join(first, end, ", ")
}
