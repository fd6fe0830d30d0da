import { expect } from "@playwright/test";
import { test } from "../e2e/errand";
import { call, confirm, fill, newPhone, play, Site, scan } from "../e2e/phone";

const cards = 30;

/** Runs in the page: the time of the first frame that has a card. */
function cardDrawn(): Promise<number> {
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector("[data-waiting-card]")) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    watcher.observe(document.body, { childList: true, subtree: true });
  });
}

test("A card's way to a phone", async ({ page, errand, browser }) => {
  const site = await new Site().start();
  const phone = await (await newPhone(browser)).newPage();
  await errand.showSettings("Phone");
  await phone.goto(await scan(page));
  await confirm(page, phone);

  const took: number[] = [];
  while (took.length < cards) {
    const drawn = phone.evaluate(cardDrawn);
    await play(
      page,
      "Sign up as Sam Lee",
      site.at("/join"),
      fill("Create account", { "Full name": "Sam Lee" }),
    );
    const at = await drawn;
    const [card] = await call(page, "GET", "v1/cards");
    // The card is stamped before it is written to the trail and the database.
    took.push(at - Date.parse(card.createdAt));
    await call(page, "POST", `v1/cards/${card.id}/answer`, { answer: "deny" });
    await expect(phone.getByRole("article").first()).toContainText("Denied");
  }
  site.stop();

  took.sort((a, b) => a - b);
  const median = took[cards / 2] ?? Number.NaN;
  console.log(`| A card reaches a phone, ${cards} cards | median ${median} ms, slowest ${took.at(-1)} ms |`);
  expect(median).toBeLessThan(200);
});
