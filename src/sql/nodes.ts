/** Builders for nodes that several rules make. */
import type { Span } from "../base/source.ts";
import type { Alias, Expression, FromItem, LiteralType, Operator, Query, QueryBody, SelectItem } from "./syntax.ts";

export function operation(op: Operator, args: Expression[], span: Span): Expression {
  return { kind: "operator", op, args, span };
}

export function negatedIf(negated: boolean, expr: Expression): Expression {
  return negated ? operation("not", [expr], expr.span) : expr;
}

export function literal(type: LiteralType, value: string, { start, end }: Span): Expression {
  return { kind: "literal", type, value, span: { start, end } };
}

/** The members of `(a, b)`, or else the expression itself. */
export function membersOf(expr: Expression): Expression[] {
  return expr.kind === "operator" && expr.op === "row" ? expr.args : [expr];
}

export function queryOf(body: QueryBody): Query {
  return { with: [], body, orderBy: [], distributeBy: [], span: body.span };
}

export function derived(query: Query, alias?: Alias): FromItem {
  return { kind: "derived", query, alias, lateral: false, span: query.span };
}

/** `SELECT * FROM …`, or one item in place of the star. */
export function selectFrom(from: FromItem, item?: SelectItem): Query {
  const { span } = from;
  const items: SelectItem[] = [item ?? { kind: "star", qualifier: [], except: [], replace: [], span }];
  return queryOf({ kind: "select", hints: [], distinct: false, items, from, span });
}
