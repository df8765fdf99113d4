/** The subqueries that the PostgreSQL-based planner does not turn into joins. Every segment needs all their rows. */
import type { Group } from "../../../planner/joins/graph.ts";
import { broadcast, withRule, type JoinOption, type JoinSituation } from "../../../planner/joins/options.ts";

/** A correlated LIMIT arrives here as a window over each outer row's matches. */
function isCorrelatedLimit({ attachment, leaf }: Group): boolean {
  let core = leaf;
  while (core && core.kind !== "window" && "input" in core) core = core.input;
  if (!attachment || core?.kind !== "window") return false;
  return attachment.origin === "in" ? attachment.on.length > 1 : attachment.origin === "scalar";
}

/** A correlated scalar subquery becomes a join only where WHERE compares it, and a correlated NOT IN never does. */
export function runsPerRow(input: Group): boolean {
  const { attachment, scalar, predicates } = input;
  if (!attachment?.on.length || isCorrelatedLimit(input)) return false;
  return scalar ? !predicates.length : attachment.type === "anti" && attachment.test !== undefined;
}

export function copiedSubPlan(join: JoinSituation): JoinOption | undefined {
  const isTest = join.split.type === "mark";
  const option = isTest || isCorrelatedLimit(join.split.right) ? broadcast(join, "right") : undefined;
  const what = isTest ? "a subquery under an OR or in the select list" : "a correlated subquery with a LIMIT";
  return option && withRule(option, () => `${what} stays a SubPlan, of which every segment needs all`);
}
