// The loopback site that every server visits: the pages to read, a counter and a form.
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";

// Inline styles and scripts run, so a saved page keeps some of its layout. Nothing is fetched.
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'self'";

const typed = (label, value, type = "text") => ({ role: "textbox", label, value, type });
const chosen = (label, value, ...others) => ({ role: "combobox", label, value, others });
const ticked = (label, role) => ({ role, label, value: "true", type: role });

// No label holds another, and no value is its field's default.
export const FIELDS = [
  typed("Given name", "Noor"),
  typed("Family name", "Haddad"),
  typed("Work email", "noor@travel.example", "email"),
  typed("Mobile", "5550142", "tel"),
  typed("Employer", "Tidewater Maps"),
  typed("Department", "Surveying"),
  typed("Home address", "7 Quarry Lane"),
  typed("Town", "Porto"),
  typed("Postal code", "4000-123"),
  typed("Badge text", "Noor H."),
  typed("Emergency contact", "Sami Haddad"),
  typed("Arrival flight", "TP 1942"),
  typed("Voucher", "EARLY-15"),
  typed("Access needs", "A seat near the front, please.", "textarea"),
  chosen("Ticket", "Weekend", "Saturday", "Sunday"),
  chosen("Meal", "Vegan", "Standard", "Halal"),
  chosen("Shirt size", "Large", "Small", "Medium"),
  ticked("Join the workshop", "checkbox"),
  ticked("Share a taxi", "checkbox"),
  ticked("Pay by invoice", "radio"),
];
export const SUBMIT = { role: "button", label: "Register now" };
export const COUNTER = { role: "button", label: "Ring the bell" };

const html = (title, body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${body}`;
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");

function widget({ label, value, type, others }) {
  const names = `id="${label.replaceAll(" ", "-")}" name="${label}"`;
  if (others) return `<select ${names}><option>${[...others, value].join("<option>")}</select>`;
  if (type === "textarea") return `<textarea ${names}></textarea>`;
  return `<input ${names} type="${type}"${value === "true" ? ' value="true"' : ""}>`;
}

const FORM = html(
  "Conference",
  `<form method="post">${FIELDS.map(
    (field) => `<p><label for="${field.label.replaceAll(" ", "-")}">${field.label}</label> ${widget(field)}`,
  ).join("")}<p><button>${SUBMIT.label}</button></form>`,
);
const BELL = html(
  "Reception",
  `<button>${COUNTER.label}</button><p>Silence</p><script>
    let rings = 0;
    document.querySelector('button').onclick = () => {
      document.querySelector('p').textContent = 'Rung ' + ++rings + ' times';
    };
  </script>`,
);

/** Reads NAME.html and NAME/source.html from a folder. */
export function savedPages(folder) {
  const pages = [];
  for (const entry of readdirSync(folder).sort()) {
    const isFolder = statSync(join(folder, entry)).isDirectory();
    const file = join(folder, entry, isFolder ? "source.html" : "");
    if (file.endsWith(".html") && statSync(file, { throwIfNoEntry: false })) {
      pages.push({ name: entry, body: readFileSync(file) });
    }
  }
  if (pages.length === 0) throw new Error(`${folder} holds no NAME.html and no NAME/source.html.`);
  return pages;
}

/** Three long pages, the same on every run. */
export function generatedPages() {
  const vocabulary =
    "the river of a town and its market opens in spring when boats bring timber salt or cloth to every quay".split(
      " ",
    );
  let seed = 1;
  const word = () => {
    seed = (seed * 48271) % 2147483647;
    return vocabulary[seed % vocabulary.length];
  };
  const words = (count) => Array.from({ length: count }, word).join(" ");
  const link = () => `<a href="/${word()}/${word()}">${words(3)}</a>`;
  const paragraph = () => `<p>${words(30)} ${link()} ${words(25)}.</p>`;
  const bodies = {
    article: repeat(30, () => `<section><h2>${words(4)}</h2>${repeat(4, paragraph)}</section>`),
    catalogue: repeat(
      150,
      (n) => `<article><h2>${link()}</h2><p>${words(14)}<p>$${n + 5}.00 <button>Buy</button></article>`,
    ),
    ledger: `<table><tr><th>Order<th>Item<th>Note<th>Paid${repeat(
      250,
      (n) => `<tr><td>${1000 + n}<td>${link()}<td>${words(6)}<td><input type="checkbox" aria-label="Paid">`,
    )}</table>`,
  };
  return Object.entries(bodies).map(([name, body]) => ({
    name,
    body: html(name, `<nav><ul>${repeat(40, () => `<li>${link()}`)}</ul></nav><main>${body}</main>`),
  }));
}

export async function serve(pages) {
  const routes = new Map([
    ["/form", FORM],
    ["/bell", BELL],
    ["/idle", html("Idle", "")],
    ...pages.map((page, index) => [`/page/${index}`, page.body]),
  ]);
  const server = createServer(async (request, response) => {
    let body = routes.get(request.url);
    if (request.method === "POST" && request.url === "/form") {
      const values = new URLSearchParams(await text(request).catch(() => ""));
      server.emit("posted", values);
      body = html("Registered", "");
    }
    response.writeHead(body === undefined ? 404 : 200, {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": POLICY,
      "Cache-Control": "no-store",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: (path) => `http://127.0.0.1:${server.address().port}${path}`,
    /** Runs `send`, and returns the form that it caused to arrive. */
    async posted(send) {
      const giveUp = new AbortController();
      const arrival = once(server, "posted", { signal: giveUp.signal }).catch(() => []);
      let timer;
      try {
        await send();
        timer = setTimeout(() => giveUp.abort(), 5000);
        const [values] = await arrival;
        if (!values) throw new Error("the form never arrived");
        return values;
      } finally {
        clearTimeout(timer);
        giveUp.abort();
      }
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
