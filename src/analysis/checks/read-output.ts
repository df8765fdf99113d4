/** Brings the output of the data checks back into a scenario. */
import { formatCount, formatList } from "../../base/format.ts";
import { InputError } from "../../base/input-error.ts";
import { sameName } from "../../base/names.ts";
import { mergeStats, readStats } from "../../catalog/read-stats.ts";
import { readJson } from "../../catalog/stats/json.ts";
import { textGrids } from "../../catalog/stats/text-grids.ts";
import { allNodes } from "../../plan/walk.ts";
import { parseCount } from "../../scenario/quantity.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import { planScenario } from "../prepare.ts";

export interface CheckOutput {
  change: Pick<ScenarioInput, "stats" | "rowOverrides">;
  /** What was read, as a noun phrase. */
  summary: string;
}

/** The counted rows of each join that the output names, by its id. */
function joinSizes(scenario: ScenarioInput, text: string): [string, number][] {
  const json = readJson(text);
  const grids = json ? ("grids" in json ? json.grids : []) : textGrids(text);
  const sizes = grids.flatMap(({ header, rows }) => {
    const [id = -1, count = -1] = ["join_id", "join_rows"].map((name) =>
      header.findIndex((each) => sameName(each.trim(), name)),
    );
    return id < 0 || count < 0
      ? []
      : rows.map(({ cells }): [string, number] => [String(cells[id]), parseCount(String(cells[count]))]);
  });
  const nodes = sizes.length ? allNodes(planScenario(scenario).root) : [];
  if (sizes.every(([id]) => nodes.some((node) => node.id === id && node.kind === "join"))) return sizes;
  throw new InputError("This count is for a join that the plan does not have. Copy the check again.", "stats");
}

export function readCheckOutput(scenario: ScenarioInput, text: string): CheckOutput {
  const { stats } = readStats(text, scenario.stats);
  const sizes = joinSizes(scenario, text);
  const rowOverrides = sizes.length
    ? { ...scenario.rowOverrides, ...Object.fromEntries(sizes) }
    : scenario.rowOverrides;
  const read = sizes.map(([, rows]) => `a join size of ${formatCount(rows)} rows`);
  return {
    change: { stats: mergeStats(scenario.stats, stats), rowOverrides },
    summary: formatList([...read, `statistics for ${formatList(Object.keys(stats))}`]),
  };
}
