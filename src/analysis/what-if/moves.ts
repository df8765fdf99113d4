import { foldName } from "../../base/names.ts";
import { buildTree } from "../../engines/read/trees.ts";
import type { PlanNode } from "../../plan/types.ts";
import { isReadInPlace } from "../dearest-join.ts";

/** Each redistribute and broadcast, with the tables beneath it: `broadcast of a, b`. `standIns` are read as tables. */
export function movesIn(root: PlanNode, standIns = new Map<PlanNode, string>()): string[] {
  const moves: string[] = [];
  buildTree<PlanNode, string[]>(
    root,
    (node) => (standIns.has(node) && node.kind !== "scan" ? [] : node.children),
    (node, below) => {
      const own = standIns.get(node) ?? (node.kind === "scan" ? node.table : undefined);
      const tables = [...(own ? [foldName(own)] : []), ...below.flat()];
      const kind = node.kind === "motion" && !isReadInPlace(node) && node.motion.kind;
      if (kind === "broadcast" || kind === "redistribute") moves.push(`${kind} of ${tables.toSorted().join(", ")}`);
      return tables;
    },
  );
  return moves;
}

/** The moves of the first list that the second lacks, counting repeats. */
export function missingFrom(others: string[], moves: string[]): string[] {
  const left = [...others];
  return moves.filter((move) => {
    const index = left.indexOf(move);
    return index < 0 || left.splice(index, 1).length === 0;
  });
}
