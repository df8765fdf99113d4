/** The statements that give a table a placement, in the scenario's engine. */
import { remediesOf } from "../../engines/remedies/registry.ts";
import type { Placing, TableRef, Writer } from "../../engines/remedies/types.ts";
import { writerFor } from "../../engines/remedies/writer.ts";
import type { PlanTable } from "../../plan/types.ts";
import type { Placement, ScenarioInput } from "../../scenario/types.ts";
import { prepare } from "../prepare.ts";

export function writerOf({ engine, sql, ddl = "" }: ScenarioInput): Writer {
  return writerFor(remediesOf(engine).spelling, [sql, ddl]);
}

export function tableRef(scenario: ScenarioInput, table: PlanTable): TableRef {
  const bound = prepare(scenario).query.bound.tables.find(({ name }) => name === table.name);
  return { ...table, path: bound?.path ?? [table.name] };
}

export function canPlace(placing: Placing | undefined, placement: Placement): placing is Placing {
  if (!placing?.kinds.includes(placement.kind)) return false;
  return placement.kind !== "hash" || placement.columns.length <= placing.widestKey;
}

/** The unique keys that the engine could no longer enforce under this placement. */
export function keysInTheWay(placing: Placing, table: PlanTable, placement: Placement): string[][] {
  if (!placing.keysHoldShardKey || placement.kind === "replicated") return [];
  return table.uniqueKeys.filter(
    (key) => placement.kind !== "hash" || !placement.columns.every((name) => key.includes(name)),
  );
}

/** Undefined if the engine cannot place a table so. `beside` is a table to be co-located with. */
export function placementDdl(
  scenario: ScenarioInput,
  table: PlanTable,
  placement: Placement,
  beside?: PlanTable,
): string | undefined {
  const { placing } = remediesOf(scenario.engine);
  if (!canPlace(placing, placement)) return undefined;
  const warning = keysInTheWay(placing, table, placement).length
    ? "-- First drop or widen each primary or unique key that lacks the new shard key.\n"
    : "";
  const partner = beside && tableRef(scenario, beside).path;
  return warning + placing.alter(writerOf(scenario), tableRef(scenario, table), placement, partner);
}
