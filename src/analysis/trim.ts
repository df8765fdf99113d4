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

/** What the SQL uses, and a way to check that a cut leaves its plans alone. */
interface Usage {
  plans: (Plan | undefined)[];
  /** Every name in the queries, folded. A column's may be a table's too. */
  named: Set<string>;
  /** The tables in the plans and, where a query has no plan, every name in it. Folded. */
  used: Set<string>;
  /** Whether `cut` can do without this name. */
  canDrop(name: string, cut: ScenarioInput): boolean;
  plansAlike(cut: ScenarioInput): boolean;
}

/** Past this many statements, what they name is kept without planning each to check. */
const MOST_PLANNED = 50;

export function trimDocument(document: ScenarioDocument): Trimmed {
  if (document.showing === "plan") return { document: { ...document, scenario: { sql: "" } }, defined: [], leftOut: 0 };
  const whole = document.scenario;
  const { dialect } = engineOf(whole.engine ?? DEFAULTS.engine);
  const parts = splitScript(whole.sql, dialect);
  const definitions = definitionsIn(whole, parts, dialect);
  const usage = usageOf(whole, parts, definitions, dialect);
  const kept = neededDefinitions(whole, parts, definitions, usage);
  const ids = new Set(usage.plans.flatMap((plan) => (plan ? allNodes(plan.root).map((node) => node.id) : [])));
  const defined = withDefinitions(whole, parts, kept);
  const scenario: ScenarioInput = {
    ...withNeededEntries(withNeededEntries(defined, "stats", usage), "tables", usage),
    columnOwners: only(whole.columnOwners, (column) => usage.named.has(foldName(column))),
    rowOverrides: only(whole.rowOverrides, (id) => ids.has(id) || usage.plans.includes(undefined)),
  };
  if (!usage.plansAlike(scenario)) throw new InputError("Leaving out the unused tables would change the plan.", "link");
  const selected = ids.has(document.view.selected ?? "") ? document.view.selected : undefined;
  return {
    document: { ...document, scenario, planText: undefined, view: { ...document.view, selected } },
    defined: unique(kept.map(({ name }) => name)),
    leftOut: countNames(definitions, whole) - countNames(kept, scenario),
  };
}

function usageOf(whole: ScenarioInput, parts: ScriptPart[], definitions: Definition[], dialect: Dialect): Usage {
  const queries = parts.filter((part) => part.role === "query");
  const plansOf = (scenario: ScenarioInput) =>
    queries.map((_, statement) => (queries.length > MOST_PLANNED ? undefined : planOf({ ...scenario, statement })));
  const plans = plansOf(whole);
  const unplanned = queries.filter((_, index) => !plans[index]);
  const unchecked = namesReachedFrom(whole, unplanned, definitions, dialect);
  const planned = plans.flatMap((plan) => plan?.planned?.tables ?? []).map(({ name }) => lastPart(name));
  const expected = fingerprint(plans);
  const plansAlike = (cut: ScenarioInput) => fingerprint(plansOf(cut)) === expected;
  return {
    plans,
    named: namesReachedFrom(whole, queries, definitions, dialect),
    used: new Set([...unchecked, ...planned]),
    canDrop: (name, cut) => !unchecked.has(lastPart(name)) && plansAlike(cut),
    plansAlike,
  };
}

function lastPart(name: string): string {
  return foldName(name.slice(name.lastIndexOf(".") + 1));
}

/** A plan lists neither its views nor a table's schema, so whatever is in doubt stays only if the plans need it. */
function neededDefinitions(whole: ScenarioInput, parts: ScriptPart[], all: Definition[], usage: Usage): Definition[] {
  const isUsed = ({ name }: Definition) => usage.used.has(lastPart(name));
  let kept = all.filter((each) => isUsed(each) || usage.named.has(foldName(each.name)));
  for (const doubtful of kept.filter((each) => !isUsed(each) || hasNamesake(each, kept))) {
    const without = kept.filter((each) => each !== doubtful);
    if (usage.canDrop(doubtful.name, withDefinitions(whole, parts, without))) kept = without;
  }
  return kept;
}

function withNeededEntries(scenario: ScenarioInput, field: "stats" | "tables", usage: Usage): ScenarioInput {
  const keeping = (from: ScenarioInput, keep: (name: string) => boolean): ScenarioInput => ({
    ...from,
    [field]: only<unknown>(from[field], keep),
  });
  let kept = keeping(scenario, (name) => usage.used.has(lastPart(name)));
  for (const qualified of Object.keys(kept[field] ?? {}).filter((name) => name.includes("."))) {
    const without = keeping(kept, (name) => name !== qualified);
    if (usage.canDrop(qualified, without)) kept = without;
  }
  return kept;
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
