import { bit, isSubset, lowestBit, membersOf, overlaps, type BitSet } from "../../base/bit-set.ts";
import { must } from "../../base/collections.ts";
import type { JoinGraph } from "./graph.ts";

/** Two sets of inputs may be joined when one holds all of the edge's first end and the other all of its second. */
export type Edge = [BitSet, BitSet];

/** Beyond this many, a set is linked as a chain and to its first member, not pair by pair. */
const LARGEST_CLIQUE = 16;

function linking(ends: BitSet[]): Edge[] {
  if (ends.length <= LARGEST_CLIQUE) return ends.flatMap((a, i) => ends.slice(i + 1).map((b): Edge => [a, b]));
  return ends.slice(1).flatMap((end, i): Edge[] => [
    [must(ends[i]), end],
    [must(ends[0]), end],
  ]);
}

/** Merges the parts that the edges connect. */
function connect(parts: BitSet[], edges: Edge[]): void {
  const partHolding = (end: BitSet) => {
    const part = must(parts[must(membersOf(lowestBit(end))[0])]);
    return isSubset(end, part) ? part : undefined;
  };
  for (let merged = true; merged;) {
    merged = false;
    for (const [a, b] of edges) {
      const [first, second] = [partHolding(a), partHolding(b)];
      if (!first || !second || first === second) continue;
      const whole = first | second;
      for (const input of membersOf(whole)) parts[input] = whole;
      merged = true;
    }
  }
}

/** The graph's edges, with cross products added only between parts that no predicate connects. */
export function edgesOf(graph: JoinGraph): Edge[] {
  const edges = graph.classes.flatMap(({ inputs }) => linking(membersOf(inputs).map(bit)));
  for (const { attachment, inputs } of graph.leaves) if (attachment) edges.push([attachment.requires, inputs]);
  const isAttached = (set: BitSet) => graph.group(set)?.attachment !== undefined;
  for (const { halves, inputs } of graph.predicates) {
    const [a = 0n, b = 0n] = halves;
    const members = membersOf(inputs).map(bit);
    if (a && b && !overlaps(a, b)) edges.push([a, b]);
    else if (!members.some(isAttached)) edges.push(...members.map((member): Edge => [member, inputs & ~member]));
  }
  const parts = graph.leaves.map(({ inputs }) => inputs);
  connect(parts, edges);
  edges.push(...linking([...new Set(parts)].filter((part) => !isAttached(part))));
  return [
    ...new Map(
      edges.map((edge) => [
        edge
          .toSorted((x, y) => (x < y ? -1 : 1))
          .map((end) => end.toString(32))
          .join(),
        edge,
      ]),
    ).values(),
  ];
}
