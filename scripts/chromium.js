import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser named by CHROMIUM_PATH, or one on PATH. Undefined leaves the choice to Playwright. */
export function systemChromium() {
  return process.env.CHROMIUM_PATH || NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}
