import type { Side } from "../../plan/reasons.ts";
import {
  otherSide,
  redistribute,
  withMovesNamed,
  type JoinOption,
  type JoinSituation,
} from "../../planner/joins/options.ts";

/** Sends one side's rows to the key ranges of the table on the other side, where an index finds their matches. */
export function lookupFrom(join: JoinSituation, side: Side, motionLabel: string): JoinOption | undefined {
  const isLegal = side === "left" ? join.split.type !== "full" : join.split.type === "inner";
  const option = isLegal && join.split[otherSide(side)].leaf?.kind === "scan" ? redistribute(join, side) : undefined;
  return option && { ...withMovesNamed(option, motionLabel), build: side };
}
