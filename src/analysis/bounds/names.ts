import { formatList } from "../../base/format.ts";
import type { PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";

const MOST_NAMED = 3;
const MOST_LISTED = 6;

export function listOfTables(names: string[]): string {
  return names.length > MOST_LISTED ? `${names.length} tables` : formatList(names);
}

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
