/** A candidate is one way to run part of a query. Candidates share their inputs, so making one is cheap. */
import { minBy } from "../../base/collections.ts";
import type { Expr } from "../../plan/expr.ts";
import type { MotionReason } from "../../plan/reasons.ts";
import type { MotionKind } from "../../plan/types.ts";
import type { Objective } from "../../scenario/types.ts";
import { signatureOf, type Distribution } from "../distribution.ts";
import type { Estimate } from "../estimate/estimate.ts";
import type { JoinOption, JoinSituation } from "../joins/options.ts";
import type { Logical } from "../logical.ts";

export interface Cluster {
  nodes: number;
  memoryPerNode: number;
  bandwidth: number;
  objective: Objective;
}

/** An engine's own idea of an input. Each engine adds what else it keeps track of. */
export interface Belief {
  /** Absent where the engine does not know. */
  bytes?: number;
}

export interface Size {
  estimate: Estimate;
  rows: number;
  bytes: number;
  overridden: boolean;
  belief?: Belief;
}

export type Work =
  /** `partial` is the first phase of an aggregate, or a sort or limit on each node. `final` is the second. */
  | { kind: "operator"; logical: Logical; phase?: "partial" | "final" }
  | { kind: "join"; situation: JoinSituation; option: JoinOption }
  | {
      kind: "motion";
      motion: MotionKind;
      purpose: MotionReason["purpose"];
      /** What the consumer needs rows together on. */
      needs: Expr[];
      /** Delivers the result, and costs nothing. */
      final: boolean;
    };

export interface Candidate {
  work: Work;
  /** For a join, before its Motions. */
  inputs: Candidate[];
  size: Size;
  distribution: Distribution;
  /** The share of its rows on the busiest node. */
  load: number;
  /** Of this and all beneath. */
  cost: number;
  /** Refused hints and broadcasts that do not fit. Fewer always wins, whatever the cost. */
  demerits: number;
}

type Ranked = Pick<Candidate, "cost" | "demerits">;

export function isBetter(a: Ranked, b: Ranked): boolean {
  return a.demerits === b.demerits ? a.cost < b.cost : a.demerits < b.demerits;
}

export function bestOf<T extends Ranked>(candidates: T[]): T | undefined {
  const fewest = candidates.reduce((least, each) => Math.min(least, each.demerits), Infinity);
  return minBy(candidates, ({ cost, demerits }) => (demerits > fewest ? Infinity : Math.min(cost, Number.MAX_VALUE)));
}

export function bestPerDistribution(candidates: Candidate[]): Candidate[] {
  if (candidates.length < 2) return candidates;
  const best = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const signature = signatureOf(candidate.distribution);
    const rival = best.get(signature);
    if (!rival || isBetter(candidate, rival)) best.set(signature, candidate);
  }
  return [...best.values()];
}
