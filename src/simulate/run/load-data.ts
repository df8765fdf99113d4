import { must } from "../../base/collections.ts";
import type { Plan, PlanTable } from "../../plan/types.ts";
import type { TableStats } from "../../scenario/types.ts";
import { ColumnUses } from "../data/column-uses.ts";
import { loadCsv, type CsvFile } from "../data/csv.ts";
import { measure } from "../data/measure.ts";
import { SampleShape, type Scale } from "../data/sample-shape.ts";
import { sampleSql } from "../data/sample.ts";
import type { Database } from "../database.ts";
import { stepsOf } from "../steps.ts";

/** Puts one table into the database, and gives its statistics. */
export type TableLoader = (table: PlanTable) => Promise<TableStats>;

/** Leaves out a table that is only written to. */
export function tablesRead(plan: Plan): PlanTable[] {
  const scanned = new Set(stepsOf(plan).map((step) => step.kind === "scan" && step.table));
  return must(plan.planned).tables.filter(({ name }) => scanned.has(name));
}

function namesRead({ columns }: PlanTable, uses: ColumnUses): string[] {
  return columns.filter((column) => uses.read.has(column)).map(({ name }) => name);
}

export function sampleLoader(database: Database, plan: Plan, scale: Scale, seed: number): TableLoader {
  const uses = new ColumnUses(plan);
  const shape = new SampleShape(tablesRead(plan), uses, scale);
  return async (table) => {
    await database.rows(sampleSql(table, shape, uses, seed));
    return measure(database, table.name, namesRead(table, uses));
  };
}

export function fileLoader(database: Database, plan: Plan, fileFor: (table: string) => Promise<CsvFile>): TableLoader {
  const uses = new ColumnUses(plan);
  return async (table) => {
    const columns = await loadCsv(database, table, namesRead(table, uses), await fileFor(table.name));
    return measure(database, table.name, columns);
  };
}
