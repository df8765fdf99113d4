import type { SqlType, TypeFamily } from "../catalog/types.ts";

/** A DuckDB connection: the native one in tests, DuckDB-WASM in the browser. */
export interface Database {
  /** Runs one or more statements, and gives the rows of the last. */
  rows(sql: string): Promise<unknown[][]>;
  /** Gives the path under which SQL can read this text. No other file or address can be read. */
  store(text: string): Promise<string>;
}

export async function firstRow(database: Database, sql: string): Promise<unknown[]> {
  return (await database.rows(sql))[0] ?? [];
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Time zones need an extension, so every timestamp is local. */
const TYPES: Partial<Record<TypeFamily, string>> = {
  float: "DOUBLE",
  text: "VARCHAR",
  char: "VARCHAR",
  boolean: "BOOLEAN",
  date: "DATE",
  time: "TIME",
  timestamp: "TIMESTAMP",
  timestamptz: "TIMESTAMP",
  interval: "INTERVAL",
  uuid: "UUID",
  binary: "BLOB",
};

/** The digits after the point. */
export function scaleOf({ name }: SqlType): number {
  return Number(/,(\d+)\)/.exec(name)?.[1] ?? 0);
}

/** A DuckDB type that holds the values of any engine's type. Undefined for one with no counterpart. */
export function duckType(type: SqlType): string | undefined {
  if (type.family === "integer") return type.width > 4 ? "BIGINT" : "INTEGER";
  if (type.family !== "decimal") return TYPES[type.family];
  const precision = type.length === undefined ? undefined : type.length > 18 ? 38 : 18;
  return precision ? `DECIMAL(${precision}, ${Math.min(scaleOf(type), precision)})` : "DOUBLE";
}
