import { must } from "../base/collections.ts";
import { argsOf } from "../plan/expr-tools.ts";
import type { Expr } from "../plan/expr.ts";
import type { Step } from "../plan/steps.ts";
import type { Plan } from "../plan/types.ts";
import { allNodes } from "../plan/walk.ts";

export function stepsOf(plan: Plan): Step[] {
  return allNodes(plan.root).map(({ step }) => must(step));
}

export function exprsOfStep(step: Step): Expr[] {
  switch (step.kind) {
    case "scan":
      return [...step.filter, ...(step.placement.kind === "hash" ? step.placement.keys : [])];
    case "values":
      return step.rows.flat();
    case "filter":
      return step.filter;
    case "project":
    case "aggregate":
      return step.computed.map(({ expr }) => expr);
    case "window":
      return step.functions.map(({ expr }) => expr);
    case "join":
      return [...step.on, ...step.filter, ...(step.test ? [step.test] : [])];
    case "unnest":
      return step.args;
    default:
      return [];
  }
}

/** Its expressions and everything within them. */
export function partsOfStep(step: Step): Expr[] {
  const within = (expr: Expr): Expr[] => [expr, ...argsOf(expr).flatMap(within)];
  return exprsOfStep(step).flatMap(within);
}
