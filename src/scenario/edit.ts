/** Changes to one table of a scenario. Names match in any letter case, and an undefined value removes its field. */
import { entryNamed, keyNamed } from "../base/names.ts";
import type { ColumnStats, ScenarioInput, TableEdits, TableStats } from "./types.ts";

/** Undefined where nothing is left. */
function pruned<T extends object>(record: T): T | undefined {
  const entries = Object.entries(record).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as T) : undefined;
}

export function withEntry<T>(
  record: Record<string, T> | undefined,
  name: string,
  value: T | undefined,
): Record<string, T> | undefined {
  return pruned({ ...record, [keyNamed(record, name) ?? name]: value as T });
}

function merged<T extends object>(record: Record<string, T> | undefined, name: string, change: T) {
  return withEntry(record, name, pruned({ ...entryNamed(record, name), ...change }));
}

export function editTable(scenario: ScenarioInput, table: string, change: TableEdits): ScenarioInput {
  return { ...scenario, tables: merged(scenario.tables, table, change) };
}

export function editStats(scenario: ScenarioInput, table: string, change: TableStats): ScenarioInput {
  return { ...scenario, stats: merged(scenario.stats, table, change) };
}

/** The column's entry stays when it is empty, since it may be all that names a column of a table with no DDL. */
export function editColumn(scenario: ScenarioInput, table: string, column: string, change: ColumnStats): ScenarioInput {
  const columns = entryNamed(scenario.stats, table)?.columns;
  const stats = pruned({ ...entryNamed(columns, column), ...change }) ?? {};
  return editStats(scenario, table, { columns: withEntry(columns, column, stats) });
}
