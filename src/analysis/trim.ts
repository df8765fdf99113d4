/** Cuts a document down to what its queries use, since a link must not give away the rest of a schema. */
import { groupBy, unique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { foldName } from "../base/names.ts";
import type { Span } from "../base/source.ts";
import { readDdl } from "../catalog/read-ddl.ts";
import type { TableSchema, ViewSchema } from "../catalog/types.ts";
import { engineOf } from "../engines/registry.ts";
import type { Plan } from "../plan/types.ts";
import { allNodes } from "../plan/walk.ts";
import type { ScenarioDocument } from "../scenario/document.ts";
import { DEFAULTS, type ScenarioInput } from "../scenario/types.ts";
import { splitScript } from "../sql/script.ts";
import type { Dialect, ScriptPart } from "../sql/syntax.ts";
import { tokenize } from "../sql/tokens.ts";
import { explain } from "./explain.ts";

export interface Trimmed {
  document: ScenarioDocument;
  /** The tables and views whose DDL it holds. */
  defined: string[];
  /** How many tables and views it no longer mentions. */
  leftOut: number;
}

/** A table or view, and the field of the scenario that defines it. */
type Definition = (TableSchema | ViewSchema) & { field: "sql" | "ddl" };

/** Past this many statements, what they name is kept without planning each to check. */
const MOST_PLANNED = 50;

export function trimDocument(document: ScenarioDocument): Trimmed {
  if (document.showing === "plan") return { document: { ...document, scenario: { sql: "" } }, defined: [], leftOut: 0 };
  const whole = document.scenario;
  const { dialect } = engineOf(whole.engine ?? DEFAULTS.engine);
  const parts = splitScript(whole.sql, dialect);
  const queries = parts.filter((part) => part.role === "query");
  const definitions = definitionsIn(whole, parts, dialect);
  const plansOf = (scenario: ScenarioInput) =>
    queries.map((_, statement) => (queries.length > MOST_PLANNED ? undefined : planOf({ ...scenario, statement })));
  const plans = plansOf(whole);
  const namedBy = (some: ScriptPart[]) => namesReachedFrom(whole, some, definitions, dialect);

  // Where a statement has no plan, its words are all there is to go by.
  const used = namedBy(queries.filter((_, index) => !plans[index]));
  for (const { name } of plans.flatMap((plan) => plan?.planned?.tables ?? [])) used.add(foldName(name));
  const named = namedBy(queries);
  const isUsed = ({ name, qualifier }: Definition) =>
    [name, [...qualifier, name].join(".")].some((each) => used.has(foldName(each)));
  let kept = definitions.filter((each) => isUsed(each) || named.has(foldName(each.name)));

  // A plan does not list its views, and a column may share a table's name. Each stays only if the plans need it.
  const expected = fingerprint(plans);
  for (const doubtful of kept.filter((each) => !isUsed(each) || hasNamesake(each, kept))) {
    const without = kept.filter((each) => each !== doubtful);
    const isNeeded = plans.includes(undefined) && isUsed(doubtful);
    if (!isNeeded && fingerprint(plansOf(withDefinitions(whole, parts, without))) === expected) kept = without;
  }

  const ids = new Set(plans.flatMap((plan) => (plan ? allNodes(plan.root).map((node) => node.id) : [])));
  const isUsedTable = (name: string) =>
    [name, name.slice(name.lastIndexOf(".") + 1)].some((each) => used.has(foldName(each)));
  const scenario: ScenarioInput = {
    ...withDefinitions(whole, parts, kept),
    stats: only(whole.stats, isUsedTable),
    tables: only(whole.tables, isUsedTable),
    columnOwners: only(whole.columnOwners, (column) => named.has(foldName(column))),
    rowOverrides: only(whole.rowOverrides, (id) => ids.has(id) || plans.includes(undefined)),
  };
  if (fingerprint(plansOf(scenario)) !== expected) {
    throw new InputError("Leaving out the unused tables would change the plan.", "link");
  }
  const selected = ids.has(document.view.selected ?? "") ? document.view.selected : undefined;
  return {
    document: { ...document, scenario, planText: undefined, view: { ...document.view, selected } },
    defined: unique(kept.map(({ name }) => name)),
    leftOut: countNames(definitions, whole) - countNames(kept, scenario),
  };
}

function planOf(scenario: ScenarioInput): Plan | undefined {
  try {
    return explain(scenario);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** All that a reader sees of the plans, without the text positions that trimming shifts. */
function fingerprint(plans: (Plan | undefined)[]): string {
  const seen = plans.map((plan) => plan && [plan.root, plan.planned?.tables]);
  return JSON.stringify(seen, (key, value: unknown) => (key === "spans" || key === "step" ? undefined : value));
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

/** Every name in these statements, in the views that they name, and so on. Folded. */
function namesReachedFrom(scenario: ScenarioInput, parts: ScriptPart[], definitions: Definition[], dialect: Dialect) {
  const views = groupBy(
    definitions.filter((each) => "query" in each),
    (view) => foldName(view.name),
  );
  const names = new Set<string>();
  const pending: { field: Definition["field"]; query: Span }[] = parts.map(({ span }) => ({
    field: "sql",
    query: span,
  }));
  for (const { field, query } of pending) {
    for (const { kind, text } of tokenize(scenario[field] ?? "", dialect, field, query)) {
      if (kind !== "word" && kind !== "quoted" && kind !== "template") continue;
      for (const name of [text, ...text.split(/[.'"]/)].map(foldName)) {
        if (!names.has(name)) pending.push(...(views.get(name) ?? []));
        names.add(name);
      }
    }
  }
  return names;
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

function only<T>(record: Record<string, T> | undefined, keep: (key: string) => boolean): Record<string, T> | undefined {
  const entries = Object.entries(record ?? {}).filter(([key]) => keep(key));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function countNames(definitions: Definition[], { stats }: ScenarioInput): number {
  return new Set([...definitions.map(({ name }) => name), ...Object.keys(stats ?? {})].map(foldName)).size;
}
