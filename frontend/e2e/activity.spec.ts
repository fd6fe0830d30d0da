import { expect } from "@playwright/test";
import { signUp, test } from "./errand";

test("the trail shows a run, verifies, exports, and forgets a deleted one", async ({
  errand,
  model,
  backend,
  page,
}) => {
  await errand.openSignUp();
  model.reply(signUp.fill(), signUp.finish);
  await errand.start();
  await errand.button("Approve").click();
  await errand.ends("Done");

  await errand.show("Activity");
  await errand.button("Verify").click();
  await expect(page.getByText(/The trail is intact/)).toBeVisible();
  await errand.button(/^Answer Approved/).click();
  await expect(page.getByText('"surface": "window"')).toBeVisible();
  await errand.audit("activity");

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export" }).click();
  expect(backend.command("trail", "verify", await (await downloading).path()).status).toBe(0);

  await errand.show("Chat");
  await errand.button("Delete").click();
  await errand.audit("delete");
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("article")).toHaveCount(0);
  await errand.show("Activity");
  await expect(errand.button(/^Goal Erased/)).toBeVisible();
  await expect(errand.button(/Sam Lee/)).toHaveCount(0);
  await errand.button("Verify").click();
  await expect(page.getByText(/The trail is intact/)).toBeVisible();
});

test("a passphrase creates the vault, and unlocks it after a restart", async ({ errand, backend, page }) => {
  const vault = page.getByRole("region", { name: "Vault" });
  await errand.show("Activity");
  await expect(page.getByText("Nothing has happened yet")).toBeVisible();
  await vault.getByLabel("New passphrase").fill("a long and private phrase");
  await vault.getByLabel("Repeat it").fill("a long and private phrase");
  await errand.audit("activity-empty");
  await errand.button("Set passphrase").click();
  await expect(vault).toContainText("The vault is unlocked");

  await backend.stop();
  await page.goto(await backend.start());
  await errand.show("Activity");
  await vault.getByLabel("Passphrase").fill("a mistaken phrase");
  await errand.button("Unlock").click();
  await expect(vault.getByRole("alert")).toBeVisible();
  await vault.getByLabel("Passphrase").fill("a long and private phrase");
  await errand.button("Unlock").click();
  await expect(vault).toContainText("The vault is unlocked");
});
