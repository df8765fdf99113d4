/** Differences in grammar that go with a way of quoting. */
import type { Dialect } from "./syntax.ts";

/** Spark, BigQuery and Spanner read `a, b JOIN c` from left to right. In standard SQL, JOIN binds tighter. */
export function commaBindsLikeJoin(dialect: Dialect): boolean {
  return dialect.doubleQuotes === "string";
}

/** BigQuery and Spanner write `date_trunc(d, MONTH)`, and the others `date_trunc(month, d)`. */
export function datePartComesLast(dialect: Dialect): boolean {
  return dialect.hashComments;
}

/** BigQuery and Spanner read a backslash in a quoted name as they do in a string. */
export function namesTakeEscapes(dialect: Dialect): boolean {
  return dialect.hashComments;
}
