import type { Build } from "./build.ts";
import type { Suite } from "./inputs/suites.ts";

export interface Row {
  work: string;
  ours: string;
  peer?: string;
  target?: string;
  met?: boolean;
}

export type Section = (given: { build: Build; suites: Suite[] }) => AsyncIterable<Row>;

export function printRow({ work, ours, peer = "", target = "", met }: Row): void {
  const verdict = met === undefined ? "" : met ? "met" : "MISSED";
  console.log(`  ${work.padEnd(50)} ${ours.padEnd(32)} ${peer.padEnd(24)} ${target.padEnd(22)} ${verdict}`.trimEnd());
}

export const rounded = (value: number) => String(Number(value.toPrecision(3)));

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds / 1000)} s`;
}

/** A row for a time that has a limit. */
export function within(work: string, milliseconds: number, limit: number): Row {
  return { work, ours: duration(milliseconds), target: `≤ ${duration(limit)}`, met: milliseconds <= limit };
}
