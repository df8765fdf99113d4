import type { PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";

const MOST_NAMED = 3;

function aliasesBeneath(node: PlanNode): string {
  const aliases = allNodes(node).flatMap((each) => (each.kind === "scan" ? (each.alias ?? []) : []));
  return aliases.slice(0, MOST_NAMED).join(", ") + (aliases.length > MOST_NAMED ? "…" : "");
}

/** An alias, or for a result what made it and from what: `groups(o, c)`. */
export function nameOf(node: PlanNode): string {
  switch (node.kind) {
    case "scan":
      return node.alias ?? node.label;
    case "shared":
      return node.details[0]?.value ?? node.label;
    case "values":
      return "VALUES";
    default:
      return `${node.kind === "aggregate" ? "groups" : node.kind}(${aliasesBeneath(node)})`;
  }
}
