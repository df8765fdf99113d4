/** A plan's expressions in DuckDB's spelling. */
import { must } from "../../base/collections.ts";
import { allOf, column } from "../../plan/expr-tools.ts";
import type { AggregateCall, ColumnId, Computed, Expr, Ordering } from "../../plan/expr.ts";
import { printDirection, printExpr, type Spelling } from "../../plan/print-expr.ts";
import { atTime } from "../clock.ts";
import { duckType } from "../database.ts";
import { columnName } from "./stage.ts";

/**
 * The planner splits `f` into `f_state` and `f_merge` where it does not spell out the partial result, and may split
 * either again. Here a state collects its arguments, and the last merge applies `f` to them all.
 */
const STATE = /_state(_merge)?$/;

function targetOf({ type, implicit }: Extract<Expr, { kind: "cast" }>): string {
  // An engine widens a decimal until both sides of a comparison fit.
  return implicit && type.family === "decimal" ? "DECIMAL(38, 12)" : (duckType(type) ?? type.name);
}

export class Expressions {
  private readonly states = new Map<ColumnId, AggregateCall>();
  private readonly now: Date;

  constructor(now: Date) {
    this.now = now;
  }

  readonly sql = (expr: Expr): string => printExpr(atTime(expr, this.now), this.spelling);

  condition(conjuncts: Expr[]): string {
    return this.sql(allOf(conjuncts));
  }

  readonly definition = ({ id, expr }: Computed): string => {
    if (expr.kind === "aggregate" && STATE.test(expr.name)) this.states.set(id, this.stateReadBy(expr) ?? expr);
    return `${this.sql(expr)} AS ${columnName(id)}`;
  };

  orderBy(keys: Ordering[]): string {
    const list = keys.map((key) => this.sql(column(key.column)) + printDirection(key)).join(", ");
    return list && `ORDER BY ${list}`;
  }

  private stateReadBy({ args: [source] }: AggregateCall): AggregateCall | undefined {
    return source?.kind === "column" ? this.states.get(source.id) : undefined;
  }

  private readonly spelling: Spelling = (expr, print) => {
    if (expr.kind === "column") return columnName(expr.id);
    if (expr.kind === "cast") return `${expr.safe ? "TRY_CAST" : "CAST"}(${print(expr.args[0])} AS ${targetOf(expr)})`;
    if (expr.kind !== "aggregate") return undefined;
    const state = this.stateReadBy(expr);
    const collected = state
      ? `flatten(list(${print(must(expr.args[0]))}))`
      : `list({${expr.args.map((arg, i) => `a${i}: ${print(arg)}`).join(", ")}})`;
    if (STATE.test(expr.name)) return collected;
    if (!state) return undefined;
    const args = state.args.map((arg, i): Expr =>
      arg.kind === "literal" ? arg : { kind: "opaque", pieces: [`collected.a${i}`], args: [] },
    );
    const whole = print({ ...state, name: state.name.replace(/(_state)+$/, ""), args });
    return `(SELECT ${whole} FROM unnest(${collected}) AS states(collected))`;
  };
}
