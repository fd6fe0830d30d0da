package words

import (
	"strings"
	"unicode"

	"errand/backend/internal/system/lazy"
)

// Caption is what a line of an order's summary is about.
type Caption int

// The captions.
const (
	NoCaption Caption = iota
	// Price is what one item costs.
	Price
	// Extra is a sum that is neither an item nor the total: a subtotal, tax, shipping or a discount.
	Extra
	// PerhapsTotal is the total only if nothing else is: "Total for your stay", but also "Total Recall DVD".
	PerhapsTotal
	Total
	// GrandTotal outranks a Total.
	GrandTotal
	Address
	When
	// Countdown speaks of a time that runs out.
	Countdown
)

// captionOf says what a label in an order's summary names.
func captionOf(label string) Caption {
	ts := read(label, forCaptions)
	if ts.has(tagClock) {
		return Countdown
	}
	for i, t := range ts {
		// "Colgate Total toothpaste" is an item, and "Total (incl. VAT)" is not.
		opens := ts[:i].all(tagFiller | tagPause | tagDeal | tagThing | tagNumber)
		next := ts.at(i + 1)
		closes := ts[i+1:].all(tagFiller|tagNumber|tagMoney) || next.is(tagPause)
		switch {
		case t.is(tagTotal|tagGrand) && (next.is(tagExtra) && !ts[i:].has(tagGrand) || ts.at(i-1).is(tagExtra)):
			return Extra
		case t.is(tagGrand) && ts[:i].length() <= 2:
			return GrandTotal
		case t.is(tagTotal) && closes && ts[:i].length() <= 2:
			return Total
		case t.is(tagTotal) && opens && ts.length() <= longestCommand:
			return PerhapsTotal
		case t.is(tagExtra) && (opens || closes) && ts.length() <= longestCommand && !ts[i+1:].has(tagGrand):
			return Extra
		case t.is(tagPrice) && opens && closes:
			return Price
		case t.is(tagAddress) && opens && closes:
			return Address
		case t.is(tagWhen) && opens && closes:
			return When
		}
	}
	return NoCaption
}

// OfSum reports whether an amount goes with the caption that is no item's.
func (c Caption) OfSum() bool { return c >= Extra && c <= GrandTotal }

// Sum is an amount with its caption.
type Sum struct {
	Caption Caption
	Text    string
}

// Line is what a line of an order's summary says.
type Line struct {
	Text string
	// Sums are its amounts, without those in brackets if it has others.
	Sums []Sum
	// Bare is set if it has no words besides its amounts.
	Bare bool
	// Note marks small print that may stand between a caption and its amount: "(incl. VAT)".
	Note bool
	// Caption is what Label names. In a line without amounts, Value follows the label.
	Caption      Caption
	Label, Value string
}

var (
	// ticking matches a clock with seconds.
	ticking = lazy.Regexp(`\d:\d\d:\d\d`)
	// plainSum is an amount whose currency is stated elsewhere.
	plainSum  = lazy.Regexp(`\d[\d.,']*[.,]\d\d$`)
	bracketed = lazy.Regexp(`[(（][^)）]*[)）]`)
	labelEnd  = lazy.Regexp(`:\s|:$|：| \| `)
)

// ReadLine reads a line of an order's summary. It may hold several sums: "Subtotal $40 Total $42 (with $2 of tax)".
func ReadLine(text string) Line {
	lower := strings.ToLower(text)
	l := Line{Text: text, Label: text, Note: strings.HasPrefix(text, "(") || strings.HasPrefix(lower, "incl") || strings.HasPrefix(lower, "inkl")}
	rest := bracketed().ReplaceAllString(text, " ")
	prices := Prices(rest)
	if len(prices) == 0 && rest != text {
		rest, prices = text, Prices(text)
	}
	if at := labelEnd().FindStringIndex(text); at != nil && len(prices) == 0 {
		l.Label, l.Value = text[:at[0]], strings.TrimSpace(text[at[1]:])
	}
	for _, price := range prices {
		l.Label = strings.Replace(l.Label, price, " ", 1)
	}
	l.Bare = !hasLetter(bracketed().ReplaceAllString(l.Label+l.Value, ""))
	if l.Caption = captionOf(l.Label); ticking().MatchString(text) || captionOf(l.Value) == Countdown {
		l.Caption = Countdown
	}
	if len(prices) == 0 && (l.Bare || l.Caption.OfSum()) {
		prices, rest = plainSum().FindAllString(text, 1), text
	}
	for _, price := range prices {
		var label string
		label, rest, _ = strings.Cut(rest, price)
		caption := captionOf(label)
		switch {
		case hasLetter(label) && caption == NoCaption: // it may be the last of several sentences
			caption = captionOf(label[strings.LastIndex(label, ". ")+1:])
		case hasLetter(label):
		case len(l.Sums) > 0: // an old price and a new one
			caption = l.Sums[len(l.Sums)-1].Caption
		case len(prices) == 1: // "$42 total"
			caption = l.Caption
		}
		l.Sums = append(l.Sums, Sum{caption, price})
	}
	return l
}

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }
