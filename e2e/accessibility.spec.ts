import { expect } from "@playwright/test";
import { button, choose, copyLink, editor, expectAccessible, open, test } from "./app.ts";

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in ${colorScheme}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await open(page);
    await expect(page.getByRole("figure", { name: /^Crossover/ })).toBeVisible();
    await expectAccessible(page);
    for (const show of [
      () => button(page, "Examples").click(),
      () => button(page, "Keys and column statistics of fact_sales").click(),
      () => button(page, "Import statistics").click(),
      () => choose(page, "Engine", "rules and settings"),
      () => copyLink(page),
      () => page.getByRole("tab", { name: "Text" }).click(),
      () => editor(page).fill("SELECT * FROM a JOIN b USING (k)"),
      () => editor(page).fill("SELECT * FROM a JOIN"),
      () => choose(page, "File", "Your work"),
      () => page.getByRole("tab", { name: "Schema" }).click(),
    ]) {
      await show();
      await expectAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("on a phone the panes stack, and nothing sticks out sideways", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page);
  await expect(page.getByRole("figure", { name: /^Crossover/ })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});
