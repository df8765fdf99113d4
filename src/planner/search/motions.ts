import { column } from "../../plan/expr-tools.ts";
import type { ColumnId } from "../../plan/expr.ts";
import type { MotionReason } from "../../plan/reasons.ts";
import type { MotionKind } from "../../plan/types.ts";
import { costOfMotion } from "../cost.ts";
import { hashed, hashKey, isSpread, satisfies, SINGLE, type Distribution, type Scheme } from "../distribution.ts";
import { skewOf } from "../estimate/skew.ts";
import type { Candidate } from "./candidate.ts";
import type { PlanningContext } from "./context.ts";

interface Why {
  purpose: MotionReason["purpose"];
  needs?: ColumnId[];
  final?: boolean;
}

export function loadOf({ size }: Pick<Candidate, "size">, distribution: Distribution, nodes: number): number {
  if (distribution.kind !== "hashed") return isSpread(distribution) ? 1 / nodes : 1;
  return skewOf(
    size.estimate,
    distribution.keys.map(({ shown }) => shown),
    nodes,
  ).load;
}

export function moved(
  context: PlanningContext,
  input: Candidate,
  motion: MotionKind,
  distribution: Distribution,
  why: Why,
): Candidate {
  if (context.cluster.nodes === 1) return input;
  const { purpose, needs = [], final = false } = why;
  const load = loadOf(input, distribution, context.cluster.nodes);
  const cost = input.cost + (final ? 0 : costOfMotion(context, motion, input, load));
  const work = { kind: "motion", motion, purpose, needs: needs.map(column), final } as const;
  return { work, inputs: [input], size: input.size, distribution, load, cost, demerits: input.demerits };
}

export function gathered(context: PlanningContext, input: Candidate, why: Why): Candidate {
  return input.distribution.kind === "single" ? input : moved(context, input, "gather", SINGLE, why);
}

export function redistributed(
  context: PlanningContext,
  input: Candidate,
  keys: ColumnId[],
  why: Why,
  scheme: Scheme = context.profile.shuffleScheme,
): Candidate {
  return moved(
    context,
    input,
    "redistribute",
    hashed(
      keys.map((id) => hashKey(column(id), id)),
      scheme,
      false,
    ),
    { needs: keys, ...why },
  );
}

/** Brings rows that agree on the keys to one node, unless they are there. */
export function together(context: PlanningContext, input: Candidate, keys: ColumnId[], why: Why): Candidate {
  if (satisfies(input.distribution, { kind: "together", terms: keys })) return input;
  return keys.length && !context.profile.groupsOnOneNode
    ? redistributed(context, input, keys, why)
    : gathered(context, input, { ...why, needs: keys });
}

/** For work whose outcome is not fixed, such as breaking ties: each copy of a replicated input could come out differently. */
export function oneCopy(context: PlanningContext, input: Candidate, why: Why): Candidate {
  return input.distribution.kind === "replicated" ? gathered(context, input, why) : input;
}
