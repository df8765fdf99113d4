import { membersOf } from "../../base/bit-set.ts";
import { minBy, must } from "../../base/collections.ts";
import { columnsIn, isVolatile } from "../../plan/expr-tools.ts";
import type { ColumnId, Expr } from "../../plan/expr.ts";
import { valueOf } from "./constants.ts";
import { unknownColumn, type ColumnEstimate } from "./estimate.ts";

export type Columns = (id: ColumnId) => ColumnEstimate;

const NOBODY = { rows: 1, narrowest: 1 };

/** Functions that usually keep different values different. */
const ONE_TO_ONE = /^(lower|upper|trim|ltrim|rtrim|btrim|md5|sha1|sha2|hash|to_char|coalesce|nullif)$/;

/** For each part of a date: the days that one value lasts, and how many values there can be. */
const DATE_PARTS: Record<string, [days: number, most: number]> = {
  year: [365.25, Infinity],
  quarter: [91.31, 4],
  month: [30.44, 12],
  week: [7, 53],
  day: [1, 31],
  hour: [1 / 24, 24],
};

/** The number of values of `year(d)`, `extract(month FROM d)` or `date_trunc('day', d)`. */
function datePartValues(expr: Expr, { min, max }: ColumnEstimate): number | undefined {
  const words =
    expr.kind === "opaque"
      ? expr.pieces
      : expr.kind === "call"
        ? [expr.name, ...expr.args.map((arg) => (arg.kind === "literal" ? arg.value : ""))]
        : [];
  const text = words.join(" ").toLowerCase();
  const [days, most] = DATE_PARTS[/\b(year|quarter|month|week|day|hour)\b/.exec(text)?.[1] ?? ""] ?? [];
  if (days === undefined || most === undefined) return undefined;
  const spanned = min === undefined || max === undefined ? Infinity : Math.ceil((max - min + 1) / days);
  const values = text.includes("trunc") ? spanned : Math.min(spanned, most);
  return Number.isFinite(values) ? values : undefined;
}

/** What is known about the values of an expression over `rows` rows. */
export function estimateOf(expr: Expr, columns: Columns, rows: number): ColumnEstimate {
  if (expr.kind === "column") return columns(expr.id);
  if (expr.kind === "cast") return estimateOf(expr.args[0], columns, rows);
  if (isVolatile(expr)) return unknownColumn({ rows, narrowest: 1 });
  const read = membersOf(columnsIn(expr)).map(columns);
  if (!read.length) {
    const value = valueOf(expr);
    const nulls = expr.kind === "literal" && expr.type === "null" ? 1 : 0;
    return { distinct: 1, domain: 1, known: true, nulls, min: value, max: value, owner: NOBODY, ownerRows: 1 };
  }
  const source = must(minBy(read, ({ distinct }) => -distinct));
  const withValues = (values: number, known: boolean): ColumnEstimate => ({
    distinct: Math.min(values, source.known ? source.distinct : rows),
    domain: values,
    known,
    owner: source.owner,
    ownerRows: source.ownerRows,
  });
  if (expr.kind === "operator" && expr.op === "case") {
    const results = expr.args.filter((_, i) => i % 2 || i === expr.args.length - 1);
    if (results.every((result) => columnsIn(result) === 0n)) return withValues(results.length, true);
  }
  if (read.length > 1)
    return { ...unknownColumn({ rows, narrowest: 1 }), distinct: source.distinct, domain: source.domain };
  const dateValues = datePartValues(expr, source);
  if (dateValues !== undefined) return withValues(dateValues, true);
  const isArithmetic = expr.kind === "operator" && ["+", "-", "*", "||"].includes(expr.op);
  if (expr.kind === "call" && expr.name === "coalesce" && source.nulls) {
    return { ...source, nulls: 0, top: Math.max(source.top ?? 0, source.nulls) };
  }
  if (isArithmetic || (expr.kind === "call" && ONE_TO_ONE.test(expr.name)))
    return { ...source, min: undefined, max: undefined };
  return { ...withValues(Math.min(source.distinct, unknownColumn(source.owner).distinct), false), nulls: source.nulls };
}
