import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Request } from "@playwright/test";
import { sum } from "../../src/base/collections.ts";
import { PEV2_FILES } from "../pev2.ts";
import type { Section } from "../report.ts";

const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB`;

export const download: Section = async function* ({ build }) {
  const address = await build.address();
  const bodies = await build.withPage(async (page) => {
    const early = new Set<string>();
    const isEarly = (request: Request) =>
      request.isNavigationRequest() || page.evaluate(() => !performance.getEntriesByName("plan-painted").length);
    // A request is held until the page has answered, so nothing that the paint waits for can slip by.
    await page.context().route("**", async (route, request) => {
      if (await isEarly(request)) early.add(request.url());
      await route.continue();
    });
    await page.goto(address);
    await page.waitForFunction(() => performance.getEntriesByName("plan-painted").length);
    await page.context().unrouteAll({ behavior: "wait" });
    return Promise.all([...early].map(async (url) => (await page.request.get(url)).body()));
  });
  const zipped = (files: Buffer[]) => sum(files, (file) => gzipSync(file).length);
  const ours = zipped(bodies);
  const peer = zipped([...PEV2_FILES.scripts, ...PEV2_FILES.styles].map((path) => readFileSync(path)));
  yield {
    work: "Downloaded before the first plan, gzip",
    ours: `${kilobytes(ours)} in ${bodies.length} files`,
    peer: `PEV2 ${kilobytes(peer)}`,
    target: "less than PEV2",
    met: ours < peer,
  };
};
