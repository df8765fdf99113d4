/** Decides which splits of a graph are tried: the engine's own order, all of them, or a greedy few. */
import { getOrAdd, must } from "../../base/collections.ts";
import { connectedPairs } from "../joins/connected-pairs.ts";
import { edgesOf, type Edge } from "../joins/edges.ts";
import type { Group, JoinGraph, Split } from "../joins/graph.ts";
import type { JoinTree } from "../rewrite/region.ts";
import { bestOf, type Candidate } from "./candidate.ts";
import { keptOrder } from "./constraints.ts";
import type { PlanningContext } from "./context.ts";
import { searchGreedily } from "./greedy.ts";
import { JoinMemo } from "./join-memo.ts";

/** The most splits that an exact search may try. A star of 10 tables has 2,304. */
const EXACT_BUDGET = 2500;

/** What a graph's shape alone decides. It outlives any one search, so a change of size repeats none of it. */
interface Shape {
  edges: Edge[];
  /** Absent when there are too many. */
  splits?: Split[];
}

const shapes = new WeakMap<JoinGraph, Shape>();

function shapeOf(graph: JoinGraph): Shape {
  return getOrAdd(shapes, graph, () => {
    const edges = edgesOf(graph);
    const splits = connectedPairs(graph.inputs.length, edges, EXACT_BUDGET)?.flatMap(([a, b]) => {
      const [left, right] = [graph.group(BigInt(a)), graph.group(BigInt(b))];
      return (left && right && graph.split(left, right)) ?? [];
    });
    return { edges, splits };
  });
}

function followOrder(memo: JoinMemo, tree: JoinTree): Group {
  if (typeof tree === "number") return must(memo.graph.leaves[tree]);
  const split = must(memo.graph.split(followOrder(memo, tree[0]), followOrder(memo, tree[1])));
  memo.consider(split);
  return split.result;
}

export function planJoins(context: PlanningContext, graph: JoinGraph, inputs: Candidate[][]): Candidate[] {
  if (inputs.some((candidates) => !candidates.length)) return [];
  const memo = new JoinMemo(context, graph, inputs);
  const kept = keptOrder(graph, context.constraints);
  const order =
    kept ??
    context.profile.joinOrder?.(
      graph,
      inputs.map((candidates) => must(bestOf(candidates))),
      context,
    );
  if (order !== undefined) {
    followOrder(memo, order);
    if (!kept && context.search === "exact") context.search = "engine";
    return memo.results();
  }
  const { edges, splits } = shapeOf(graph);
  for (const split of splits ?? []) memo.consider(split);
  if (!splits) {
    searchGreedily(memo, edges);
    context.search = "greedy";
  }
  return memo.results();
}
