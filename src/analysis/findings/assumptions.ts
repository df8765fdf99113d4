import { formatList } from "../../base/format.ts";
import type { Finding, Plan, PlanTable } from "../../plan/types.ts";

const MOST_NAMED = 6;

function named(tables: PlanTable[]): string {
  const names = tables.map(({ name }) => name);
  return formatList(
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} more`] : names,
  );
}

/** What the plan rests on that nobody entered. */
export function assumptions({ planned }: Plan): Finding[] {
  if (!planned) return [];
  const unsized = planned.tables.filter(({ assumed }) => assumed.includes("rows") && assumed.includes("bytes"));
  const unplaced = planned.tables.filter(({ assumed, declared }) => assumed.includes("placement") && !declared);
  const messages = [
    unsized.length && `The size of ${named(unsized)} is a guess. Enter the real one, since the plan turns on it.`,
    unplaced.length && `There is no DDL for ${named(unplaced)}, so the placement and column widths are assumed.`,
  ];
  const findings = messages.flatMap((message): Finding[] =>
    message ? [{ code: "assumed", message, severity: "note" }] : [],
  );
  if (planned.search !== "greedy") return findings;
  const message =
    "There are too many join orders to try them all. This one was built greedily, and a cheaper one may exist.";
  return [...findings, { code: "greedy-search", message, severity: "note" }];
}
