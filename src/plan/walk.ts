import { sum } from "../base/collections.ts";
import type { MotionNode, Plan, PlanNode } from "./types.ts";

/** Parents before children, left to right. A loop, because plans can be deeper than the call stack. */
export function allNodes(root: PlanNode): PlanNode[] {
  const nodes: PlanNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    for (const child of node.children.toReversed()) pending.push(child);
  }
  return nodes;
}

/** The Motions that count: all but the delivery of the result. */
export function countedMotions(root: PlanNode): MotionNode[] {
  return allNodes(root).filter((node): node is MotionNode => node.kind === "motion" && !node.motion.final);
}

export function networkBytes(plan: Plan): number {
  return sum(countedMotions(plan.root), (node) => node.motion.networkBytes ?? 0);
}
