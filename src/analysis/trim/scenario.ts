/** Cuts one scenario's DDL and statistics down to what its queries use. */
import { unique } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { foldName } from "../../base/names.ts";
import type { Span } from "../../base/source.ts";
import { readDdl } from "../../catalog/read-ddl.ts";
import { engineOf } from "../../engines/registry.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import { splitScript } from "../../sql/script.ts";
import type { Dialect, ScriptPart } from "../../sql/syntax.ts";
import { lastPart, usageOf, type Definition, type Usage } from "./usage.ts";

export interface TrimmedScenario {
  scenario: ScenarioInput;
  /** The tables and views whose DDL it holds. */
  defined: string[];
  /** The tables and views that it no longer mentions, folded. */
  leftOut: string[];
  usage: Usage;
}

/** `others` are queries that run on the scenario's tables, beside its own statements. */
export function trimScenario(whole: ScenarioInput, others: string[] = []): TrimmedScenario {
  const { dialect } = engineOf(whole.engine);
  const parts = splitScript(whole.sql, dialect);
  const definitions = definitionsIn(whole, parts, dialect);
  const usage = usageOf(whole, others, definitions);
  const kept = neededDefinitions(whole, parts, definitions, usage);
  const defined = withDefinitions(whole, parts, kept);
  const scenario: ScenarioInput = {
    ...withNeededEntries(withNeededStats(defined, kept, usage), "tables", usage),
    columnOwners: only(
      whole.columnOwners,
      (column, table) => usage.named.has(foldName(column)) && usage.named.has(lastPart(table)),
    ),
    assumed: only(whole.assumed, (name) => usage.used.has(lastPart(name))),
    rowOverrides: only(whole.rowOverrides, (id) => usage.nodeIds.has(id)),
  };
  if (!usage.plansAlike(scenario)) throw new InputError("Leaving out the unused tables would change the plan.", "link");
  const mentioned = namesIn(kept, scenario);
  return {
    scenario,
    defined: unique(kept.map(({ name }) => name)),
    leftOut: [...namesIn(definitions, whole)].filter((name) => !mentioned.has(name)),
    usage,
  };
}

/** A plan lists neither its views nor a table's schema, so whatever is in doubt stays only if the plans need it. */
function neededDefinitions(whole: ScenarioInput, parts: ScriptPart[], all: Definition[], usage: Usage): Definition[] {
  const isUsed = ({ name }: Definition) => usage.used.has(lastPart(name));
  let kept = all.filter((each) => isUsed(each) || usage.named.has(foldName(each.name)));
  for (const doubtful of kept.filter((each) => !isUsed(each) || hasNamesake(each, kept))) {
    const without = kept.filter((each) => each !== doubtful);
    if (usage.plansAlike(withDefinitions(whole, parts, without))) kept = without;
  }
  return kept;
}

/** A table that is only referred to keeps its row count if an estimate rests on it, and nothing else. */
function withNeededStats(scenario: ScenarioInput, kept: Definition[], usage: Usage): ScenarioInput {
  const referred = new Set(
    kept.flatMap((each) => ("foreignKeys" in each ? each.foreignKeys.map(({ table }) => lastPart(table)) : [])),
  );
  const entries = Object.entries(scenario.stats ?? {}).flatMap(([name, stats]) => {
    if (usage.used.has(lastPart(name))) return [[name, stats] as const];
    return referred.has(lastPart(name)) ? [[name, { rows: stats.rows }] as const] : [];
  });
  return withNeededEntries({ ...scenario, stats: Object.fromEntries(entries) }, "stats", usage, referred);
}

function withNeededEntries(
  scenario: ScenarioInput,
  field: "stats" | "tables",
  usage: Usage,
  perhaps = new Set<string>(),
): ScenarioInput {
  const keeping = (from: ScenarioInput, keep: (name: string) => boolean): ScenarioInput => ({
    ...from,
    [field]: only<unknown>(from[field], keep),
  });
  const isUsed = (name: string) => usage.used.has(lastPart(name));
  let kept = keeping(scenario, (name) => isUsed(name) || perhaps.has(lastPart(name)));
  for (const doubtful of Object.keys(kept[field] ?? {}).filter((name) => name.includes(".") || !isUsed(name))) {
    const without = keeping(kept, (name) => name !== doubtful);
    if (usage.plansAlike(without)) kept = without;
  }
  return kept;
}

function hasNamesake(definition: Definition, all: Definition[]): boolean {
  return all.some((other) => other !== definition && foldName(other.name) === foldName(definition.name));
}

function definitionsIn(scenario: ScenarioInput, parts: ScriptPart[], dialect: Dialect): Definition[] {
  const inSql = parts.some((part) => part.role === "ddl") ? scenario.sql : "";
  return (["ddl", "sql"] as const).flatMap((field) => {
    const { tables, views } = readDdl(field === "sql" ? inSql : (scenario.ddl ?? ""), dialect);
    return [...tables, ...views].map((each) => ({ ...each, field }));
  });
}

/** A dump pasted above the query is cut down as well. Any other SQL stays exactly as written. */
function withDefinitions(scenario: ScenarioInput, parts: ScriptPart[], kept: Definition[]): ScenarioInput {
  const spansIn = (field: Definition["field"]) => kept.flatMap((each) => (each.field === field ? each.statements : []));
  const inline = spansIn("sql");
  const isKept = ({ span }: ScriptPart) => inline.some(({ start, end }) => start < span.end && span.start < end);
  const hasUnused = parts.some((part) => part.role === "ddl" && !isKept(part));
  const needed = parts.filter((part) => part.role === "query" || part.role === "setting" || isKept(part));
  return {
    ...scenario,
    sql: hasUnused
      ? script(
          scenario.sql,
          needed.map((part) => part.span),
        )
      : scenario.sql,
    ddl: script(scenario.ddl ?? "", spansIn("ddl")) || undefined,
  };
}

function script(text: string, spans: Span[]): string {
  const inOrder = [...new Map(spans.map((span) => [span.start, span])).values()].sort((a, b) => a.start - b.start);
  return inOrder.map(({ start, end }) => `${text.slice(start, end)};`).join("\n\n");
}

function only<T>(record: Record<string, T> | undefined, keep: (key: string, value: T) => boolean) {
  const entries = Object.entries(record ?? {}).filter(([key, value]) => keep(key, value));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function namesIn(definitions: Definition[], { stats }: ScenarioInput): Set<string> {
  return new Set([...definitions.map(({ name }) => name), ...Object.keys(stats ?? {})].map(foldName));
}
