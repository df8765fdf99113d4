import { formatCount, formatShare } from "../../base/format.ts";
import type { Finding, Plan, PlanNode } from "../../plan/types.ts";

/** The busiest node's load over the mean. */
const NOTICEABLE_SKEW = 1.5;

/** Fewer rows than this take no time on any node. */
const NOTICEABLE_ROWS = 100_000;

export function skew({ nodes: nodeCount = 1 }: Plan, nodes: PlanNode[]): Finding[] {
  return nodes.flatMap((node): Finding[] => {
    if (node.kind !== "motion" || !node.motion.hotKey || !node.rows) return [];
    const { hotKey, keys, busiestNodeRows = 0 } = node.motion;
    const mean = node.rows / nodeCount;
    if (busiestNodeRows < Math.max(mean * NOTICEABLE_SKEW, NOTICEABLE_ROWS)) return [];
    const key = keys.join(", ");
    const cause =
      hotKey.kind === "few-values"
        ? `${key} has only ${formatCount(1 / hotKey.share)} values to spread over ${nodeCount} nodes`
        : `${formatShare(hotKey.share)} of the rows have ${hotKey.kind === "null" ? "NULL" : "one value"} in ${key}, and equal keys land on one node`;
    const message = `${cause}. The busiest node gets ${formatCount(busiestNodeRows)} rows against a mean of ${formatCount(mean)}, and the others wait for it.`;
    return [
      {
        code: "skew",
        message,
        severity: "problem",
        nodeId: node.id,
        span: node.spans[0],
        bytes: ((node.bytes ?? 0) * busiestNodeRows) / node.rows,
      },
    ];
  });
}
