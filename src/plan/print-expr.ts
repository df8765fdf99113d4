import { must } from "../base/collections.ts";
import type { Operator } from "../sql/syntax.ts";
import type { AggregateCall, ColumnId, ColumnInfo, Direction, Expr } from "./expr.ts";

/** Prints the parts that a caller spells its own way, columns at least. `print` prints an operand. */
export type Spelling = (expr: Expr, print: (operand: Expr) => string) => string | undefined;

const PRECEDENCE: Partial<Record<Operator, number>> = {
  or: 1,
  and: 2,
  not: 3,
  "||": 5,
  "+": 6,
  "-": 6,
  "*": 7,
  "/": 7,
  "%": 7,
  row: 9,
  case: 9,
};
const PREDICATE = 4;
const NEGATED: Partial<Record<Operator, string>> = {
  "is null": "IS NOT NULL",
  "is true": "IS NOT TRUE",
  "is false": "IS NOT FALSE",
  "<=>": "IS DISTINCT FROM",
  in: "NOT IN",
  between: "NOT BETWEEN",
  like: "NOT LIKE",
  ilike: "NOT ILIKE",
};

function precedenceOf(expr: Expr): number {
  if (expr.kind === "operator") return PRECEDENCE[expr.op] ?? PREDICATE;
  const isInfix = expr.kind === "opaque" && expr.args.length > 0 && !/^\w+\s*\(.*\)$/s.test(expr.pieces.join(""));
  return isInfix ? 0 : 9;
}

export function quoteString(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}

export function printDirection({ descending, nulls }: Direction): string {
  return (descending ? " DESC" : "") + (nulls ? ` NULLS ${nulls.toUpperCase()}` : "");
}

/** As SQL. */
export function printExpr(root: Expr, spelling: Spelling): string {
  const print = (expr: Expr): string => spelling(expr, print) ?? printPlain(expr);
  const within = (level: number) => (expr: Expr) => (precedenceOf(expr) <= level ? `(${print(expr)})` : print(expr));

  function printPlain(expr: Expr): string {
    switch (expr.kind) {
      case "column":
        return `#${expr.id}`;
      case "literal":
        if (expr.type === "number") return expr.value;
        if (expr.type === "boolean" || expr.type === "null") return expr.value.toUpperCase();
        return (expr.type === "string" ? "" : `${expr.type.toUpperCase()} `) + quoteString(expr.value);
      case "parameter":
        return expr.text;
      case "operator":
        return printOperator(expr.op, expr.args);
      case "call":
        return `${expr.name}(${expr.args.map(print).join(", ")})`;
      case "cast":
        return `${expr.safe ? "TRY_CAST" : "CAST"}(${print(expr.args[0])} AS ${expr.type.name})`;
      case "opaque":
        return expr.pieces.reduce((text, piece, i) => text + within(7)(must(expr.args[i - 1])) + piece);
      case "aggregate":
        return printAggregate(expr);
    }
  }

  function printOperator(
    op: Operator,
    args: Expr[],
    word = op === "<=>" ? "IS NOT DISTINCT FROM" : op.toUpperCase(),
  ): string {
    const first = must(args[0]);
    if (op === "row") return `(${args.map(print).join(", ")})`;
    if (op === "case") {
      const wordBefore = (i: number) => (i === args.length - 1 ? "ELSE" : i % 2 ? "THEN" : "WHEN");
      return `CASE ${args.map((arg, i) => `${wordBefore(i)} ${print(arg)}`).join(" ")} END`;
    }
    if (op === "not" && first.kind === "operator" && NEGATED[first.op]) {
      return printOperator(first.op, first.args, NEGATED[first.op]);
    }
    if (op === "not") return `NOT ${within(PREDICATE)(first)}`;
    const [subject, ...rest] = args.map(within(PRECEDENCE[op] ?? PREDICATE));
    if (op === "in") return `${subject} ${word} (${rest.join(", ")})`;
    if (op === "between") return `${subject} ${word} ${rest.join(" AND ")}`;
    if (rest.length > 0) return [subject, ...rest].join(` ${word} `);
    if (op.startsWith("is ")) return `${subject} ${word}`;
    return subject?.startsWith("-") ? `${word}(${subject})` : `${word}${subject}`;
  }

  function printAggregate({ name, args, distinct, order, withinGroup, filtered }: AggregateCall): string {
    const texts = args.map(print);
    const filter = filtered ? ` FILTER (WHERE ${texts.pop()})` : "";
    const sortKeys = texts.splice(texts.length - order.length).map((key, i) => key + printDirection(must(order[i])));
    const orderBy = order.length ? `ORDER BY ${sortKeys.join(", ")}` : "";
    const list = (distinct ? "DISTINCT " : "") + (texts.join(", ") || (name === "count" ? "*" : ""));
    if (withinGroup) return `${name}(${list}) WITHIN GROUP (${orderBy})${filter}`;
    return `${name}(${list}${orderBy && " "}${orderBy})${filter}`;
  }

  return print(root);
}

/** What a person would call the column: `o.total`, an output name, or the formula of an unnamed one. */
export function columnLabel(columns: readonly ColumnInfo[], id: ColumnId): string {
  const { name, source, formula } = must(columns[id]);
  return source ? `${source.alias}.${name}` : name || (formula ?? "?");
}

/** As a person would write it. */
export function exprLabel(columns: readonly ColumnInfo[], expr: Expr): string {
  return printExpr(expr, (part) => (part.kind === "column" ? columnLabel(columns, part.id) : undefined));
}
