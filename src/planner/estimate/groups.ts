/** How many groups rows fall into, and what the groups' totals look like. */
import { bitsOf, isSubset } from "../../base/bit-set.ts";
import { groupBy, must, partition } from "../../base/collections.ts";
import type { ColumnId, Expr } from "../../plan/expr.ts";
import { atLeastOne, unknownColumn, type ColumnEstimate, type Estimate, type Owner } from "./estimate.ts";
import { estimateOf } from "./expression.ts";

/** How many combinations of independent columns with these numbers of values turn up in `rows` rows. */
function combinations(counts: number[], rows: number): number {
  const most = counts.reduce((a, b) => Math.max(a, b));
  const possible = counts.reduce((a, b) => Math.min(a * b, 1e300));
  return Math.min(
    rows,
    counts.length > 1 && possible > 0 ? Math.max(most, possible * -Math.expm1(-rows / possible)) : most,
  );
}

const valuesOf = ({ distinct, nulls }: ColumnEstimate) => distinct + (nulls ? 1 : 0);

/** Columns of one table combine in no more ways than it has rows, and those of a foreign key than its target has. */
function ownCombinations(columns: ColumnEstimate[], keys: bigint): { counts: number[]; rows: number } {
  const rows = columns.reduce((most, each) => Math.max(most, each.ownerRows, valuesOf(each)), 0);
  const reference = columns.find((each) => each.reference && isSubset(each.reference.columns, keys))?.reference;
  const [tied, free] = partition(columns, (each) => reference !== undefined && each.reference === reference);
  const counts = free.map(valuesOf);
  if (reference)
    counts.push(Math.min(combinations(tied.map(valuesOf), rows), combinations([reference.domain, 1], rows)));
  return { counts, rows };
}

export function groupCount(input: Estimate, keys: ColumnId[]): number {
  if (!keys.length) return 1;
  const keySet = bitsOf(keys);
  if (input.uniqueKeyWithin(keySet)) return input.rows;
  const byOwner = groupBy(keys.map(input.column), ({ owner }) => owner);
  const tables = new Map([...byOwner].map(([owner, columns]) => [owner, ownCombinations(columns, keySet)]));
  // A table that is looked up from another adds no combinations beyond that one's rows.
  for (const [owner, { counts, rows }] of [...tables].sort(([, a], [, b]) => a.rows - b.rows)) {
    const source = must(byOwner.get(owner)?.[0]).lookedUpFrom?.find((each) => each !== owner && tables.has(each));
    if (!source) continue;
    must(tables.get(source)).counts.push(combinations(counts, rows));
    tables.delete(owner);
  }
  const counts = [...tables.values()].map((table) => combinations(table.counts, table.rows));
  return atLeastOne(combinations(counts, input.rows), input.rows);
}

/** The result of an aggregate call over groups of `size` rows on average. Each group has one row and then some by chance. */
export function totalOf(call: Expr, input: Estimate, size: number, owner: Owner): ColumnEstimate {
  const unknown = unknownColumn(owner);
  if (call.kind !== "aggregate") return unknown;
  const isPlain = !call.distinct && !call.filtered;
  const [arg] = call.args;
  const value = arg && estimateOf(arg, input.column, input.rows);
  const sizeVariance = Math.max(size - 1, 0);
  if (call.name === "count") {
    const bell = isPlain && !value?.nulls ? { mean: size, deviation: Math.sqrt(sizeVariance) } : undefined;
    return { ...unknown, nulls: 0, bell };
  }
  if (value?.min === undefined || value.max === undefined || !isPlain) return unknown;
  const [mean, variance] = [(value.min + value.max) / 2, (value.max - value.min) ** 2 / 12];
  if (call.name === "avg") return { ...unknown, bell: { mean, deviation: Math.sqrt(variance / size) } };
  if (call.name !== "sum") return unknown;
  return { ...unknown, bell: { mean: mean * size, deviation: Math.sqrt(variance * size + sizeVariance * mean ** 2) } };
}
