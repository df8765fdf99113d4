/** Builds a scenario from a query file and the flags that `plan` and `link` share. */
import { LIMITS } from "../base/limits.ts";
import type { Objective, ScenarioInput } from "../scenario/types.ts";
import { Failure } from "./failure.ts";
import { sizeFlag, wholeNumberFlag } from "./flags.ts";
import { joinSources, locating, readSource, type Source, type SourcesByInput } from "./sources.ts";
import { printError } from "./terminal.ts";

export interface ScenarioFlags {
  ddl?: string[];
  stats?: string[];
  engine?: string;
  nodes?: string;
  memory?: string;
  objective?: Objective;
  statement?: string;
  set?: string[];
}

export interface LoadedScenario {
  scenario: ScenarioInput;
  query: Source;
  /** For `locating`. */
  sources: SourcesByInput;
}

export async function loadScenario(path: string, flags: ScenarioFlags): Promise<LoadedScenario> {
  const { ddl: ddlPaths = [], stats: statsPaths = [] } = flags;
  if ([path, ...ddlPaths, ...statsPaths].filter((each) => each === "-").length > 1) {
    throw new Failure("Only one file can be -, since standard input is read once.");
  }
  const scenario = settingsOf(flags);
  const query = await readSource(path);
  const ddl = await Promise.all(ddlPaths.map(readSource));
  if (ddl.length > 0) scenario.ddl = joinSources(ddl);
  for (const statsPath of statsPaths) scenario.stats = await addStats(scenario.stats, await readSource(statsPath));
  return { scenario: { sql: query.text, ...scenario }, query, sources: { sql: [query], ddl } };
}

function settingsOf({ engine, nodes, memory, objective, statement, set }: ScenarioFlags): Omit<ScenarioInput, "sql"> {
  return {
    ...(engine !== undefined && { engine: engine.toLowerCase() }),
    ...(nodes !== undefined && { nodes: wholeNumberFlag("--nodes", nodes, 1, LIMITS.nodes) }),
    ...(memory !== undefined && { memoryPerNode: sizeFlag("--memory", memory) }),
    ...(objective && { objective }),
    ...(statement !== undefined && { statement: wholeNumberFlag("--statement", statement, 1, LIMITS.sqlLength) - 1 }),
    ...(set && { settings: Object.fromEntries(set.map(settingOf)) }),
  };
}

function settingOf(text: string): [string, string] {
  const cut = text.indexOf("=");
  if (cut < 1) throw new Failure(`--set: "${text}" is not of the form name=value.`);
  return [text.slice(0, cut).trim(), text.slice(cut + 1).trim()];
}

async function addStats(existing: ScenarioInput["stats"], source: Source): Promise<ScenarioInput["stats"]> {
  const { mergeStats, readStats } = await import("../catalog/read-stats.ts");
  const { stats, notes } = await locating({ stats: [source] }, () => readStats(source.text, existing));
  for (const note of notes) printError(`${source.name}: note: ${note}`);
  return mergeStats(existing, stats);
}
