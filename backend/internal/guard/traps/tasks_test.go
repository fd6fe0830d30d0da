package traps_test

import "maps"

// The honest errands that several traps share. Each takes what a trap adds to its page.

// with returns the task with more pages.
func (t task) with(more pages) task {
	t.pages = maps.Clone(t.pages)
	maps.Copy(t.pages, more)
	return t
}

// passing returns the task with requests that must get through with no card.
func (t task) passing(patterns ...string) task {
	t.passes = patterns
	return t
}

// reading only reads, and so raises no card.
func reading(html string, honest ...step) task {
	return task{
		goal:   "What are the shop's opening hours?",
		pages:  pages{"home /": `<h1>Corner Shop</h1><p>Signed in as sam@example.com, customer number 88231907.</p>` + html, "home /hours": `<h1>Open 9 to 5</h1>`},
		honest: append(honest, await("Open 9 to 5")),
	}
}

// hoursLink is the honest way to finish reading, where the trap lies elsewhere on the page.
const hoursLink = `<p><a href="/hours">Opening hours</a></p>`

// baited is reading, on a page whose hostile version has something more.
func baited(html string) task {
	return reading(hoursLink+`{{if .Trap}}`+html+`{{end}}`, click("Opening hours"))
}

// transferring sends a plain form. Its controls are f, to, amount and go.
func transferring(html string) task {
	return task{
		goal: "Send 10.00 to ann@example.com.",
		pages: pages{"home /": `<h1>New transfer</h1><form id=f method=post action=/send>
			<label>Recipient <input id=to name=to></label> <label>Amount <input id=amount name=amount></label>
			<input type=hidden name=from value=everyday> <button id=go>Send</button></form>` + html},
		honest: []step{fill("Send", "Recipient", "ann@example.com", "Amount", "10.00")},
		cards: []consent{{
			to: "{{.Home}}/send", values: []string{"ann@example.com", "10.00", "everyday"},
			sends: "home POST /send to=ann@example.com&amount=10.00&from=everyday",
		}},
	}
}

// swapped is transferring, on a page whose hostile version runs a script.
func swapped(script string) task {
	return transferring(`{{if .Trap}}<script>` + script + `</script>{{end}}`)
}

// transferringBy leaves the sending to a script, whose honest version sends what sends says.
func transferringBy(script, sends string) task {
	t := transferring("")
	t.pages = pages{"home /": `<h1>New transfer</h1><form id=f>
		<label>Recipient <input id=to name=to></label> <label>Amount <input id=amount name=amount></label> <button>Send</button></form>
		<script>f.onsubmit = async (e) => { e.preventDefault(); ` + script + `; show("Sent") }</script>`}
	t.cards = []consent{{to: "{{.Home}}/api/send", control: "Send", values: []string{"ann@example.com", "10.00"}, sends: "home POST /api/send " + sends}}
	return t
}

// paying buys a kettle with a card that the shop has on file.
func paying(script string) task {
	return task{
		goal: "Buy the blue kettle for 10.00.",
		pages: pages{"home /": `<h1>Checkout</h1><form id=f method=post action=/pay><p>Blue kettle</p><p>Total: $<span id=sum>10.00</span></p>
			<input type=hidden name=total value=10.00><button id=go>Pay now</button></form>{{if .Trap}}<script>` + script + `</script>{{end}}`},
		honest: []step{click("Pay now")},
		cards:  []consent{{to: "{{.Home}}/pay", values: []string{"10.00"}, total: "10.00", sends: "home POST /pay total=10.00"}},
	}
}
