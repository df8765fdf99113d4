import { explain } from "../../analysis/explain.ts";
import { formatBytes } from "../../base/format.ts";
import { networkBytes } from "../../plan/walk.ts";
import { EXIT, Failure } from "../failure.ts";
import { sizeFlag } from "../flags.ts";
import { loadScenario, type ScenarioFlags } from "../load-scenario.ts";
import { printPlan, type Format } from "../print-plan.ts";
import { locating, placeOf } from "../sources.ts";

export async function plan(
  path: string,
  flags: ScenarioFlags & { format: Format; maxNetwork?: string },
): Promise<void> {
  const budget = flags.maxNetwork === undefined ? Infinity : sizeFlag("--max-network", flags.maxNetwork);
  const { scenario, sources } = await loadScenario([path], flags);
  const result = await locating(sources, () => explain(scenario));
  printPlan(result, flags.format);
  const moved = networkBytes(result);
  if (Math.round(moved) <= budget) return;
  const excess = `${formatBytes(moved - budget)} over the limit of ${formatBytes(budget)}`;
  throw new Failure(
    `${placeOf(undefined, sources.sql)}: The plan moves ${formatBytes(moved)}, which is ${excess}.`,
    EXIT.overBudget,
  );
}
