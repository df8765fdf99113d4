/** What an operator's details say about the query, whichever engine printed them. */
import { equalitiesIn, itemsOf, splitOutside } from "../../engines/read/expressions.ts";
import { detailNamed } from "../../engines/read/nodes.ts";
import type { AggregateNode, JoinNode, PlanNode } from "../../plan/types.ts";
import { conjunctsOf } from "./expression.ts";

const CONDITIONS = [
  ...["Filter", "Index Cond", "Recheck Cond", "Condition", "Seek Condition", "Residual Condition"],
  ...["filterPredicate", "filter_condition", "filter", "PartitionFilters"],
];
const JOIN_CONDITIONS = ["Join Filter", "Join condition", "filter", "pred", "joinFilter", "additional_join_condition"];
const SUBPLAN = /^(?:SubPlan|InitPlan|CTE (?!Scan))|Subquery(?:Broadcast|AdaptiveBroadcast)?$/;

export const isSubplan = ({ label }: PlanNode) => SUBPLAN.test(label);

const valuesOf = ({ details }: PlanNode, names: string[]) =>
  details.filter(({ name, value }) => names.includes(name) && value !== "None").map(({ value }) => value);

/** The conditions on its output. */
export function filtersOf(node: PlanNode): string[] {
  if (node.kind === "join") return conjunctsOf(detailNamed(node.details, "Filter"));
  const names = /^(?:Photon)?Filter$/.test(node.label) ? [...CONDITIONS, "Arguments", "expressions"] : CONDITIONS;
  return valuesOf(node, names)
    .flatMap((value) => splitOutside(value.replace(/^\[(.*)\]$/, "$1")))
    .flatMap((value) => conjunctsOf(value));
}

/** A join's conditions, which may repeat its keys. Spark prints them as a bare argument. */
export function joinConditionsOf(node: JoinNode): string[] {
  const bare = splitOutside(detailNamed(node.details, "Arguments") ?? "").filter((argument) =>
    /^(?!\[|ExistenceJoin).*#\d/.test(argument),
  );
  return [...valuesOf(node, JOIN_CONDITIONS), ...bare].flatMap((value) => conjunctsOf(value));
}

/** Greenplum prints a null-safe equality as `NOT (a IS DISTINCT FROM b)`. */
export function matchesNulls({ details }: JoinNode, key: string): boolean {
  return details
    .flatMap(({ value }) => conjunctsOf(value))
    .some(
      (term) => term.startsWith("NOT ") && equalitiesIn(term).some(({ left, right }) => left === key || right === key),
    );
}

export function isNotIn({ label, details }: JoinNode): boolean {
  return label.includes("Not-In") || /LeftAnti, BuildRight, true$/.test(detailNamed(details, "Arguments") ?? "");
}

export interface Output {
  /** As printed. */
  expression: string;
  /** The name by which the operators above know it, where that differs. */
  symbol?: string;
  type?: string;
}

function outputIn(item: string): Output {
  const [expression = item, symbol] = splitOutside(item, " AS ");
  return { expression, symbol };
}

/** The columns that it hands on, if the plan lists them. */
export function outputsOf({ kind, details }: PlanNode): Output[] | undefined {
  const layout = detailNamed(details, "Layout");
  if (layout) {
    return itemsOf(layout).map((item) => {
      const [expression = item, type] = splitOutside(item, ":");
      return { expression, type };
    });
  }
  const others = kind === "project" ? ["Arguments"] : kind === "scan" ? ["columns", "expressions"] : [];
  const list = detailNamed(details, "Output", ...others);
  if (list === undefined) return undefined;
  const schema = splitOutside(/^struct<(.*?)>?$/.exec(detailNamed(details, "ReadSchema") ?? "")?.[1] ?? "");
  const types = new Map(schema.map((field) => field.split(":", 2) as [string, string]));
  return itemsOf(list).map((item) => ({ ...outputIn(item), type: types.get(item.replace(/#.*/, "")) }));
}

/** The names that it makes up for values. */
export function definitionsOf(node: PlanNode): Required<Omit<Output, "type">>[] {
  const assigned = valuesOf(node, ["Assignment"]).map((value) => {
    const [symbol = "", expression = ""] = value.split(" := ");
    return { symbol, expression };
  });
  const renamed = (outputsOf(node) ?? []).flatMap(({ symbol, expression }) => (symbol ? [{ symbol, expression }] : []));
  return [...assigned, ...renamed];
}

/** The aggregate calls of a grouping, where the plan lists them. */
export function functionsOf({ details }: PlanNode): string[] {
  const inline = itemsOf(detailNamed(details, "Arguments")).find((argument) => argument.startsWith("functions="));
  return itemsOf(detailNamed(details, "Functions", "aggExprs", "functions") ?? inline?.slice("functions=".length));
}

/** An aggregate without keys has its rows redistributed only to take each of these values once. */
export function distinctValuesOf(node: AggregateNode): string[] {
  let below = node.aggregate.keys.length === 0 ? node.children[0] : undefined;
  while (
    below?.kind === "motion"
      ? below.motion.kind === "gather"
      : below?.kind === "aggregate" && below.aggregate.phase === "partial" && below.aggregate.keys.length === 0
  ) {
    below = below?.children[0];
  }
  return below?.kind === "motion" && below.motion.kind === "redistribute" ? below.motion.keys : [];
}

export function limitOf({ details, label, rows }: PlanNode): number | undefined {
  if (!/limit|top-?[nk](?!Partial|Ranking)|TakeOrdered/i.test(label) || /Local|Group/.test(label)) return undefined;
  const printed = /\d+/.exec(detailNamed(details, "count", "rowCount", "rows", "k", "Arguments") ?? "")?.[0];
  return printed ? Number(printed) : Math.round(rows ?? 100);
}

/** Spark says outright whether it reads a table by its buckets. */
export function bucketsOf({ details }: PlanNode): number | undefined {
  return Number(/out of (\d+)/.exec(detailNamed(details, "SelectedBucketsCount") ?? "")?.[1]) || undefined;
}
