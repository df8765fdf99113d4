/** PEV2 as its README embeds it, from local files. */
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";

const script = createRequire(import.meta.url).resolve("pev2");
const fromPev2 = createRequire(script).resolve;

export const PEV2_FILES = {
  scripts: [fromPev2("vue/dist/vue.global.prod.js"), script],
  styles: [fromPev2("bootstrap/dist/css/bootstrap.min.css"), join(dirname(script), "pev2.css")],
};

declare const Vue: typeof import("vue");
declare const pev2: { Plan: import("vue").Component };

/** The milliseconds from handing it the text, with its code loaded, to the frame after its last operator shows. */
export async function drawWithPev2(page: Page, text: string, operators: number): Promise<number> {
  // It reads localStorage, which a blank page does not have. The request never leaves the browser.
  const body = '<!doctype html><meta charset="utf-8"><div id="app" class="d-flex flex-column vh-100"></div>';
  await page.route("**", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("http://127.0.0.1/pev2");
  for (const path of PEV2_FILES.styles) await page.addStyleTag({ path });
  for (const path of PEV2_FILES.scripts) await page.addScriptTag({ path });
  return page.evaluate(
    async ({ planSource, count }) => {
      const start = performance.now();
      Vue.createApp(pev2.Plan, { planSource, planQuery: "" }).mount("#app");
      do {
        if (performance.now() - start > 120_000) throw new Error("PEV2 did not draw every operator.");
        await new Promise(requestAnimationFrame);
      } while (document.querySelectorAll(".plan-node").length < count);
      await new Promise((done) => setTimeout(done));
      return performance.now() - start;
    },
    { planSource: text, count: operators },
  );
}
