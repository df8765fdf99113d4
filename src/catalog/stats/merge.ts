import { foldName } from "../../base/names.ts";
import type { TableStats } from "../../scenario/types.ts";

/** Names match in any letter case, and keep their old spelling. */
function mergeByName<Entry>(
  old: Record<string, Entry> = {},
  added: Record<string, Entry> = {},
  merge: (old: Entry, added: Entry) => Entry,
): Record<string, Entry> {
  const entries = new Map<string, [string, Entry]>();
  for (const [name, entry] of [...Object.entries(old), ...Object.entries(added)]) {
    const before = entries.get(foldName(name));
    entries.set(foldName(name), before ? [before[0], merge(before[1], entry)] : [name, entry]);
  }
  return Object.fromEntries(entries.values());
}

/** Each added figure replaces the old one, and every other old figure stays. Neither argument is changed. */
export function mergeStats(
  old: Record<string, TableStats> | undefined,
  added: Record<string, TableStats>,
): Record<string, TableStats> {
  return mergeByName(old, added, (before, after) => {
    const columns = mergeByName(before.columns, after.columns, (a, b) => ({ ...a, ...b }));
    return { ...before, ...after, ...((before.columns ?? after.columns) && { columns }) };
  });
}
