import type { Expr } from "../../plan/expr.ts";
import type { Operator } from "../../sql/syntax.ts";

export const DAY_MILLISECONDS = 86_400_000;
const DAYS_IN: Record<string, number> = {
  year: 365.25,
  quarter: 91.31,
  month: 30.44,
  week: 7,
  day: 1,
  hour: 1 / 24,
  minute: 1 / 1440,
  second: 1 / 86_400,
};

/** A number, or an ISO date or timestamp in days. */
export function ordinalOf(value: number | string | undefined): number | undefined {
  if (typeof value !== "string") return value;
  const date = /^(\d{4})-(\d\d?)-(\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?/.exec(value);
  if (!date) return value.trim() && Number.isFinite(Number(value)) ? Number(value) : undefined;
  const [year = 0, month = 1, ...rest] = date.slice(1).map((part) => Number(part ?? 0));
  return Date.UTC(year, month - 1, ...rest) / DAY_MILLISECONDS;
}

function intervalDays(text: string): number | undefined {
  const parts = [
    ...text.toLowerCase().matchAll(/(-?\d+(?:\.\d+)?) ?(year|quarter|month|week|day|hour|minute|second)/g),
  ];
  return parts.length
    ? parts.reduce((days, [, count, unit = ""]) => days + Number(count) * (DAYS_IN[unit] ?? 0), 0)
    : undefined;
}

/** Where a constant lies on its column's scale, if that can be worked out. */
export function valueOf(expr: Expr): number | undefined {
  if (expr.kind === "literal") return expr.type === "interval" ? intervalDays(expr.value) : ordinalOf(expr.value);
  if (expr.kind === "cast") return valueOf(expr.args[0]);
  if (expr.kind === "call")
    return /^(date|to_date|timestamp)$/.test(expr.name) && expr.args.length === 1
      ? expr.args.map(valueOf)[0]
      : undefined;
  if (expr.kind !== "operator") return undefined;
  const [a, b] = expr.args.map(valueOf);
  if (a === undefined) return undefined;
  if (expr.args.length === 1) return expr.op === "-" ? -a : undefined;
  return b === undefined ? undefined : calculate(expr.op, a, b);
}

/** Undefined for anything but arithmetic with a finite result. */
export function calculate(op: Operator, a: number, b: number): number | undefined {
  const result = op === "+" ? a + b : op === "-" ? a - b : op === "*" ? a * b : op === "/" ? a / b : NaN;
  return Number.isFinite(result) ? result : undefined;
}
