import { detailNamed } from "../../engines/read/nodes.ts";
import { columnIdsIn } from "../../engines/spark/read/operator.ts";
import type { PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import type { Block } from "./block.ts";

/** Reuses within reuses multiply, and in a damaged plan they can form a loop. */
const MOST_REUSES = 30;

const planIdOf = ({ details }: PlanNode) =>
  /\[(?:plan_)?id=#?\d+\]$/.exec(detailNamed(details, "Arguments") ?? "")?.[0];

/** Gives the exchange that one of Spark's ReusedExchange operators stands for, so that its query can be written again. */
export function reuseFinder(root: PlanNode): (node: PlanNode) => PlanNode | undefined {
  const exchanges = new Map<string | undefined, PlanNode>();
  for (const node of allNodes(root).filter(({ kind }) => kind === "motion")) {
    exchanges.set(planIdOf(node), node).set(detailNamed(node.details, "Operator id"), node);
  }
  exchanges.delete(undefined);
  let found = 0;
  return (node) =>
    node.label === "ReusedExchange" && found++ < MOST_REUSES
      ? exchanges.get(detailNamed(node.details, "Reuses") ?? planIdOf(node))
      : undefined;
}

/** A reuse has its original's columns under new numbers. */
export function renumbered({ details }: PlanNode, original: Block): Block["find"] {
  const [columns = ""] = (detailNamed(details, "Output", "Arguments") ?? "").split("]", 1);
  const ids = new Set(columnIdsIn(columns));
  return ({ qualifier, name, id }, guess) =>
    qualifier || (id && !ids.has(id)) ? undefined : original.find({ name }, guess);
}
