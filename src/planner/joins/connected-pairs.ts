/** DPhyp (Moerkotte and Neumann, "Dynamic Programming Strikes Back"), on sets small enough for 32-bit arithmetic. */
import type { Edge } from "./edges.ts";

export const MOST_INPUTS = 30;

/** Steps allowed for each pair of the budget. Hyperedges make the walk visit sets that turn out not to be connected. */
const STEPS_PER_PAIR = 20;

const lowest = (set: number) => set & -set;
const highest = (set: number) => 1 << (31 - Math.clz32(set));

/**
 * Every pair of disjoint connected sets that an edge joins, once, and after all the pairs that make up either set.
 * Undefined if there are more than `budget`. It takes up to `MOST_INPUTS` inputs.
 */
export function connectedPairs(inputCount: number, edges: Edge[], budget: number): [number, number][] | undefined {
  const directed = edges.flatMap(([a, b]) => [
    { from: Number(a), to: Number(b) },
    { from: Number(b), to: Number(a) },
  ]);
  const isSimple = ({ from, to }: { from: number; to: number }) => lowest(from) === from && lowest(to) === to;
  const hyperedges = directed.filter((edge) => !isSimple(edge));
  const adjacent = new Int32Array(inputCount);
  for (const { from, to } of directed.filter(isSimple))
    adjacent[31 - Math.clz32(from)] = (adjacent[31 - Math.clz32(from)] ?? 0) | to;
  const connected = new Set(Array.from({ length: inputCount }, (_, i) => 1 << i));
  const pairs: [number, number][] = [];
  let steps = budget * STEPS_PER_PAIR;
  const isSpent = () => steps < 0 || pairs.length > budget;

  function simpleNeighbours(set: number): number {
    let found = 0;
    for (let rest = set; rest; rest &= rest - 1) found |= adjacent[31 - Math.clz32(lowest(rest))] ?? 0;
    return found;
  }

  function neighbours(set: number, excluded: number): number {
    const closed = set | excluded;
    let found = simpleNeighbours(set) & ~closed;
    for (const { from, to } of hyperedges) if ((from & set) === from && !(to & closed)) found |= lowest(to);
    return found;
  }

  function tryPair(first: number, second: number): void {
    const isJoined =
      simpleNeighbours(second) & first ||
      hyperedges.some(({ from, to }) => (from & first) === from && (to & second) === to);
    if (!isJoined) return;
    pairs.push([first, second]);
    connected.add(first | second);
  }

  /** Visits each connected superset of `set` that avoids `excluded`, smaller ones first. */
  function grow(set: number, excluded: number, visit: (grown: number) => void): void {
    const next = neighbours(set, excluded);
    for (let part = lowest(next); part && !isSpent(); part = (part - next) & next, steps--) {
      if (connected.has(set | part)) visit(set | part);
    }
    for (let part = lowest(next); part && !isSpent(); part = (part - next) & next)
      grow(set | part, excluded | next, visit);
  }

  function findPartners(first: number): void {
    const excluded = first | (lowest(first) - 1);
    for (let rest = neighbours(first, excluded); rest; rest ^= highest(rest)) {
      const start = highest(rest);
      tryPair(first, start);
      grow(start, excluded | rest, (second) => tryPair(first, second));
    }
  }

  for (let start = 1 << (inputCount - 1); start; start >>= 1) {
    findPartners(start);
    grow(start, start | (start - 1), findPartners);
  }
  return isSpent() ? undefined : pairs;
}
