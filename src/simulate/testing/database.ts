import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { quoteString } from "../../plan/print-expr.ts";
import { quoteName, type Database } from "../database.ts";

export type Value = number | string | boolean | null;

export interface TestTable {
  name: string;
  /** Each column's DuckDB type, by name. */
  columns: Record<string, string>;
  rows: Value[][];
}

export interface TestDatabase extends Database {
  /** Creates these tables, replacing any of the same names. */
  load(tables: TestTable[]): Promise<void>;
  close(): void;
}

function literal(value: Value): string {
  return typeof value === "string" ? quoteString(value) : String(value);
}

export function tableSql({ name, columns, rows }: TestTable): string {
  const declared = Object.entries(columns).map(([column, type]) => `${quoteName(column)} ${type}`);
  const values = rows.map((row) => `(${row.map(literal).join(", ")})`).join(", ");
  const insert = values && ` INSERT INTO ${quoteName(name)} VALUES ${values};`;
  return `CREATE OR REPLACE TABLE ${quoteName(name)} (${declared.join(", ")});${insert}`;
}

/** An in-memory DuckDB on one thread. A BIGINT, and so a count, comes back as a `bigint`. */
export async function openDatabase(tables: TestTable[] = []): Promise<TestDatabase> {
  const instance = await DuckDBInstance.create(":memory:", {
    threads: "1",
    memory_limit: "1GB",
    autoinstall_known_extensions: "false",
    // A few generated queries trip DuckDB's own assertions, which would otherwise end the whole run.
    disable_database_invalidation: "true",
  });
  const connection = await instance.connect();
  const folder = mkdtempSync(join(tmpdir(), "shufflescope-"));
  await connection.run(`SET allowed_directories = [${quoteString(folder)}]; SET enable_external_access = false`);
  let stored = 0;
  const database: TestDatabase = {
    async store(text) {
      const path = join(folder, `${++stored}.csv`);
      writeFileSync(path, text);
      return path;
    },
    rows: async (sql) => (await connection.runAndReadAll(sql)).getRowsJS(),
    async load(added) {
      if (added.length) await connection.run(added.map(tableSql).join("\n"));
    },
    close() {
      connection.closeSync();
      instance.closeSync();
      rmSync(folder, { recursive: true });
    },
  };
  await database.load(tables);
  return database;
}
