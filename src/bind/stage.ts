import { has } from "../base/bit-set.ts";
import { getOrAdd, must } from "../base/collections.ts";
import { exprKey } from "../plan/expr-tools.ts";
import type { ColumnId, Computed, Expr, Ordering } from "../plan/expr.ts";
import type { BindContext } from "./context.ts";
import type { BoundSortKey } from "./expression.ts";
import { columnsOf, projected } from "./relation-tools.ts";
import type { Relation } from "./relation.ts";

/** Makes each expression a column of the relation, computing those that are not one already. */
export function asColumns(
  context: BindContext,
  input: Relation,
  exprs: Expr[],
  names: string[] = [],
): [Relation, ColumnId[]] {
  const computed = new Map<string, Computed>();
  const own = columnsOf(input);
  const ids = exprs.map((expr, i) => {
    if (expr.kind !== "column" || !has(own, expr.id))
      return getOrAdd(computed, exprKey(expr), () => context.compute(expr, names[i])).id;
    const info = context.info(expr.id);
    info.name ||= names[i] ?? "";
    return expr.id;
  });
  return [projected(input, [...computed.values()]), ids];
}

export function orderingsOf(keys: BoundSortKey[], ids: ColumnId[]): Ordering[] {
  return keys.map(({ descending, nulls }, i) => ({ column: must(ids[i]), descending, nulls }));
}
