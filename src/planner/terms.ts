import { getOrAdd, must } from "../base/collections.ts";
import { withoutHarmlessCasts, type HashClass } from "../bind/typing.ts";
import { column, exprKey } from "../plan/expr-tools.ts";
import type { ColumnInfo, Expr } from "../plan/expr.ts";

/** Something that rows can be hashed on, as a number: a column's id, or a negative one for any other expression. */
export type Term = number;

export class Terms {
  private readonly byKey = new Map<string, Term>();
  private readonly exprs: Expr[] = [];
  private readonly columns: readonly ColumnInfo[];
  private readonly hashClass: HashClass;

  constructor(columns: readonly ColumnInfo[], hashClass: HashClass) {
    this.columns = columns;
    this.hashClass = hashClass;
  }

  of(written: Expr): Term {
    const expr = withoutHarmlessCasts(written, this.columns, this.hashClass);
    return expr.kind === "column" ? expr.id : getOrAdd(this.byKey, exprKey(expr), () => -this.exprs.push(expr));
  }

  expr(term: Term): Expr {
    return term >= 0 ? column(term) : must(this.exprs[-term - 1]);
  }
}
