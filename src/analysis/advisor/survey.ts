/** Plans each query of a workload once, and gathers what they need of each table. */
import { getOrAdd, groupBy, must, unique } from "../../base/collections.ts";
import { foldName } from "../../base/names.ts";
import type { BoundTable } from "../../bind/relation.ts";
import type { PlanTable } from "../../plan/types.ts";
import type { LogicalOf } from "../../planner/logical.ts";
import { PlanningContext } from "../../planner/search/context.ts";
import { search } from "../../planner/search/search.ts";
import { weigh } from "../../planner/weigh.ts";
import { editColumn, editTable } from "../../scenario/edit.ts";
import type { Placement, ScenarioInput } from "../../scenario/types.ts";
import type { WorkloadQuery } from "../../scenario/workload.ts";
import { chosenParts } from "../chosen-parts.ts";
import { placementDdl } from "../fixes/placement-ddl.ts";
import { queryReplacer } from "../other-queries.ts";
import { planScenario, prepare } from "../prepare.ts";
import { faultsIn } from "./faults.ts";
import { keyUses, type Key } from "./key-uses.ts";

export interface SurveyedTable {
  /** The key to use in `Scenario.tables`. */
  name: string;
  facts: PlanTable;
  bound: BoundTable;
  context: PlanningContext;
  /** Absent if the workload only writes to it. */
  scan?: LogicalOf<"scan">;
}

export interface TableKey {
  table: SurveyedTable;
  columns: string[];
}

export interface SurveyedQuery extends WorkloadQuery {
  tables: SurveyedTable[];
  joined: [TableKey, TableKey][];
  grouped: TableKey[];
  /** Whether its plan could depend on this column's being in the shard key. */
  touches(table: SurveyedTable, column: string): boolean;
  /** What one run moves with its tables placed thus. */
  networkBytes(placementOf: (table: SurveyedTable) => Placement): number;
  /** The statements that place one of its tables, `beside` another. */
  ddlFor(table: SurveyedTable, placement: Placement, beside?: SurveyedTable): string | undefined;
}

/** A table without DDL has the columns that any of the queries names, so that all can be planned on any of its keys. */
function withSharedColumns(scenario: ScenarioInput, tables: BoundTable[], nameOf: (table: BoundTable) => string) {
  let shared = scenario;
  for (const table of tables.filter(({ open }) => open)) {
    for (const { name } of table.columns) shared = editColumn(shared, nameOf(table), name, {});
  }
  return shared;
}

/** Names are qualified where the workload reads two tables of one name. */
function namer(tables: BoundTable[]): (table: BoundTable) => string {
  const ownName = ({ path }: BoundTable) => must(path.at(-1));
  const namesakes = groupBy(tables, (table) => foldName(ownName(table)));
  return (table) => {
    const all = must(namesakes.get(foldName(ownName(table))));
    const paths = all.flatMap(({ path, schema }) => (schema || path.length > 1 ? foldName(path.join(".")) : []));
    return unique(paths).length > 1 ? table.path.join(".") : ownName(table);
  };
}

export function survey(entered: ScenarioInput, queries: WorkloadQuery[]) {
  const [fault] = faultsIn(entered, queries);
  if (fault) throw fault;
  const withQuery = queryReplacer(entered);
  const named = queries.flatMap(({ sql }) => prepare(withQuery(sql)).query.bound.tables);
  const nameOf = namer(named);
  const { stats } = withSharedColumns(entered, named, nameOf);
  const tables = new Map<string, SurveyedTable>();

  function surveyQuery(asked: WorkloadQuery): SurveyedQuery {
    const scenario = { ...withQuery(asked.sql), stats };
    const { query, profile } = prepare(scenario);
    const uses = keyUses(planScenario(scenario));
    const context = new PlanningContext(query, profile, scenario, {});
    const scans = chosenParts(context, must(search(context))).flatMap(({ work }) =>
      work.kind === "operator" && work.logical.kind === "scan" ? work.logical : [],
    );
    const own = new Map(
      query.bound.tables.map((bound) => {
        const seen = { name: nameOf(bound), facts: context.factsOf(bound), bound, context };
        const table = getOrAdd(tables, foldName(seen.name), () => seen);
        if (!table.scan) Object.assign(table, seen, { scan: scans.find((scan) => scan.table === bound) });
        return [bound.name, table];
      }),
    );
    const resolve = ({ table, columns }: Key): TableKey => ({ table: must(own.get(table)), columns });
    const touched = groupBy(uses.touched.map(resolve), ({ table }) => table);
    return {
      ...asked,
      tables: unique(own.values()),
      joined: uses.joined.map(([left, right]) => [resolve(left), resolve(right)]),
      grouped: uses.grouped.map(resolve),
      touches: (table, column) =>
        query.root.kind === "write" ||
        (touched.get(table) ?? []).some(({ columns }) => columns.map(foldName).includes(foldName(column))),
      networkBytes(placementOf) {
        let placed: ScenarioInput = scenario;
        for (const [name, table] of own) placed = editTable(placed, name, { placement: placementOf(table) });
        const trial = new PlanningContext(query, profile, placed, {});
        const winner = search(trial);
        return winner ? weigh(trial, winner).networkBytes : Infinity;
      },
      ddlFor(table, placement, beside) {
        const factsOf = (wanted: SurveyedTable) =>
          context.factsOf(must(query.bound.tables.find(({ name }) => own.get(name) === wanted)));
        return placementDdl(scenario, factsOf(table), placement, beside && factsOf(beside));
      },
    };
  }

  const surveyed = queries.map(surveyQuery);
  return { queries: surveyed, tables: [...tables.values()].sort((a, b) => b.facts.bytes - a.facts.bytes) };
}
