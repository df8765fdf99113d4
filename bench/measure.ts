import { GCProfiler, getHeapStatistics } from "node:v8";
import { quantile, sum } from "d3-array";

export const percentile = (values: number[], share: number) => quantile(values, share) ?? NaN;
export const median = (values: number[]) => percentile(values, 0.5);

/** The median of a measurement. Each round is given its number, so that it can vary its input. */
export async function medianOf(rounds: number, measure: (round: number) => Promise<number>): Promise<number> {
  const values: number[] = [];
  for (let round = 0; round < rounds; round++) values.push(await measure(round));
  return median(values);
}

/** In milliseconds. */
export async function timeOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function medianTime(rounds: number, work: (round: number) => unknown): Promise<number> {
  return medianOf(rounds, (round) => timeOf(() => work(round)));
}

/** All the heap that the work takes, collected or not, which bounds its peak. */
export async function allocatedBytes(work: () => unknown): Promise<number> {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  await work();
  const growth = getHeapStatistics().used_heap_size - before;
  const freed = sum(
    profiler.stop().statistics,
    ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
  );
  return growth + freed;
}

let texts = 0;

/** The same statements under a text that no cache has seen. */
export const unseen = (text: string) => `${text}\n-- ${texts++}`;
