/** Builds and starts each part of the product when a section first needs it. */
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import type { Server } from "node:http";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Browser, type Page } from "@playwright/test";
import { build } from "vite";
import { systemChromium } from "../scripts/chromium.js";
import { startServer } from "../src/cli/server.ts";

export type Library = typeof import("./library.ts");

/** Under node_modules, so that the built code finds its packages. */
const CACHE = resolve("node_modules/.cache");

export class Build {
  readonly folder: string;
  private nodeCode?: Promise<unknown>;
  private site?: Promise<{ server: Server; address: string }>;
  private browser?: Promise<Browser>;

  constructor() {
    mkdirSync(CACHE, { recursive: true });
    this.folder = mkdtempSync(join(CACHE, "bench-"));
  }

  async library(): Promise<Library> {
    const outDir = join(this.folder, "library");
    this.nodeCode ??= buildForNode(outDir, { library: "bench/library.ts" });
    await this.nodeCode;
    return import(pathToFileURL(join(outDir, "library.js")).href);
  }

  /** The path of the command's script. */
  async commandLine(): Promise<string> {
    const outDir = join(this.folder, "node");
    await buildForNode(outDir, {});
    return join(outDir, "cli.js");
  }

  async address(): Promise<string> {
    const outDir = join(this.folder, "app");
    this.site ??= build({ logLevel: "error", build: { outDir } }).then(() => startServer(outDir, 0));
    return (await this.site).address;
  }

  /** Gives `use` a blank page with nothing cached or saved. */
  async withPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
    const browser = await (this.browser ??= chromium.launch({ executablePath: systemChromium() ?? undefined }));
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      serviceWorkers: "block",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(120_000);
    try {
      return await use(await context.newPage());
    } finally {
      await context.close();
    }
  }

  async close(): Promise<void> {
    // A part that failed to start has been reported by its section.
    await Promise.allSettled([
      this.browser?.then((browser) => browser.close()),
      this.site?.then(({ server }) => server.close()),
    ]);
    rmSync(this.folder, { recursive: true });
  }
}

function buildForNode(outDir: string, moreEntries: Record<string, string>) {
  const options = { outDir, rolldownOptions: { input: moreEntries } };
  return build({ configFile: "vite.node.config.ts", logLevel: "error", build: options });
}
