/** Statements that several engines write alike. */
import { must } from "../../base/collections.ts";
import type { Placement } from "../../scenario/types.ts";
import type { TableRef, Writer } from "./types.ts";

export function addUnique(sql: Writer, table: TableRef, columns: string[]): string {
  return `ALTER TABLE ${sql.path(table.path)} ADD UNIQUE (${sql.names(columns)});`;
}

/** For engines that enforce a key on each node alone, which is enough only if equal keys share a node. */
export function addShardedUnique(sql: Writer, table: TableRef, columns: string[]): string | undefined {
  const { placement } = table;
  const isEnforceable =
    placement.kind === "hash" ? placement.columns.every((name) => columns.includes(name)) : placement.kind !== "random";
  return isEnforceable ? addUnique(sql, table, columns) : undefined;
}

export function alterType(sql: Writer, table: TableRef, column: string, type: string): string {
  const name = sql.name(column);
  return `ALTER TABLE ${sql.path(table.path)} ALTER COLUMN ${name} TYPE ${type} USING CAST(${name} AS ${type});`;
}

export function isShardedOn({ placement }: TableRef, column: string): boolean {
  return placement.kind === "hash" && placement.columns.includes(column);
}

export function distributedClause(sql: Writer, placement: Placement): string {
  if (placement.kind === "hash") return `DISTRIBUTED BY (${sql.names(placement.columns)})`;
  return placement.kind === "replicated" ? "DISTRIBUTED REPLICATED" : "DISTRIBUTED RANDOMLY";
}

export function setStatement(sql: Writer, name: string, value: string): string {
  return `SET ${name} = ${/^(?:\d+|[a-z_]+)$/.test(value) ? value : sql.string(value)};`;
}

export function selectAll(sql: Writer, table: TableRef): string {
  return `SELECT * FROM ${sql.path(table.path)}`;
}

export function selectRetyped(sql: Writer, table: TableRef, column: string, type: string): string {
  const items = table.columns.map(({ name }) =>
    name === column ? `CAST(${sql.name(name)} AS ${type}) AS ${sql.name(name)}` : sql.name(name),
  );
  return `SELECT ${items.join(", ")} FROM ${sql.path(table.path)}`;
}

/** Writes a copy and gives it the table's name. The old table is kept. `renamesTo` is the form of the new name. */
export function rebuild(
  sql: Writer,
  { path }: TableRef,
  create: (path: string[]) => string,
  renamesTo: "path" | "name" = "path",
): string {
  const withSuffix = (suffix: string) => [...path.slice(0, -1), must(path.at(-1)) + suffix];
  const rename = (from: string[], to: string[]) =>
    `ALTER TABLE ${sql.path(from)} RENAME TO ${sql.path(renamesTo === "path" ? to : to.slice(-1))};`;
  return [create(withSuffix("_new")), rename(path, withSuffix("_old")), rename(withSuffix("_new"), path)].join("\n");
}

type Create = (sql: Writer, path: string[], query: string, placement: Placement, partitionedBy: string[]) => string;

/** For engines that change a table of files only by writing it again. `foldersOf` gives the copy's partition columns. */
export function byRebuilding(create: Create, foldersOf: (table: TableRef, placement: Placement) => string[]) {
  const rewrite = (sql: Writer, table: TableRef, query: string, placement: Placement) =>
    rebuild(sql, table, (path) => create(sql, path, query, placement, foldersOf(table, placement)));
  return {
    alter: (sql: Writer, table: TableRef, placement: Placement) =>
      rewrite(sql, table, selectAll(sql, table), placement),
    createAs: (sql: Writer, path: string[], query: string, placement: Placement) =>
      create(sql, path, query, placement, []),
    retype: (sql: Writer, table: TableRef, column: string, type: string) =>
      rewrite(sql, table, selectRetyped(sql, table, column, type), table.placement),
  };
}
