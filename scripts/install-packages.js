// Runs before anything is installed, so it may use Node alone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function isInstalled([folder, { version, optional }]) {
  if (folder === "" || optional) return true;
  const manifest = `${folder}/package.json`;
  return existsSync(manifest) && readJson(manifest).version.replace(/^v/, "") === version;
}

if (!Object.entries(readJson("package-lock.json").packages).every(isInstalled)) {
  console.log("Installing packages…");
  const command = "npm ci --include=dev --ignore-scripts --no-audit --no-fund";
  process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
}
