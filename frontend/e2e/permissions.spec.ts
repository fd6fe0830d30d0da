import { expect } from "@playwright/test";
import { signUp, test } from "./errand";

test("a skipped form is not sent, and Always allow lasts until it is removed", async ({
  errand,
  model,
  page,
}) => {
  const address = await errand.openSignUp();
  const again = [{ tool: "open_url", args: { url: address } }, signUp.fill()];
  model.reply(signUp.fill());
  await errand.start();
  await errand.button("Skip").click();
  await expect(errand.button(/^Skipped/)).toBeVisible();
  await expect.poll(() => model.isThinking).toBe(true);
  expect(await errand.received()).toEqual([]);
  await errand.button("Stop").click();
  await errand.ends("Stopped");

  model.reply(...again, signUp.finish);
  await errand.start(signUp.goal);
  await expect(errand.button("Always allow")).toHaveAccessibleDescription(
    /“Create account” on paperkite\.localhost/,
  );
  await expect(errand.button("Always allow")).toBeEnabled();
  await errand.audit("offer");
  await errand.button("Always allow").click();
  await errand.ends("Done");
  await expect(errand.button(/^Approved Always allowed/)).toBeVisible();

  model.reply(...again, signUp.finish);
  await errand.start(signUp.goal);
  await expect.poll(() => errand.received()).toEqual([signUp.form, signUp.form]);
  await errand.ends("Done");

  await errand.showSettings("Permissions");
  const allowed = page.getByRole("region", { name: "Allowed without asking" });
  await expect(allowed.getByRole("listitem")).toContainText(
    "Always allow “Create account” on paperkite.localhost",
  );
  await allowed.evaluate((group) => group.scrollIntoView({ block: "center" }));
  await errand.audit("allowed");
  await errand.button(/^Remove: Always allow/).click();
  await expect(allowed).toContainText("Nothing yet");

  await errand.show("Chat");
  model.reply(...again);
  await errand.start(signUp.goal);
  await expect(errand.card).toBeVisible();
  expect(await errand.received()).toHaveLength(2);
});

test("Never rules and access are kept, and a forbidden tool is refused @all", async ({
  errand,
  model,
  page,
  backend,
}) => {
  await errand.openSignUp();
  await errand.showSettings("Permissions");
  const never = page.getByRole("region", { name: "Never allowed" });
  await never.getByRole("textbox", { name: "Site" }).fill("bank");
  await page.keyboard.press("Enter");
  await expect(never.getByRole("alert")).toContainText("is not a site");
  await never.getByRole("textbox", { name: "Site" }).fill("https://WWW.Bank.example/login");
  await page.keyboard.press("Enter");
  await expect(never.getByRole("listitem")).toHaveCount(1);
  await never.getByText("A tool").click();
  await never.getByRole("button", { name: /Tool$/ }).click();
  await page.getByRole("option", { name: "fill", exact: true }).click();
  await errand.button("Never allow").click();
  await expect(never.getByRole("listitem")).toContainText([
    "Never open or use bank.example",
    "Never use the tool fill",
  ]);
  await page.getByRole("radiogroup", { name: "MCP clients" }).getByText("Read only").click();
  await page.getByText("Flag page text").click();
  await expect.poll(() => backend.command("access").stdout).toMatch(/client +read-only/);
  await expect.poll(() => backend.command("trail", "export").stdout).toContain("Switched flagging off");
  await page.reload();
  await expect(page.getByRole("switch")).not.toBeChecked();
  await page.setViewportSize({ width: 720, height: 760 });
  await never.evaluate((group) => group.scrollIntoView({ block: "center" }));
  await errand.audit("permissions");

  await errand.show("Chat");
  await expect(errand.chip).toContainText("Paperkite");
  model.reply(signUp.fill());
  await errand.start(signUp.goal);
  await errand.button(/^Failed: Could not fill/).click();
  await expect(errand.lastRun.getByRole("figure", { name: "What the model was told" })).toContainText(
    /never/i,
  );
  expect(await errand.received()).toEqual([]);
});
