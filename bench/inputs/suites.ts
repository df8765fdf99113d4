import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../src/base/collections.ts";
import type { ScenarioInput } from "../../src/scenario/types.ts";
import { WAREHOUSE, warehouseQuery } from "./warehouse.ts";

export interface Suite {
  name: string;
  schema: Required<Pick<ScenarioInput, "ddl" | "stats">>;
  queries: string[];
}

/** As many as TPC-H has. */
export const WORKLOAD_QUERIES = 22;

export const GENERATED: Suite = {
  name: "generated",
  schema: WAREHOUSE,
  queries: Array.from({ length: WORKLOAD_QUERIES }, (_, i) => warehouseQuery(2 + (i % 11), i)),
};

/** TPC-H, TPC-DS and the Join Order Benchmark. */
export function publishedSuites(corpus: string): Suite[] {
  const lines = readFileSync(join(corpus, "benchmarks.jsonl"), "utf8").split("\n").filter(Boolean);
  const cases = lines.map((line): { schema: string; sql: string } => JSON.parse(line));
  return [...groupBy(cases, ({ schema }) => schema)].map(([name, own]): Suite => {
    const { ddl, stats } = JSON.parse(readFileSync(join(corpus, "schemas", `${name}.json`), "utf8"));
    return { name, schema: { ddl, stats }, queries: own.map(({ sql }) => sql) };
  });
}
