import type { Belief, Size } from "../../planner/search/candidate.ts";

/** The belief that an engine's own sizing gave this input. */
export function beliefOf<T extends Belief>({ belief }: Size, kind: abstract new (...args: never[]) => T): T {
  if (belief instanceof kind) return belief;
  throw new Error("An input was not sized by its engine.");
}
