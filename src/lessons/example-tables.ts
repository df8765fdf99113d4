import type { ScenarioInput } from "../scenario/types.ts";
import { EXAMPLES } from "./examples.ts";

export function isExampleSchema(ddl: string | undefined): boolean {
  return EXAMPLES.some((example) => example.scenario.ddl === ddl);
}

/** So that an example's sizes and keys do not pass for those of someone's own tables. Whatever was edited stays. */
export function withoutExampleTables(scenario: ScenarioInput): ScenarioInput {
  const sources = EXAMPLES.map((example) => example.scenario).filter(({ ddl }) => ddl === scenario.ddl);
  if (sources.length === 0) return scenario;
  function edited<T>(pick: (from: ScenarioInput) => Record<string, T> | undefined): Record<string, T> {
    const entriesOf = (from: ScenarioInput) => Object.entries(pick(from) ?? {});
    const borrowed = new Set(sources.flatMap(entriesOf).map((entry) => JSON.stringify(entry)));
    return Object.fromEntries(entriesOf(scenario).filter((entry) => !borrowed.has(JSON.stringify(entry))));
  }
  return { ...scenario, ddl: undefined, stats: edited((from) => from.stats), tables: edited((from) => from.tables) };
}
