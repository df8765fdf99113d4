/** Brings the output of the data checks back into a scenario. */
import { formatCount, formatList } from "../../base/format.ts";
import { InputError } from "../../base/input-error.ts";
import { LIMITS } from "../../base/limits.ts";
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

function joinSizes(scenario: ScenarioInput, text: string): CheckOutput {
  const json = readJson(text);
  const grids = json && "grids" in json ? json.grids : textGrids(text);
  const joins = allNodes(planScenario(scenario).root).filter(({ kind }) => kind === "join");
  const counts = grids.flatMap(({ header, rows }) => {
    const [id = -1, count = -1] = ["join_id", "join_rows"].map((name) =>
      header.findIndex((each) => each.trim().toLowerCase() === name),
    );
    return id < 0 || count < 0
      ? []
      : rows.map(({ cells }) => [String(cells[id]), parseCount(String(cells[count]))] as const);
  });
  if (!counts.length) {
    throw new InputError(
      "This count has no join_id. It is for whole tables, so compare it with the plan by eye.",
      "stats",
    );
  }
  if (!counts.every(([id]) => joins.some((join) => join.id === id))) {
    throw new InputError("This count is for a join that the plan does not have. Copy the check again.", "stats");
  }
  return {
    change: { rowOverrides: { ...scenario.rowOverrides, ...Object.fromEntries(counts) } },
    summary: `a join size of ${formatList(counts.map(([, rows]) => formatCount(rows)))} rows`,
  };
}

export function readCheckOutput(scenario: ScenarioInput, text: string): CheckOutput {
  if (text.length <= LIMITS.statsLength && /\bjoin_rows\b/i.test(text)) {
    if (!/\btable_name\b/i.test(text)) return joinSizes(scenario, text);
    throw new InputError("This has both a join's size and statistics. Paste them one at a time.", "stats");
  }
  const { stats } = readStats(text, scenario.stats);
  return {
    change: { stats: mergeStats(scenario.stats, stats) },
    summary: `statistics for ${formatList(Object.keys(stats))}`,
  };
}
