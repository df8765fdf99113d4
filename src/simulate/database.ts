/** A DuckDB connection: the native one in tests, DuckDB-WASM in the browser. */
export interface Database {
  /** Runs one or more statements, and gives the rows of the last. */
  rows(sql: string): Promise<unknown[][]>;
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
