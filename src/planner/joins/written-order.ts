/** Join orders that follow the query's text, for engines that do not search. */
import { isSubset, membersOf, overlaps, unionOf, type BitSet } from "../../base/bit-set.ts";
import { must } from "../../base/collections.ts";
import { inputsIn, type JoinTree } from "../rewrite/region.ts";
import type { PlanningContext } from "../search/context.ts";
import type { Group, JoinGraph } from "./graph.ts";

/** The meaning of a hint that has the tables joined as they are written, and says nothing of movement. */
export const WRITTEN_ORDER = "written order";

export function isOrderFixed({ leaves }: JoinGraph, { constraints }: PlanningContext): boolean {
  return !constraints.ignoreHints && leaves.some(({ hints }) => hints.some(({ meaning }) => meaning === WRITTEN_ORDER));
}

/** The inputs that each written condition of an inner join reads. */
function conditionsOf({ classes, predicates }: JoinGraph): BitSet[] {
  return [...classes.flatMap(({ written }) => written), ...predicates].map(({ inputs }) => inputs);
}

function connects(condition: BitSet, a: BitSet, b: BitSet): boolean {
  return overlaps(condition, a) && overlaps(condition, b) && isSubset(condition, a | b);
}

/** Whether it only filters or annotates the rows that it is joined to. */
function isSubquery({ attachment, scalar }: Group): boolean {
  return scalar !== undefined || (attachment !== undefined && attachment.type !== "left" && attachment.type !== "full");
}

/** Takes the subqueries out of the tree, and any outer join that is written before an input it hangs on. */
function withoutSubqueries(graph: JoinGraph, tree: JoinTree, removed: Group[]): JoinTree {
  if (typeof tree === "number") return tree;
  const left = withoutSubqueries(graph, tree[0], removed);
  if (typeof tree[1] !== "number") return [left, withoutSubqueries(graph, tree[1], removed)];
  const leaf = must(graph.leaves[tree[1]]);
  const isReady = !leaf.attachment || isSubset(leaf.attachment.requires, inputsIn(left));
  if (isReady && !isSubquery(leaf)) return [left, tree[1]];
  removed.push(leaf);
  return left;
}

/** A subquery goes as low as the condition that uses it. One in the select list stays on top. */
function neededBy(graph: JoinGraph, conditions: BitSet[], leaf: Group): BitSet {
  const { attachment, inputs } = leaf;
  if (attachment?.type === "semi" || attachment?.type === "anti") return attachment.requires;
  const read = unionOf(conditions, (condition) => (overlaps(condition, inputs) ? condition : 0n)) & ~inputs;
  return read ? read | (attachment?.requires ?? 0n) : graph.all;
}

function joinedAbove(graph: JoinGraph, tree: JoinTree, needed: BitSet, input: number): JoinTree {
  if (typeof tree === "number") return [tree, input];
  const [left, right] = tree;
  const followsSubquery = typeof right === "number" && isSubquery(must(graph.leaves[right]));
  const holds = (side: JoinTree) => isSubset(needed, inputsIn(side)) && !graph.group(inputsIn(side))?.attachment;
  const sinksFurther = !followsSubquery || (typeof left !== "number" && isLower(graph, left, needed));
  if (holds(left) && sinksFurther) return [joinedAbove(graph, left, needed, input), right];
  return holds(right) ? [left, joinedAbove(graph, right, needed, input)] : [tree, input];
}

/** Whether the needed inputs are fewer than the tables of the tree. Subqueries on the same rows keep their order. */
function isLower(graph: JoinGraph, tree: JoinTree, needed: BitSet): boolean {
  return membersOf(inputsIn(tree) & ~needed).some((i) => !isSubquery(must(graph.leaves[i])));
}

/** `arrange` orders the tables, and then each subquery is joined to the rows that it filters. */
export function withSubqueriesPushedDown(graph: JoinGraph, arrange: (tables: JoinTree) => JoinTree): JoinTree {
  const removed: Group[] = [];
  let tree = arrange(withoutSubqueries(graph, graph.written, removed));
  const conditions = conditionsOf(graph);
  for (const leaf of removed.sort((a, b) => a.index - b.index)) {
    const present = inputsIn(tree);
    tree = joinedAbove(graph, tree, neededBy(graph, conditions, leaf) & present || present, leaf.index);
  }
  return tree;
}

/** Within each run of inner joins, takes next the first table that a condition ties to those joined so far. */
export function withCrossJoinsPostponed(
  graph: JoinGraph,
  written: JoinTree,
  isPinned: (input: Group) => boolean = () => false,
): JoinTree {
  const conditions = conditionsOf(graph);
  const leafAt = (tree: JoinTree) => (typeof tree === "number" ? graph.leaves[tree] : undefined);
  const isFree = (join: [JoinTree, JoinTree]) =>
    !leafAt(join[1])?.attachment && !join.map(leafAt).some((leaf) => leaf && isPinned(leaf));

  function arrange(tree: JoinTree): JoinTree {
    if (typeof tree === "number") return tree;
    if (!isFree(tree)) return [arrange(tree[0]), arrange(tree[1])];
    const waiting: { tree: JoinTree; inputs: BitSet }[] = [];
    let first: JoinTree = tree;
    for (; typeof first !== "number" && isFree(first); first = first[0])
      waiting.unshift({ tree: arrange(first[1]), inputs: inputsIn(first[1]) });
    let [joined, inputs] = [arrange(first), inputsIn(first)];
    while (waiting.length) {
      const open = conditions.filter((each) => overlaps(each, inputs) && !isSubset(each, inputs));
      const at = waiting.findIndex((next) => open.some((each) => connects(each, inputs, next.inputs)));
      const next = must(waiting.splice(Math.max(at, 0), 1)[0]);
      [joined, inputs] = [[joined, next.tree], inputs | next.inputs];
    }
    return joined;
  }
  return arrange(written);
}
