/**
 * Dates in one row, or in a row and its parts, usually follow each other closely: ordered, shipped, received. Where two
 * columns span nearly the same years, the later is taken to be the earlier plus a lag, which the ends of their ranges give.
 */
import { clamp } from "../../base/collections.ts";
import type { ColumnEstimate, Period, Range } from "./estimate.ts";

/** Ends further apart than this share of the span show no lag. */
const LONGEST_LAG = 0.1;

/** The share of rows taken to ignore the lag, so that a wrong guess never empties a result. */
const STRAGGLERS = 0.05;
const SAMPLES = 16;

function lagBetween(a: Range, b: Range): Range | undefined {
  const [first, last] = [b.min - a.min, b.max - a.max];
  const isClose = Math.max(Math.abs(first), Math.abs(last)) < (a.max - a.min) * LONGEST_LAG;
  return isClose ? { min: Math.min(first, last), max: Math.max(first, last) } : undefined;
}

/** The mean of `valueAt` over a range. */
export function meanOver({ min, max }: Range, valueAt: (point: number) => number): number {
  let total = 0;
  for (let i = 0; i < SAMPLES; i++) total += valueAt(min + ((max - min) * (i + 0.5)) / SAMPLES);
  return total / SAMPLES;
}

/** The days that a filter has left of a date column, if it has cut any. */
export function periodOf({ dates, min, max }: ColumnEstimate): Period | undefined {
  const isCut = dates && min !== undefined && max !== undefined && min <= max && (min > dates.min || max < dates.max);
  return isCut ? { whole: dates, kept: { min, max } } : undefined;
}

/** How many times likelier a row is to fall in both periods than if they were independent. */
export function agreement(a: Period, b: Period): number | undefined {
  const lag = lagBetween(a.whole, b.whole);
  if (!lag) return undefined;
  const days = ({ min, max }: Range) => Math.max(max - min + 1, 0);
  const shared = meanOver(lag, (by) =>
    days({ min: Math.max(a.kept.min + by, b.kept.min), max: Math.min(a.kept.max + by, b.kept.max) }),
  );
  return STRAGGLERS + ((1 - STRAGGLERS) * shared * days(b.whole)) / (days(a.kept) * days(b.kept));
}

/** The chance that the first of two dates in one row is the earlier, if they follow each other. */
export function chanceOfEarlier(a: ColumnEstimate, b: ColumnEstimate): number | undefined {
  const lag = a.owner === b.owner && a.dates && b.dates ? lagBetween(a.dates, b.dates) : undefined;
  return lag && lag.max > lag.min ? clamp(lag.max / (lag.max - lag.min), STRAGGLERS, 1 - STRAGGLERS) : undefined;
}
