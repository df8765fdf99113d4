/** Trino orders runs of inner joins by cost, a few at a time, and only where it can size every input. */
import { membersOf } from "../../../base/bit-set.ts";
import { must } from "../../../base/collections.ts";
import type { JoinGraph } from "../../../planner/joins/graph.ts";
import { withCrossJoinsPostponed } from "../../../planner/joins/written-order.ts";
import type { JoinOrder } from "../../../planner/profile.ts";
import { inputsIn, type JoinTree } from "../../../planner/rewrite/region.ts";
import type { Candidate } from "../../../planner/search/candidate.ts";
import type { TrinoSettings } from "./settings.ts";
import { believed } from "./sizing.ts";

export function trinoOrder(
  graph: JoinGraph,
  inputs: Candidate[],
  { reordering, mostReordered }: TrinoSettings,
): JoinOrder {
  const written = reordering === "NONE" ? graph.written : withCrossJoinsPostponed(graph, graph.written);
  if (reordering !== "AUTOMATIC") return written;
  const isKnown = (tree: JoinTree) =>
    membersOf(inputsIn(tree)).every((i) => believed(must(inputs[i]).size).bytes !== undefined);
  const isInner = (tree: JoinTree): tree is [JoinTree, JoinTree] =>
    typeof tree !== "number" && !(typeof tree[1] === "number" && graph.leaves[tree[1]]?.attachment);

  function operandsOf(tree: JoinTree, joins: number): JoinTree[] {
    if (!joins || !isInner(tree)) return [tree];
    const right = operandsOf(tree[1], joins - 1);
    return [...operandsOf(tree[0], joins - right.length), ...right];
  }

  function freed(tree: JoinTree): JoinOrder {
    if (typeof tree === "number") return tree;
    return isInner(tree) && isKnown(tree)
      ? { anyOrder: operandsOf(tree, mostReordered).map(freed) }
      : [freed(tree[0]), freed(tree[1])];
  }
  return freed(written);
}
