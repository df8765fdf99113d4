/** A join's estimate turns on how its keys' ranges overlap. Moving them all by one amount keeps that and hides the values. */
import { getOrAdd } from "../../base/collections.ts";
import { DisjointSets } from "../../base/disjoint-sets.ts";
import { foldName } from "../../base/names.ts";
import type { Expr } from "../../plan/expr.ts";
import type { Plan } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";

interface Range {
  min: number;
  max: number;
}

const nameOf = (table: string, column: string) => foldName(`${table}\n${column}`);

/** Gives the range of a numeric join key, counted from the least value of the keys that it is joined to. */
export function keyRanges(plan: Plan | undefined): (table: string, column: string) => Range | undefined {
  const { tables = [], columns = [] } = plan?.planned ?? {};
  const ranges = new Map<string, Range>();
  for (const table of tables) {
    for (const {
      name,
      stats: { min, max },
    } of table.columns) {
      if (typeof min === "number" && typeof max === "number") ranges.set(nameOf(table.name, name), { min, max });
    }
  }
  function rangeOf(expr: Expr): Range | undefined {
    const column = expr.kind === "column" ? columns[expr.id] : undefined;
    return column?.source && ranges.get(nameOf(column.source.table, column.name));
  }

  const joined = new DisjointSets<Range>();
  const keys = new Set<Range>();
  for (const { step } of plan ? allNodes(plan.root) : []) {
    for (const term of step?.kind === "join" ? step.on : []) {
      const [left, right] = term.kind === "operator" && term.op === "=" ? term.args.map(rangeOf) : [];
      if (!left || !right) continue;
      joined.merge(left, right);
      keys.add(left).add(right);
    }
  }
  const groups = new Map<Range, number[]>();
  for (const key of keys) getOrAdd(groups, joined.find(key), () => []).push(key.min);

  return (table, column) => {
    const range = ranges.get(nameOf(table, column));
    if (!range || !keys.has(range)) return undefined;
    const least = Math.min(...(groups.get(joined.find(range)) ?? []));
    return { min: range.min - least, max: range.max - least };
  };
}
