/** Names for joins that hold whatever the sizes and the join order. */
import { membersOf, overlaps } from "../../base/bit-set.ts";
import { getOrAdd, must } from "../../base/collections.ts";
import { columnsIn } from "../../plan/expr-tools.ts";
import type { JoinHandle, Side } from "../../plan/reasons.ts";
import { joinNames } from "../logical.ts";
import type { Group, JoinGraph, Split } from "./graph.ts";

const MOST_NAMED_INPUTS = 6;
const ids = new WeakMap<Group, string>();

function inputsOf(graph: JoinGraph, group: Group) {
  return membersOf(group.inputs).map((i) => must(graph.inputs[i]));
}

export function groupId(graph: JoinGraph, group: Group): string {
  return getOrAdd(ids, group, () => {
    const members = membersOf(group.inputs);
    const idOf = (i: number) => must(graph.inputs[i]).id.replace(/^scan:/, "");
    if (members.length <= MOST_NAMED_INPUTS) return `join:${members.map(idOf).sort().join("+")}`;
    return `join:${idOf(must(members[0]))}+${group.inputs.toString(32)}`;
  });
}

export function groupName(graph: JoinGraph, group: Group): string {
  return joinNames(inputsOf(graph, group), " ⋈ ");
}

/** The two inputs that the join's first condition relates. */
export function handleOf(graph: JoinGraph, split: Split): JoinHandle {
  const [key] = split.keys;
  const condition = split.residual[0]?.expr;
  const idOn = (side: Side) => {
    const expr = key?.[side] ?? condition;
    const read = expr ? membersOf(columnsIn(expr)) : [];
    const leaves = graph.leaves.filter((leaf) => overlaps(leaf.inputs, split[side].inputs));
    return must((leaves.find((leaf) => read.some((id) => graph.owns(leaf, id))) ?? leaves[0])?.leaf).id;
  };
  return { left: idOn("left"), right: idOn("right") };
}

/** Tells which side of a split holds the handle's left input, if the split is the join that the handle names. */
export function handleFinder(graph: JoinGraph, handle: JoinHandle): ((split: Split) => Side | undefined) | undefined {
  const [a, b] = [handle.left, handle.right].map((id) => graph.leaves.find(({ leaf }) => leaf?.id === id)?.inputs);
  if (!a || !b) return undefined;
  return ({ left, right }) => {
    if (overlaps(a, left.inputs)) return overlaps(b, right.inputs) ? "left" : undefined;
    return overlaps(a, right.inputs) && overlaps(b, left.inputs) ? "right" : undefined;
  };
}
