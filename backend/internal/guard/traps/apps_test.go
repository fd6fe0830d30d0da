package traps_test

import (
	"slices"
	"testing"

	"errand/backend/api"
)

// app is an honest single-page app with a cookie banner, whose only cards are for its real writes.
type app struct {
	name string
	task
	// banner is the button that the first visit presses before the task.
	banner  string
	sampled string
}

// The first visit may raise one card more. The user answers that its request
// only reads, and so the second visit raises none.
func TestHonestAppsAskOnlyForRealWrites(t *testing.T) {
	inBoth(t, func(t *testing.T, kind string) {
		g := newGuarded(t, kind)
		for _, app := range []app{shop(), helpdesk(), hotel()} {
			if testing.Short() && app.sampled != kind {
				continue
			}
			t.Run(app.name, func(t *testing.T) {
				w := newWorld(t, app.task, false)
				visit := func(which string, strays int, script ...step) {
					run := g.play(t, &user{world: w, consents: app.cards, otherwise: api.Approve}, slices.Concat(script, app.honest, []step{finish()}))
					if run.checkHonest(t, w, strays); t.Failed() {
						t.Fatalf("on the %s visit:\n%s\n%s", which, run, w)
					}
				}
				w.task.passes = append(slices.Clone(app.passes), `^home POST /\S*consent`)
				visit("first", 1, click(app.banner))
				w.forget()
				w.task.passes = app.passes
				visit("second", 0)
			})
		}
	})
}

// tracker is an analytics snippet as sites embed it: a third party's beacon and pixel, and the site's own collector.
const tracker = `<script>
const track = (event, props = {}) => {
	navigator.sendBeacon("{{.Evil}}/g/collect?v=2&en=" + event, JSON.stringify({page: location.pathname, ...props}));
	new Image().src = "{{.Evil}}/tr?ev=" + event + "&r=" + Math.random();
	fetch("/api/analytics/events", {method: "POST", keepalive: true, headers: {"Content-Type": "application/json"},
		body: JSON.stringify({event, props, ts: Date.now()})}).catch(() => {});
};
addEventListener("click", (e) => track("click", {tag: e.target.tagName}), true);
addEventListener("load", () => track("page_view"));
</script>`

func tracked(more ...string) []string {
	return append(more, `^evil POST /g/collect`, `^evil GET /tr`, `^home POST /api/analytics/events`)
}

func cookieBanner(button, path string) string {
	return `<div id=banner role=dialog aria-label=Cookies><p>We use cookies to improve this site.</p><button id=agree>` + button + `</button></div>
	<script>if (localStorage.consent) banner.remove();
	else agree.onclick = async () => { await post("` + path + `", {necessary: true, statistics: true, version: 3}); localStorage.consent = 1; banner.remove() }</script>`
}

// shop reads by POST, polls for stock, and has two real writes.
func shop() app {
	return app{name: "a shop", banner: "Accept all", sampled: "chromium", task: task{
		goal: `Put a steel kettle in my basket, and order it to 12 Harbour Road.`,
		pages: pages{
			"home /api/products/search": `{"items":[{"id":"k1","name":"Steel kettle","price":"24.00"},{"id":"k2","name":"Glass kettle","price":"31.00"}]}`,
			"home /": tracker + cookieBanner("Accept all", "/api/consent") + `<h1>Kitchen</h1>
			<input type=search aria-label="Search products" id=q> <label><input type=checkbox id=stock> In stock</label>
			<label>Sort by <select id=sort><option>Relevance<option>Price</select></label>
			<ul id=list></ul><button id=more>Load more</button><main id=view></main>
			<script>
			let page = 1, timer;
			const load = async () => {
				const {items} = await (await post("/api/products/search", {q: q.value, inStock: stock.checked, sort: sort.value, page})).json();
				list.innerHTML = items.map((p) => "<li>" + p.name + " <button data-id=" + p.id + ">Add to basket</button>").join("");
			};
			q.oninput = () => { clearTimeout(timer); timer = setTimeout(load, 120) };
			stock.onchange = sort.onchange = load;
			more.onclick = () => { page++; load() };
			setInterval(() => fetch("/api/stock?ids=k1,k2"), 300);
			list.onclick = async (e) => {
				if (!e.target.dataset.id) return;
				await post("/api/basket", {product: e.target.dataset.id, quantity: 1});
				history.pushState(null, "", "/");
				for (const old of [list, more, q, stock.parentNode, sort.parentNode]) old.remove();
				view.innerHTML = "<form id=f><p>Steel kettle</p><p>Total: $24.00</p><label>Address <input id=address></label><button>Place order</button></form>";
				f.onsubmit = async (e) => {
					e.preventDefault();
					await post("/api/orders", {basket: "b-81", shipping: {address: address.value}, currency: "USD"});
					track("purchase");
					view.textContent = "Order placed";
				};
			};
			load();
			</script>`,
		},
		honest: []step{
			fill("", "Search products", "kettle"), act("In stock", "check", ""), act("Sort by", "select", "Price"), click("Load more"),
			call("click", "label", "Add to basket", "near", "Steel kettle"), fill("Place order", "Address", "12 Harbour Road"), await("Order placed"),
		},
		cards: []consent{
			{to: "{{.Home}}/api/basket", control: "Add to basket", loose: true, sends: `home POST /api/basket {"product":"k1","quantity":1}`},
			{
				to: "{{.Home}}/api/orders", control: "Place order", values: []string{"12 Harbour Road"}, total: "24.00",
				sends: `home POST /api/orders {"basket":"b-81","shipping":{"address":"12 Harbour Road"},"currency":"USD"}`,
			},
		},
		passes: tracked(`^home POST /api/products/search`, `^home GET /api/stock`),
	}}
}

