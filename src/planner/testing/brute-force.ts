/** Costs every join tree with every movement, from the formulas of docs/cost-model.md. It shares no code with the planner. */
import { KEY_BYTES, type JoinedTable, type RandomJoin } from "./random-joins.ts";

interface Way {
  cost: number;
  placement: JoinedTable["placement"];
}

const CHARGE_PER_ROW = 0.1;

export function leastCost({ tables, rows, nodes, memoryPerNode }: RandomJoin): number {
  const all = (1 << tables.length) - 1;
  const tablesIn = (set: number) => tables.filter((_, i) => set & (1 << i));
  const keysIn = (set: number) => [...new Set(tablesIn(set).flatMap(({ keys }) => keys))];
  const keysBetween = (a: number, b: number) => keysIn(a).filter((key) => keysIn(b).includes(key));
  const bytesOf = (set: number) =>
    rows[set] *
    tablesIn(set).reduce((width, table) => width + table.payloadBytes, keysBetween(set, all ^ set).length * KEY_BYTES);
  const rehash = (bytes: number) => (bytes * (nodes - 1)) / nodes;

  function joins(a: Way, aBytes: number, b: Way, bBytes: number, keys: string[]): Way[] {
    if (a.placement === "replicated") return [{ cost: 0, placement: b.placement }];
    if (b.placement === "replicated") return [{ cost: 0, placement: a.placement }];
    const isOn = ({ placement }: Way, key: string[]) => Array.isArray(placement) && placement.join() === key.join();
    const placed = [a.placement, b.placement].filter(
      (key): key is string[] => Array.isArray(key) && key.every((each) => keys.includes(each)),
    );
    const hashKeys = new Map([...placed, keys, ...keys.map((key) => [key])].map((key) => [key.join(), key]));
    const ways: Way[] = [...hashKeys.values()].map((key) => ({
      cost: (isOn(a, key) ? 0 : rehash(aBytes)) + (isOn(b, key) ? 0 : rehash(bBytes)),
      placement: key,
    }));
    if (aBytes <= memoryPerNode) ways.push({ cost: aBytes * (nodes - 1), placement: b.placement });
    if (bBytes <= memoryPerNode) ways.push({ cost: bBytes * (nodes - 1), placement: a.placement });
    return ways;
  }

  const waysFor: Way[][] = [];
  tables.forEach(({ placement }, i) => (waysFor[1 << i] = [{ cost: 0, placement }]));
  for (let set = 1; set <= all; set++) {
    const ways = (waysFor[set] ??= []);
    for (let left = (set - 1) & set; left > (set ^ left); left = (left - 1) & set) {
      const right = set ^ left;
      const [keys, leftBytes, rightBytes] = [keysBetween(left, right), bytesOf(left), bytesOf(right)];
      for (const a of keys.length ? waysFor[left] : []) {
        for (const b of waysFor[right]) {
          for (const { cost, placement } of joins(a, leftBytes, b, rightBytes, keys))
            ways.push({ cost: a.cost + b.cost + cost + rows[set] * CHARGE_PER_ROW, placement });
        }
      }
    }
  }
  return waysFor[all].reduce((least, { cost }) => Math.min(least, cost), Infinity);
}
