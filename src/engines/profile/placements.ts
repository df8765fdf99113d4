import { foldName } from "../../base/names.ts";
import type { Placement } from "../../scenario/types.ts";

export const AT_RANDOM: Placement = { kind: "random" };

/** For engines that keep tables in shared storage, and give any part of one to any node. */
export const NO_PLACEMENT = { defaultPlacement: () => AT_RANDOM, actualPlacement: () => AT_RANDOM };

/** For engines that split each table into ranges of its own key. Two tables are never in step unless they share a group. */
export function inKeyRanges(owner: string, columns: string[] | undefined): Placement {
  return columns?.length ? { kind: "hash", columns, group: `ranges of ${foldName(owner)}` } : AT_RANDOM;
}

/** For engines that have one way to hash, and so no buckets or groups. */
export function withoutScheme(placement: Placement, widestKey = Infinity): Placement {
  return placement.kind === "hash" ? { kind: "hash", columns: placement.columns.slice(0, widestKey) } : placement;
}
