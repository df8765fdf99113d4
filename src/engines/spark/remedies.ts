import type { Placement } from "../../scenario/types.ts";
import { rebuild, selectAll, selectRetyped } from "../remedies/statements.ts";
import type { Remedies, TableRef, Writer } from "../remedies/types.ts";
import { sparkChanges } from "./setting-changes.ts";

const USUAL_BUCKETS = 200;

function create(sql: Writer, path: string[], query: string, placement: Placement, partitionedBy: string[]): string {
  const clauses = [`CREATE TABLE ${sql.path(path)} USING parquet`];
  if (partitionedBy.length) clauses.push(`PARTITIONED BY (${sql.names(partitionedBy)})`);
  if (placement.kind === "hash") {
    const key = sql.names(placement.columns);
    clauses.push(`CLUSTERED BY (${key}) SORTED BY (${key}) INTO ${placement.buckets ?? USUAL_BUCKETS} BUCKETS`);
  }
  return `${clauses.join("\n  ")}\nAS ${query};`;
}

function rewriteTable(sql: Writer, table: TableRef, query: string, placement: Placement): string {
  // A bucket column cannot also be a partition column.
  const folders = table.partitionedBy.filter((name) => placement.kind !== "hash" || !placement.columns.includes(name));
  return rebuild(sql, table, (path) => create(sql, path, query, placement, folders));
}

export const sparkRemedies: Remedies = {
  spelling: { quote: "`", folds: "nothing", escapes: { string: "backslash", name: "double" } },
  integerType: "bigint",
  floatType: "double",
  placing: {
    kinds: ["hash", "random"],
    widestKey: Infinity,
    usualBuckets: USUAL_BUCKETS,
    proviso: "Delta tables cannot be bucketed, so the copy is a Parquet table.",
    alter: (sql, table, placement) => rewriteTable(sql, table, selectAll(sql, table), placement),
    createAs: (sql, path, query, placement) => create(sql, path, query, placement, []),
  },
  retype: (sql, table, column, type) =>
    rewriteTable(sql, table, selectRetyped(sql, table, column, type), table.placement),
  hints: { broadcast: "BROADCAST", shuffle: "MERGE" },
  // Spark would take quotes for part of the value.
  settings: { worthTrying: sparkChanges, statement: (_, name, value) => `SET ${name} = ${value};` },
};
