/** A scenario, built again field by field. What is not copied here does not reach the result. */
import { partition } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { sameName } from "../../base/names.ts";
import { engineOf } from "../../engines/registry.ts";
import type { Engine } from "../../engines/types.ts";
import type { Plan, PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import type { Placement, ScenarioInput, TableStats } from "../../scenario/types.ts";
import { splitScript } from "../../sql/script.ts";
import { explain } from "../explain.ts";
import { setupIn } from "../other-queries.ts";
import { keyRanges } from "./key-ranges.ts";
import { anonymiseSql } from "./sql.ts";
import type { StandIns } from "./stand-ins.ts";

export interface AnonymousScenario {
  scenario: ScenarioInput;
  /** Whether it plans to the same operators, in the same tree. True as well if the original has no plan. */
  keepsShape: boolean;
  /** The new id of each operator, by its old one. */
  ids: Map<string, string>;
}

/** Each round settles one more level of estimates. */
const MOST_ROUNDS = 12;

function planOf(scenario: ScenarioInput): Plan | undefined {
  try {
    return explain(scenario);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function renamed<From, To>(
  record: Record<string, From> | undefined,
  rename: (key: string) => string,
  copy: (value: From, key: string) => To,
): Record<string, To> | undefined {
  return record && Object.fromEntries(Object.entries(record).map(([key, value]) => [rename(key), copy(value, key)]));
}

/** Gives tables, aliases and columns stand-ins that say which they are. */
function introduceNames(plan: Plan | undefined, standIns: StandIns): void {
  for (const { name } of plan?.planned?.tables ?? []) standIns.path(name, "table");
  for (const { name, source, rest } of plan?.planned?.columns ?? []) {
    if (!source || rest) continue;
    standIns.name(source.alias, "t");
    standIns.name(name, "col");
  }
}

/** Those that the engine's profile models, with a value that is one of its choices or an amount. */
function modelledSettings(entered: Record<string, string>, { settings }: Engine): Record<string, string> | undefined {
  const kept = Object.entries(entered).flatMap(([name, written]) => {
    const setting = settings.find((each) => sameName(each.name, name));
    const value = written.trim().replace(/^(['"])(.*)\1$/, "$2");
    const isPlain = /^(?:true|false|on|off|yes|no|-?[\d.]{1,20} ?(?:[kmgtp]i?)?b?)$/i.test(value);
    return setting && (isPlain || setting.choices?.some((choice) => sameName(choice, value)))
      ? [[setting.name, value]]
      : [];
  });
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The statement that is planned and the DDL beside it. Settings move out of the text, and the rest is dropped. */
function scriptOf({ sql, statement }: ScenarioInput, { dialect }: Engine) {
  const parts = splitScript(sql, dialect);
  const queries = parts.filter(({ role }) => role === "query");
  const chosen = queries[Math.min(statement ?? Infinity, queries.length - 1)];
  const kept = parts.filter((part) => part.role === "ddl" || part === chosen);
  const earlier = parts.filter(({ span }) => span.start < (chosen?.span.start ?? 0));
  return {
    sql: kept.map(({ span }) => sql.slice(span.start, span.end)).join("\n;\n\n"),
    settings: setupIn(sql, earlier).settings,
  };
}

function rebuilt(original: ScenarioInput, plan: Plan | undefined, standIns: StandIns): ScenarioInput {
  const engine = engineOf(original.engine);
  const table = (name: string) => standIns.path(name, "table");
  const column = (name: string) => standIns.name(name, "col");
  const placementOf = (placement: Placement | undefined): Placement | undefined => {
    if (placement?.kind !== "hash") return placement && { kind: placement.kind };
    const { columns, buckets, group } = placement;
    return { kind: "hash", columns: columns.map(column), buckets, group: group && standIns.path(group) };
  };
  const rangeOf = keyRanges(plan);
  const statsOf = ({ rows, bytes, columns }: TableStats, tableName: string): TableStats => ({
    rows,
    bytes,
    columns: renamed(columns, column, ({ distinct, nullFraction, topFraction, avgBytes }, name) => ({
      ...rangeOf(tableName, name),
      distinct,
      nullFraction,
      topFraction,
      avgBytes,
    })),
  });
  const script = scriptOf(original, engine);
  const { nodes, memoryPerNode, bandwidth, objective } = original;
  return {
    stats: renamed(original.stats, table, statsOf),
    tables: renamed(original.tables, table, ({ placement, uniqueKeys }) => ({
      placement: placementOf(placement),
      uniqueKeys: uniqueKeys?.map((key) => key.map(column)),
    })),
    assumed: renamed(original.assumed, table, ({ rows, bytes, placement }) => ({
      rows,
      bytes,
      placement: placementOf(placement),
    })),
    columnOwners: renamed(original.columnOwners, column, table),
    ddl: original.ddl && anonymiseSql(original.ddl, engine.dialect, "ddl", standIns),
    sql: anonymiseSql(script.sql, engine.dialect, "sql", standIns).replaceAll("\n;", ";"),
    engine: engine.id,
    nodes,
    memoryPerNode,
    bandwidth,
    objective,
    settings: modelledSettings({ ...original.settings, ...script.settings }, engine),
  };
}

/** What an operator is, whatever things are called: its kind and the columns that it hands on. */
function signaturesOf(plan: Plan): Map<PlanNode, string> {
  const signatures = new Map<PlanNode, string>();
  const seen = new Map<string, number>();
  for (const node of allNodes(plan.root).reverse()) {
    if (node.kind === "motion") continue;
    const below = node.step?.kind === "scan" ? node.step.columns : node.step?.output.toSorted();
    const signature = `${node.kind} ${node.id.endsWith(":partial")} ${below?.join()}`;
    seen.set(signature, (seen.get(signature) ?? 0) + 1);
    signatures.set(node, `${signature} ${seen.get(signature)}`);
  }
  return signatures;
}

/** The lowest operators whose rows differ from the original's, by their new ids. */
function strayEstimates(original: Plan, copy: Plan): [id: string, rows: number][] {
  const twins = new Map([...signaturesOf(copy)].map(([node, signature]) => [signature, node]));
  const signatures = signaturesOf(original);
  const unsettled = new Set<PlanNode>();
  const strays: [string, number][] = [];
  for (const node of allNodes(original.root).reverse()) {
    const { rows = 0, children } = node;
    const twin = twins.get(signatures.get(node) ?? "");
    if (children.some((child) => unsettled.has(child))) unsettled.add(node);
    else if (twin && Math.abs((twin.rows ?? 0) - rows) > rows / 1000) {
      unsettled.add(node);
      strays.push([twin.id, rows]);
    }
  }
  return strays;
}

const shapeOf = ({ root }: Plan) => allNodes(root).map(({ label, children }) => `${label} ${children.length}`);

/** Estimates that rested on a removed value are carried over as row overrides. */
export function anonymiseScenario(original: ScenarioInput, standIns: StandIns): AnonymousScenario {
  const before = planOf(original);
  introduceNames(before, standIns);
  let scenario = rebuilt(original, before, standIns);
  if (!before) return { scenario, keepsShape: true, ids: new Map() };
  let after = planOf(scenario);
  for (let round = 0; after && round < MOST_ROUNDS; round++) {
    const strays = strayEstimates(before, after);
    if (strays.length === 0) break;
    scenario = { ...scenario, rowOverrides: { ...scenario.rowOverrides, ...Object.fromEntries(strays) } };
    after = planOf(scenario);
  }
  // A link holds only the overrides of operators in the plan, and must give the same plan.
  while (after && scenario.rowOverrides) {
    const ids = new Set(allNodes(after.root).map(({ id }) => id));
    const [used, unused] = partition(Object.entries(scenario.rowOverrides), ([id]) => ids.has(id));
    if (unused.length === 0) break;
    scenario = { ...scenario, rowOverrides: Object.fromEntries(used) };
    after = planOf(scenario);
  }
  const keepsShape = after !== undefined && shapeOf(after).join() === shapeOf(before).join();
  const copies = after && keepsShape ? allNodes(after.root) : [];
  const originals = allNodes(before.root);
  return { scenario, keepsShape, ids: new Map(copies.map(({ id }, index) => [originals[index]?.id ?? "", id])) };
}
