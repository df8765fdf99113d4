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
