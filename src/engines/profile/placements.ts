import type { BoundTable } from "../../bind/relation.ts";
import type { Placement } from "../../scenario/types.ts";

export const AT_RANDOM: Placement = { kind: "random" };

/** For engines that keep tables in shared storage, and give any part of one to any node. */
export const NO_PLACEMENT = { defaultPlacement: () => AT_RANDOM, actualPlacement: () => AT_RANDOM };

/** For engines that split each table into ranges of its own key. Two tables are never in step unless they share a group. */
export function inKeyRanges(table: BoundTable, columns = table.schema?.primaryKey): Placement {
  return columns ? { kind: "hash", columns, group: `ranges of ${table.name}` } : AT_RANDOM;
}
