/** A static host of our own in front of the built app, which a test can take down or give a new version. */
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, type Page } from "@playwright/test";
import { button } from "./app.ts";

const PATH = "/course/";

export async function startHost(baseURL: string) {
  let released = false;
  const server = createServer(async ({ url }, response) => {
    const path = url.slice(PATH.length).replace(/\?.*/, "");
    // A release moves every asset, as new hashes would, and the old ones are gone.
    if (released && path.startsWith("assets/")) return void response.writeHead(404).end();
    const file = await fetch(baseURL + path.replace("assets-2/", "assets/"));
    const body = Buffer.from(await file.arrayBuffer());
    const namesAssets = released && ["", "index.html", "sw.js"].includes(path);
    response.writeHead(file.status, { "content-type": file.headers.get("content-type"), "cache-control": "no-store" });
    response.end(
      namesAssets ? `${body}`.replaceAll("assets/", "assets-2/").replaceAll('revision:"', 'revision:"2') : body,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}${PATH}`,
    release: () => void (released = true),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export async function expectSavedForOffline(page: Page) {
  await button(page, "Classroom").click();
  await expect(page.getByText("so it works offline")).toBeVisible({ timeout: 30_000 });
  await page.keyboard.press("Escape");
}
