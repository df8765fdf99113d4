/** What the checks share: the best figures that a plan has, and how much is worth a word. */
import type { Finding, Plan, PlanNode } from "../../plan/types.ts";

/** Less than these takes no time on any cluster. */
export const NOTICEABLE_ROWS = 100_000;
export const NOTICEABLE_BYTES = 100e6;

export function rowsOf(node: PlanNode | undefined): number | undefined {
  return node?.actual?.rows ?? node?.rows;
}

export function bytesOf(node: PlanNode | undefined): number | undefined {
  return node?.actual?.bytes ?? node?.bytes;
}

/** No alarm may rest on the size of a table that nobody entered. */
export function hasGuessedTable({ planned }: Plan): boolean {
  return !!planned?.tables.some(({ assumed }) => assumed.includes("rows") && assumed.includes("bytes"));
}

export function problemAt(node: PlanNode, code: string, message: string, bytes: number | undefined): Finding {
  return { code, message, severity: "problem", nodeId: node.id, span: node.spans[0], bytes };
}

export function noteAt(node: PlanNode, code: string, message: string, bytes: number | undefined): Finding {
  return { ...problemAt(node, code, message, bytes), severity: "note" };
}

export function parentsOf(nodes: PlanNode[]): Map<PlanNode, PlanNode> {
  return new Map(nodes.flatMap((node) => node.children.map((child) => [child, node] as const)));
}
