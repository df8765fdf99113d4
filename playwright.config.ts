import { defineConfig } from "@playwright/test";
import { systemChromium } from "./scripts/chromium.js";

// Set these two to test another build, or on another port.
const port = Number(process.env.E2E_PORT ?? 7484);
const appFolder = process.env.E2E_APP ?? "dist/app";
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: "e2e",
  outputDir: `test-results/${port}`,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: {
    baseURL,
    serviceWorkers: "block",
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: systemChromium() },
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort --outDir "${appFolder}"`,
    url: baseURL,
  },
});
