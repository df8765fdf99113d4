import type { Placement } from "../../scenario/types.ts";
import { rebuild, selectAll, selectRetyped } from "../remedies/statements.ts";
import type { Remedies, TableRef, Writer } from "../remedies/types.ts";
import { POSTGRES_SPELLING } from "../remedies/writer.ts";

const USUAL_BUCKETS = 64;

/** The properties are the Hive connector's. */
function create(sql: Writer, path: string[], query: string, placement: Placement, partitionedBy: string[]): string {
  const array = (names: string[]) => `ARRAY[${names.map((name) => sql.string(name.toLowerCase())).join(", ")}]`;
  const properties = [
    ...(partitionedBy.length ? [`partitioned_by = ${array(partitionedBy)}`] : []),
    ...(placement.kind === "hash"
      ? [`bucketed_by = ${array(placement.columns)}`, `bucket_count = ${placement.buckets ?? USUAL_BUCKETS}`]
      : []),
  ];
  return `CREATE TABLE ${sql.path(path)}${properties.length ? `\n  WITH (${properties.join(", ")})` : ""}\nAS ${query};`;
}

function rewriteTable(sql: Writer, table: TableRef, query: string, placement: Placement): string {
  return rebuild(sql, table, (path) => create(sql, path, query, placement, table.partitionedBy));
}

export const trinoRemedies: Remedies = {
  spelling: POSTGRES_SPELLING,
  integerType: "bigint",
  floatType: "double",
  placing: {
    kinds: ["hash", "random"],
    widestKey: Infinity,
    usualBuckets: USUAL_BUCKETS,
    alter: (sql, table, placement) => rewriteTable(sql, table, selectAll(sql, table), placement),
    createAs: (sql, path, query, placement) => create(sql, path, query, placement, []),
  },
  retype: (sql, table, column, type) =>
    rewriteTable(sql, table, selectRetyped(sql, table, column, type), table.placement),
};
