/** The joins of a plan that a bound can be asked for. */
import { must } from "../../base/collections.ts";
import type { Plan, PlanNode } from "../../plan/types.ts";
import type { Join } from "./block.ts";
import { Blocks } from "./blocks.ts";
import { cheapestCover, costOf } from "./cover.ts";
import { snapped } from "./fraction.ts";
import { cyclicCore, reachOf, type Edge } from "./hypergraph.ts";
import { bestCover } from "./linear-programs.ts";
import { logSum } from "./magnitude.ts";

/** Beneath the grouping, ordering and limit of the outermost query. */
function outermostRows(root: PlanNode): PlanNode {
  let node = root;
  while (node.children.length === 1 && node.kind !== "unnest" && node.kind !== "shared") node = must(node.children[0]);
  return node;
}

/** `main` is what the outermost query reads. Guessed table sizes are taken as they are. */
export function subjectsOf(plan: Plan): { blocks: Blocks; main: Join; joins: Join[] } {
  const blocks = new Blocks(plan, { solve: bestCover, rowsOf: ({ rows }) => rows, widest: Infinity });
  const node = outermostRows(plan.root);
  const block = blocks.at(node);
  const outer = block.sources.length === 1 ? block.sources[0]?.outer : undefined;
  const main = outer ?? { node, block, logUnmatched: -Infinity };
  const others = blocks.joins().filter((join) => join.node !== main.node && join.block.sources.length > 1);
  const isJoin = main.block.sources.length > 1 || (main.block.top && !others.length);
  return { blocks, main, joins: isJoin ? [main, ...others] : others };
}

export function logRowsOf(blocks: Blocks, { block, logUnmatched }: Join): number {
  return logSum([blocks.logRows(block), logUnmatched]);
}

/** The cover of least total weight, which is ρ*. */
export function lightestCover(edges: Edge[], sets = reachOf(edges)): { rho: number; weights: number[] } {
  const ones = edges.map(() => 1);
  const weights = cheapestCover(sets, ones, bestCover);
  return { rho: snapped(costOf(weights, ones)), weights };
}

export function isCyclic(edges: Edge[]): boolean {
  return cyclicCore(edges.map(({ attributes }) => attributes)).some(Boolean);
}

export const UNBOUNDED = "A table function can give any number of rows, so this has no bound.";
