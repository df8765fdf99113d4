import { groupBy, must, unique } from "../base/collections.ts";
import { exprKey } from "../plan/expr-tools.ts";
import type { ExpressionBinder, WindowCall } from "./expression.ts";
import type { Relation } from "./relation.ts";
import { asColumns, orderingsOf } from "./stage.ts";

/** One window operator for each PARTITION BY, in the order written. */
export function applyWindows(
  { context, subqueries }: ExpressionBinder,
  input: Relation,
  calls: WindowCall[],
): Relation {
  let relation = input;
  const columnsFor = (exprs: WindowCall["partitionBy"]) => {
    const [extended, ids] = asColumns(context, ...subqueries.attach(relation, exprs));
    relation = extended;
    return ids;
  };
  for (const group of groupBy(calls, (call) => call.partitionBy.map(exprKey).sort().join()).values()) {
    const first = must(group[0]);
    const partitionBy = unique(columnsFor(first.partitionBy));
    const functions = group.map(({ id, expr, orderBy, frame }) => {
      const [joined, [resolved]] = subqueries.attach(relation, [expr]);
      relation = joined;
      return {
        id,
        expr: must(resolved),
        orderBy: orderingsOf(orderBy, columnsFor(orderBy.map((key) => key.expr))),
        frame,
      };
    });
    relation = { kind: "window", input: relation, partitionBy, functions, span: first.expr.span };
  }
  return relation;
}
