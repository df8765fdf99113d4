/** A plan's expressions in DuckDB's spelling. */
import { allOf, column } from "../../plan/expr-tools.ts";
import type { AggregateCall, ColumnId, Computed, Expr, Ordering } from "../../plan/expr.ts";
import { printDirection, printExpr, type Spelling } from "../../plan/print-expr.ts";
import { columnName } from "./stage.ts";

/** The first half of an aggregate whose partial result the planner does not spell out. Here it collects its arguments. */
const STATE = /_state$/;

export class Expressions {
  private readonly states = new Map<ColumnId, AggregateCall>();

  readonly sql = (expr: Expr): string => printExpr(expr, this.spelling);

  condition(conjuncts: Expr[]): string {
    return this.sql(allOf(conjuncts));
  }

  readonly definition = ({ id, expr }: Computed): string => {
    if (expr.kind === "aggregate" && STATE.test(expr.name)) this.states.set(id, expr);
    return `${this.sql(expr)} AS ${columnName(id)}`;
  };

  orderBy(keys: Ordering[]): string {
    const list = keys.map((key) => this.sql(column(key.column)) + printDirection(key)).join(", ");
    return list && `ORDER BY ${list}`;
  }

  private readonly spelling: Spelling = (expr, print) => {
    if (expr.kind === "column") return columnName(expr.id);
    if (expr.kind !== "aggregate") return undefined;
    if (STATE.test(expr.name)) return `list({${expr.args.map((arg, i) => `a${i}: ${print(arg)}`).join(", ")}})`;
    const [source] = expr.args;
    const state = source?.kind === "column" ? this.states.get(source.id) : undefined;
    if (!source || !state) return undefined;
    const args = state.args.map((arg, i): Expr =>
      arg.kind === "literal" ? arg : { kind: "opaque", pieces: [`collected.a${i}`], args: [] },
    );
    const whole = print({ ...state, name: state.name.replace(STATE, ""), args });
    return `(SELECT ${whole} FROM unnest(flatten(list(${print(source)}))) AS states(collected))`;
  };
}
