/** What a bound rests on. */
import { must } from "../../base/collections.ts";
import type { Plan, PlanNode } from "../../plan/types.ts";
import { Blocks } from "./blocks.ts";
import { statedRows } from "./ceilings.ts";
import { bestCover } from "./linear-programs.ts";
import { ROUNDING } from "./magnitude.ts";

/** The tables with a guessed size, unless the bound `log` on this operator holds whatever their sizes. */
export function guessedTables(plan: Plan, node: PlanNode, log: number): string[] {
  const guessed = must(plan.planned).tables.filter((table) => statedRows(table) === Infinity);
  if (!guessed.length) return [];
  const stated = new Blocks(plan, { solve: bestCover, rowsOf: statedRows, widest: Infinity });
  return stated.logRows(stated.at(node)) <= log + ROUNDING ? [] : guessed.map(({ name }) => name);
}
