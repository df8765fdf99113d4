/** Parts of the queries that fetch an engine's statistics. */
import { namesTakeEscapes } from "../../sql/dialect-traits.ts";
import { enclose } from "../../sql/quote.ts";
import type { Dialect } from "../../sql/syntax.ts";

export function quotedText(text: string, { backslashEscapes }: Dialect): string {
  return enclose(text, "'", backslashEscapes ? "backslash" : "double");
}

/** A name that needs no quotes is left bare, so that the engine folds its case as it did in the query. */
export function quotedTable(name: string, dialect: Dialect): string {
  const quote = dialect.doubleQuotes === "name" ? '"' : "`";
  const escape = namesTakeEscapes(dialect) ? "backslash" : "double";
  return name
    .split(".")
    .map((part) => (/^[a-z_]\w*$/i.test(part) ? part : enclose(part, quote, escape)))
    .join(".");
}

/** The tables' unqualified names in lower case, for `lower(name) IN (…)`. */
export function nameList(tables: string[], dialect: Dialect): string {
  return tables.map((name) => quotedText(name.replace(/^.*\./, "").toLowerCase(), dialect)).join(", ") || "''";
}

/** One row for each analysed column, from PostgreSQL's pg_stats. `rows` and `bytes` are expressions over pg_class c. */
export function postgresStatistics(tables: string[], dialect: Dialect, rows: string, bytes: string): string {
  return `SELECT c.relname AS table_name, s.attname AS column_name,
  ${rows} AS row_count, ${bytes} AS bytes,
  s.n_distinct, s.null_frac, s.avg_width, s.most_common_freqs[1] AS top_fraction
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
LEFT JOIN pg_stats s ON s.schemaname = n.nspname AND s.tablename = c.relname
WHERE c.relkind IN ('r', 'p') AND lower(c.relname) IN (${nameList(tables, dialect)});`;
}
