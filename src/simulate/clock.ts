/** Without an extension, DuckDB has no `current_date`. A run reads the clock once, so that all its parts agree. */
import { must } from "../base/collections.ts";
import { replaceIn } from "../plan/expr-tools.ts";
import type { Expr } from "../plan/expr.ts";

const CLOCK =
  /^(?:(current_date|curdate|today)|current_timestamp|current_datetime|localtimestamp|now|getdate|sysdate)$/i;

/** Puts the given time, in UTC, in place of every reading of the clock. */
export function atTime(expr: Expr, now: Date): Expr {
  return replaceIn(expr, (part) => {
    const name =
      part.kind === "call" ? part.name : part.kind === "opaque" && !part.args.length ? must(part.pieces[0]) : "";
    const match = CLOCK.exec(name);
    if (!match) return undefined;
    const text = now.toISOString().replace("T", " ");
    return match[1]
      ? { kind: "literal", type: "date", value: text.slice(0, 10) }
      : { kind: "literal", type: "timestamp", value: text.slice(0, 19) };
  });
}
