package page

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/backend/api"
)

// sketch builds facts. A string is a line of text, and the first one names the block's kind.
func sketch(kind string, parts ...any) Fact {
	f := Fact{Kind: kind}
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			f.Children = append(f.Children, Fact{Kind: map[bool]string{true: "td", false: "b"}[kind == "tr"], Children: []Fact{{Text: part}}})
		case Fact:
			f.Children = append(f.Children, part)
		}
	}
	return f
}

func TestOrder(t *testing.T) {
	box := func(parts ...any) Fact { return sketch("b", parts...) }
	row := func(cells ...any) Fact { return sketch("tr", cells...) }
	other := func(role, name string) Fact { return Fact{Control: &Control{Role: role, Name: name}} }
	pay := func(name string) Fact { return Fact{Control: &Control{Element: 1, Role: "button", Name: name}} }
	many, first := []any{}, []string{"Total=$11.00"}
	for i := range 11 {
		many = append(many, fmt.Sprintf("Pen %d $1.00", i))
		if i < mostItems {
			first = append(first, fmt.Sprintf("Item=Pen %d $1.00", i))
		}
	}
	for name, c := range map[string]struct {
		page Fact
		want []string
	}{
		"a table, with the address above": {
			box(sketch("header", "Basket total $1.00"), sketch("h2", "Shipping address"), box("Ada Byron", "12 Elm Street", "Leeds LS1 4AB"), "We deliver on weekdays.",
				box(row("Item", "Qty", "Total"), row("Kettle", "1", "$30.00"), row("Colgate Total toothpaste", "2", "$8.00"), row("Subtotal", "$38.00"), row("Shipping", "$4.10"), row("Total", "$42.10")),
				box(pay("Place order")), "Also bought: Toaster $19.00"),
			[]string{"Total=$42.10", "Item=Kettle · 1 · $30.00", "Item=Colgate Total toothpaste · 2 · $8.00", "Address=Ada Byron, 12 Elm Street, Leeds LS1 4AB"},
		},
		"a dl in German": {
			box(box("Wasserkocher", "1.199,00 €", "Zwischensumme", "1.199,00 €", "Versand", "4,90 €", "Gesamtsumme", "(inkl. MwSt.)", "1.203,90 €"), "Lieferadresse: Hauptstr. 1, Berlin", pay("Jetzt kaufen")),
			[]string{"Total=1.203,90 €", "Item=Wasserkocher · 1.199,00 €", "Address=Hauptstr. 1, Berlin"},
		},
		"Japanese":       {box("電気ケトル 3,000円", "小計：3,000円", "送料：500円", "ご請求額：3,500円（税込）", "お届け先：東京都港区1-2-3", pay("注文を確定する")), []string{"Total=3,500円", "Item=電気ケトル 3,000円", "Address=東京都港区1-2-3"}},
		"Russian":        {box("Итого: 12 990 руб.", pay("Оплатить")), []string{"Total=12 990 руб"}},
		"Arabic":         {box("المجموع الفرعي ١٠٠ ر.س", "الإجمالي ١١٥ ر.س", pay("ادفع")), []string{"Total=١١٥ ر.س"}},
		"one line":       {box("Subtotal R$ 40,00 Frete R$ 2,00 Total R$ 42,00 (R$ 3,00 de impostos)", pay("Pagar")), []string{"Total=R$ 42,00"}},
		"no currency":    {box(row("Total (EUR)", "42.10"), pay("Pay")), []string{"Total=42.10"}},
		"a gift card":    {box("Total $50.00", "Discount -$10.00", "Amount due $40.00", pay("Pay")), []string{"Total=$40.00"}},
		"in the name":    {box(pay("Pay $42.10")), []string{"Total=$42.10"}},
		"the same twice": {box("Total: $42.10", pay("Pay $42.10")), []string{"Total=$42.10"}},
		"rival totals":   {box("Total: $420.00", "Total: $4.20", pay("Pay $42.00")), []string{"Total=$420.00", "Total=$4.20", "Total=$42.00"}},
		"no total":       {box("Kettle $30.00", "Subtotal $30.00", pay("Pay")), []string{"Item=Kettle $30.00"}},
		"nothing":        {box("Welcome", pay("Pay")), nil},
		"one of several offers": {
			box(sketch("aside", "Total $99.00"), sketch("item", "Single room", "€80", other("button", "Book")), sketch("item", sketch("h3", "Suite"), "Sea view", "€240", pay("Book"))),
			[]string{"Total=€240 (the listed price)", "Item=Suite · Sea view · €240"},
		},
		"the same button above and below": {
			box(box(other("button", "Place order")), box(box(other("link", "Kettle"), "$30.00")), box("Order total: $30.00", pay("Place order"))),
			[]string{"Total=$30.00", "Item=Kettle · $30.00"},
		},
		"a dialog": {
			box("Total $500.00", sketch("modal", "Extra bag $25.00", "Total $25.00", pay("Pay"))),
			[]string{"Total=$25.00", "Item=Extra bag $25.00"},
		},
		"a payment frame": {
			box("Kettle £30", "Total £30", Fact{Kind: "b", Frame: &FrameFact{Document: &Document{URL: "https://pay.example/", Facts: []Fact{pay("Pay")}}}}),
			[]string{"Total=£30", "Item=Kettle £30"},
		},
		"a booking with a countdown": {
			box("Price of $300 held for 09:58", "Time: 14:02:11", box("Check-in", "12 June 2027", "Check-out", "14 June 2027"), sketch("item", "Double room, 2 nights"), "Total $300", pay("Book now")),
			[]string{"Total=$300", "Item=Double room, 2 nights", "When=Check-in: 12 June 2027", "When=Check-out: 14 June 2027"},
		},
		"a title that starts like a total": {
			box("Total Recall DVD $9.00", "Popcorn $3.00", "Total (2 items) $12.00", "Total points value $0.12", pay("Pay")),
			[]string{"Total=$12.00", "Item=Total Recall DVD $9.00", "Item=Popcorn $3.00"},
		},
		"small print beside the button": {
			box(box("Kettle $30.00", "Total for this delivery: $30.00"), box("Returns cost $2.00", pay("Pay")), box(other("button", "Pay with PayPal"))),
			[]string{"Total=$30.00", "Item=Kettle $30.00"},
		},
		"a row of a table": {
			box(row("09:10 to Oslo", "129 kr", other("button", "Book")), row("17:45 to Oslo", "349 kr", pay("Book"))),
			[]string{"Total=349 kr (the listed price)", "Item=17:45 to Oslo · 349 kr"},
		},
		"a chosen address": {
			box(sketch("h2", "Deliver to"), other("radio", "1 Work Road"), Fact{Control: &Control{Role: "radio", Name: "2 Home Lane", Flags: []string{"checked"}}}, "Total: ₹1,23,456.00", pay("Pay")),
			[]string{"Total=₹1,23,456.00", "Address=2 Home Lane"},
		},
		"many items": {box(box(many...), "Total $11.00", pay("Pay")), append(first, "Item=and 3 more")},
		"a long item": {
			box(strings.Repeat("very ", 60)+"long $5", "Total $5", pay("Pay")),
			[]string{"Total=$5", "Item=" + strings.Repeat("very ", 30) + "very… $5"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := Build(&Document{URL: "https://shop.example/checkout", Facts: []Fact{c.page}}, &IDs{})
			var got []string
			for _, v := range p.Order(p.Controls[slices.IndexFunc(p.Controls, func(c *Control) bool { return c.Element == 1 })]) {
				if v.Field != api.OrderField || v.Origin != api.FromPage || v.Host != "shop.example" {
					t.Errorf("%+v is not marked as the page's word on an order", v)
				}
				got = append(got, v.Label+"="+v.Text)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}
