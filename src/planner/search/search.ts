/** Plans a query from its scans upward, keeping for each operator the best plan per distribution. */
import { must, sum } from "../../base/collections.ts";
import type { Logical } from "../logical.ts";
import { planAggregate } from "./aggregate.ts";
import { bestOf, bestPerDistribution, type Candidate } from "./candidate.ts";
import type { PlanningContext } from "./context.ts";
import { planJoins } from "./join-order.ts";
import { gathered } from "./motions.ts";
import { planScan, planSharedRead, planValues } from "./sources.ts";
import { planUnary } from "./unary.ts";
import { planUnion } from "./union.ts";

/** Empty only if a constraint cannot be met. */
export function candidatesFor(context: PlanningContext, logical: Logical): Candidate[] {
  const plan = (input: Logical) => candidatesFor(context, input);
  switch (logical.kind) {
    case "scan":
      return [planScan(context, logical)];
    case "values":
      return [planValues(context, logical)];
    case "joins":
      return planJoins(context, logical.graph, logical.graph.inputs.map(plan));
    case "shared": {
      const { definition } = logical;
      if (!context.shared.has(definition)) context.shared.set(definition, bestOf(plan(must(definition.body))));
      const body = context.shared.get(definition);
      return body ? [planSharedRead(context, logical, body)] : [];
    }
    case "union": {
      const arms = logical.arms.map(plan);
      return arms.every((arm) => arm.length) ? bestPerDistribution(planUnion(context, logical, arms)) : [];
    }
    default: {
      const inputs = plan(logical.input);
      if (!inputs.length) return [];
      return bestPerDistribution(
        logical.kind === "aggregate" ? planAggregate(context, logical, inputs) : planUnary(context, logical, inputs),
      );
    }
  }
}

/** The best plan, with the cost of its shared CTEs counted in. */
export function search(context: PlanningContext): Candidate | undefined {
  const { root } = context.query;
  const best = bestOf(candidatesFor(context, root));
  if (!best) return undefined;
  const delivered =
    context.profile.gathersResult && root.kind !== "write"
      ? gathered(context, best, { purpose: "result", final: true })
      : best;
  return { ...delivered, cost: delivered.cost + sum(context.shared.values(), (body) => body?.cost ?? 0) };
}