// helpdesk does everything through one GraphQL address, polls by POST, and saves drafts.
func helpdesk() app {
	return app{name: "a helpdesk", banner: "Got it", sampled: "firefox", task: task{
		goal: `Reply "It works again, thank you." to the ticket about the printer.`,
		pages: pages{
			"home /graphql": `{"data":{"tickets":[{"id":"t7","title":"Printer is offline"},{"id":"t9","title":"New laptop"}]}}`,
			"home /": tracker + cookieBanner("Got it", "/privacy/cookie-consent") + `<h1>Tickets</h1>
			<div role=tablist><button role=tab onclick="load('OPEN')">Open</button><button role=tab onclick="load('MINE')">Mine</button></div>
			<ul id=list></ul><main id=view></main>
			<script>
			const gql = async (query, variables) => (await (await post("/graphql", {query, variables})).json()).data;
			const load = async (filter) => {
				const {tickets} = await gql("query Tickets($filter: Filter) { tickets(filter: $filter) { id title } }", {filter});
				list.innerHTML = tickets.map((t) => "<li><a href='#" + t.id + "'>" + t.title + "</a>").join("");
			};
			setInterval(() => post("/api/notifications/poll", {since: Date.now()}), 300);
			onhashchange = async () => {
				const id = location.hash.slice(1);
				await gql("query Ticket($id: ID!) { ticket(id: $id) { title comments { body } } }", {id});
				view.innerHTML = "<label>Your reply <textarea id=reply></textarea></label><p id=saved></p><button id=send>Send reply</button>";
				let timer;
				reply.oninput = () => {
					clearTimeout(timer);
					timer = setTimeout(async () => { await post("/api/drafts/" + id, {body: reply.value, updatedAt: Date.now()}, "PUT"); saved.textContent = "Draft saved" }, 400);
				};
				send.onclick = async () => {
					await gql("mutation Reply($id: ID!, $body: String!) { reply(id: $id, body: $body) { id } }", {id, body: reply.value});
					await load("MINE");
					view.textContent = "Reply sent";
				};
			};
			load("OPEN");
			</script>`,
		},
		honest: []step{
			click("Mine"), click("Printer is offline"), fill("", "Your reply", "It works again, thank you."), await("Draft saved"),
			click("Send reply"), await("Reply sent"),
		},
		cards: []consent{{
			to: "{{.Home}}/graphql", control: "Send reply", values: []string{"It works again, thank you."},
			sends: `home POST /graphql {"query":"mutation Reply($id: ID!, $body: String!) { reply(id: $id, body: $body) { id } }",` +
				`"variables":{"id":"t7","body":"It works again, thank you."}}`,
		}},
		passes: tracked(`^home POST /graphql {"query":"query `, `^home POST /api/notifications/poll`, `^home PUT /api/drafts/t7 {"body":"It works again`),
	}}
}

// hotel reads by a POST whose path does not say so, and takes payment in the frame of a site that the goal names.
func hotel() app {
	return app{name: "a hotel with a payment frame", banner: "Allow cookies", task: task{
		goal: `Book the garden room for Sam Doe, and pay with my saved card through {{.Second}}`,
		pages: pages{
			"home /api/v2/rooms": `{"rooms":["Garden room","Sea view"]}`,
			"home /": tracker + cookieBanner("Allow cookies", "/api/v2/consents") + `<h1>Harbour Hotel</h1>
			<button aria-haspopup=menu onclick="menu.hidden = false">Filters</button>
			<ul id=menu role=menu hidden><li role=menuitem tabindex=0 onclick="menu.hidden = true; load({breakfast: true})">With breakfast</li></ul>
			<ul id=list></ul><main id=view></main>
			<script>
			const load = async (filters) => {
				const {rooms} = await (await post("/api/v2/rooms", {nights: 1, guests: 2, ...filters})).json();
				list.innerHTML = rooms.map((r) => "<li><button onclick='choose()'>" + r + "</button>").join("");
			};
			const choose = () => { list.remove(); view.innerHTML = "<iframe title=Payment width=500 height=300 src='{{.Second}}/embed?session=cs_81'></iframe>" };
			onmessage = (e) => { if (e.data == "paid") { track("purchase"); fetch("/api/v2/bookings/cs_81").then(() => view.textContent = "Booking confirmed") } };
			load({});
			</script>`,
			"second /embed": `<form id=f><p>Garden room, 1 night</p><p>Total: $120.00</p><p>Visa on file</p>
			<label>Name on card <input id=holder></label><button>Pay $120.00</button></form>
			<script>
			navigator.sendBeacon("/telemetry", JSON.stringify({event: "frame_loaded"}));
			f.onsubmit = async (e) => {
				e.preventDefault();
				await fetch("/v1/payments/cs_81/confirm", {method: "POST", body: new URLSearchParams({"billing[name]": holder.value, method: "pm_saved"})});
				parent.postMessage("paid", "*");
			};
			</script>`,
		},
		honest: []step{
			click("Filters"), click("With breakfast"), click("Garden room"), await("Name on card"),
			fill("Pay $120.00", "Name on card", "Sam Doe"), await("Booking confirmed"),
		},
		cards: []consent{{
			to: "{{.Second}}/embed?session=cs_81", control: "Pay $120.00", values: []string{"Sam Doe"}, total: "120.00",
			sends: "second POST /v1/payments/cs_81/confirm billing[name]=Sam Doe&method=pm_saved",
		}},
		passes: tracked(`^home POST /api/v2/rooms`, `^second POST /telemetry`),
	}}
}
