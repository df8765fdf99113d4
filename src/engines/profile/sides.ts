import type { Side } from "../../plan/reasons.ts";
import { groupName } from "../../planner/joins/identity.ts";
import type { JoinSituation } from "../../planner/joins/options.ts";

export function nameOf({ graph, split }: JoinSituation, side: Side): string {
  return groupName(graph, split[side]);
}
