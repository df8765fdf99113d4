import { sum } from "../../base/collections.ts";
import type { Distribution } from "../distribution.ts";
import type { Estimate } from "../estimate/estimate.ts";
import type { Logical } from "../logical.ts";
import type { Candidate, Size } from "./candidate.ts";
import type { PlanningContext } from "./context.ts";

export function sizeOfOperator(context: PlanningContext, logical: Logical, estimate: Estimate, inputs: Size[]): Size {
  const size = context.sizeOf(estimate, context.rowWidth(logical.output), () => logical.id);
  size.belief = context.profile.sizing?.operator(logical, inputs, size, context);
  return size;
}

/** The operator run on each node that has rows of its inputs. */
export function runOn(
  inputs: Candidate[],
  logical: Logical,
  size: Size,
  distribution: Distribution,
  phase?: "partial" | "final",
): Candidate {
  return {
    work: { kind: "operator", logical, phase },
    inputs,
    size,
    distribution,
    load: inputs.reduce((most, { load }) => Math.max(most, load), 0),
    cost: sum(inputs, ({ cost }) => cost),
    demerits: sum(inputs, ({ demerits }) => demerits),
  };
}
