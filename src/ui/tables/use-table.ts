import { entryNamed } from "../../base/names.ts";
import type { PlanTable } from "../../plan/types.ts";
import { editStats, editTable } from "../../scenario/edit.ts";
import type { TableEdits, TableStats } from "../../scenario/types.ts";
import { useStore } from "../store/store.ts";

/** A table as entered, so that its controls never wait for the planner, and the ways to change it. */
export function useTable(table: PlanTable) {
  const stats = useStore((state) => entryNamed(state.document.scenario.stats, table.name));
  const edits = useStore((state) => entryNamed(state.document.scenario.tables, table.name));
  const editScenario = useStore((state) => state.editScenario);
  return {
    stats,
    edits,
    rows: stats?.rows ?? table.rows,
    bytes: stats?.bytes ?? table.bytes,
    placement: edits?.placement ?? table.placement,
    uniqueKeys: edits?.uniqueKeys ?? table.uniqueKeys,
    setStats: (change: TableStats) => editScenario((scenario) => editStats(scenario, table.name, change)),
    setEdits: (change: TableEdits) => editScenario((scenario) => editTable(scenario, table.name, change)),
  };
}
