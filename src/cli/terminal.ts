/** All output goes through here, so that no escape in a name, a literal or a file name reaches the terminal. */
import { harmless } from "../plan/text.ts";

/** JSON stays valid, and keeps its meaning: the characters are spelt as its own escapes. */
export function terminalSafe(text: string): string {
  return text.split("\n").map(harmless).join("\n");
}

export function print(text: string): void {
  process.stdout.write(`${terminalSafe(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${terminalSafe(text)}\n`);
}

/** One line that each call replaces, shown only on a terminal. */
export function showStatus(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.write(harmless(text).slice(0, stderr.columns - 1));
  stderr.clearLine(1);
  stderr.cursorTo(0);
}
