/** Which sets of columns stay unique. Keys come from declarations and operators alone, never from statistics. */
import { bit, overlaps, unionOf, type BitSet } from "../../base/bit-set.ts";
import { columnsIn, isVolatile, sidesOf } from "../../plan/expr-tools.ts";
import type { Expr } from "../../plan/expr.ts";
import type { Estimate, UniqueKey } from "./estimate.ts";

const MOST_KEYS = 4;

/** The column that the predicate holds to a single value, as a set. */
function pinnedBy(predicate: Expr): BitSet {
  const sides = sidesOf(predicate, "=");
  const subject = sides?.find((side) => side.kind === "column");
  const isPinned = subject && sides?.some((side) => columnsIn(side) === 0n && !isVolatile(side));
  return isPinned ? bit(subject.id) : 0n;
}

/** With part of a key held to one value, the rest of it is a key. A key of no columns means at most one row. */
export function keysAfterFilter(keys: UniqueKey[], predicates: Expr[], share: number): UniqueKey[] {
  const pinned = keys.length ? unionOf(predicates, pinnedBy) : 0n;
  return keys.map((key) =>
    overlaps(key.columns, pinned) ? { columns: key.columns & ~pinned, domain: Math.max(key.domain * share, 1) } : key,
  );
}

/** `leftKey` and `rightKey` are the keys that lie within the join's own. */
export function keysOfPairs(left: Estimate, right: Estimate, leftKey?: UniqueKey, rightKey?: UniqueKey): UniqueKey[] {
  if (!leftKey !== !rightKey) return rightKey ? left.keys : right.keys;
  if (leftKey) return [...left.keys, ...right.keys].slice(0, MOST_KEYS);
  const [a, b] = [left.keys[0], right.keys[0]];
  return a && b ? [{ columns: a.columns | b.columns, domain: Math.min(a.domain * b.domain, Number.MAX_VALUE) }] : [];
}
