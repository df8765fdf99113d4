import type { Plan } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";

/** Gives operators the engine's names. `names` is keyed by the textbook's. */
export function rename(plan: Plan, names: Record<string, string>): void {
  for (const node of allNodes(plan.root)) if (Object.hasOwn(names, node.label)) node.label = names[node.label] ?? "";
}
