/** For a value that the surrounding logic guarantees. */
export function must<T>(value: T | undefined | null): T {
  if (value === undefined || value === null) throw new Error("A value that must exist is missing.");
  return value;
}

export function sum<T>(items: Iterable<T>, valueOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

/** The first of the items with the least value. */
export function minBy<T>(items: Iterable<T>, valueOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const value = valueOf(item);
    if (best === undefined || value < least) [best, least] = [item, value];
  }
  return best;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function partition<T>(items: readonly T[], test: (item: T) => boolean): [passed: T[], failed: T[]] {
  const groups: [T[], T[]] = [[], []];
  for (const item of items) groups[test(item) ? 0 : 1].push(item);
  return groups;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) getOrAdd(groups, keyOf(item), () => []).push(item);
  return groups;
}

export function getOrAdd<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => NoInfer<V>,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
