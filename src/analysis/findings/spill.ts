import { formatBytes } from "../../base/format.ts";
import type { Finding, Plan, PlanNode } from "../../plan/types.ts";
import { shortName } from "../sentences/words.ts";
import { problemAt } from "./measures.ts";

export function spills({ planned }: Plan, nodes: PlanNode[]): Finding[] {
  return nodes.flatMap((node): Finding[] => {
    const decision = node.kind === "join" ? node.join.decision : undefined;
    const bytes = decision?.alternatives[0]?.price?.buildBytesPerNode ?? 0;
    if (!planned || !decision || bytes <= planned.memoryPerNode) return [];
    const message = `Joining needs ${formatBytes(bytes)} of ${shortName(decision[decision.build].name)} in one node's memory, and a node has ${formatBytes(planned.memoryPerNode)}. The join spills to disk or fails.`;
    return [problemAt(node, "spill", message, bytes)];
  });
}
