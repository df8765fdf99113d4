import type { TableSchema } from "./types.ts";

/** The primary key first. None for a table without DDL. */
export function declaredKeys(schema: TableSchema | undefined): string[][] {
  return schema ? [...(schema.primaryKey ? [schema.primaryKey] : []), ...schema.uniqueKeys] : [];
}
