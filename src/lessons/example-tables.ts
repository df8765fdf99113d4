import { must } from "../base/collections.ts";
import { withEntry } from "../scenario/edit.ts";
import type { ScenarioInput } from "../scenario/types.ts";
import { EXAMPLES } from "./examples.ts";

const LESSON_TABLE = /^CREATE TABLE (\w+) \( -- made up for a lesson$/gm;

/** Lessons are loaded one at a time, so their tables are known by a mark and not from a list. */
export function asLessonTables(scenario: ScenarioInput): ScenarioInput {
  return { ...scenario, ddl: scenario.ddl?.replace(/^CREATE TABLE \w+ \($/gm, "$& -- made up for a lesson") };
}

/** None once the schema has a definition of anyone's own. */
function lessonTablesIn(ddl = ""): string[] {
  const names = [...ddl.matchAll(LESSON_TABLE)].map(([, name]) => must(name));
  return names.length > 0 && names.length === ddl.match(/\bcreate\b/gi)?.length ? names : [];
}

export function isExampleSchema(ddl: string | undefined): boolean {
  return lessonTablesIn(ddl).length > 0 || EXAMPLES.some((example) => example.scenario.ddl === ddl);
}

/**
 * So that an example's sizes and keys do not pass for those of someone's own tables.
 * Whatever was edited stays, except in a lesson, where editing them is the exercise.
 */
export function withoutExampleTables(scenario: ScenarioInput): ScenarioInput {
  const ofLesson = lessonTablesIn(scenario.ddl);
  if (ofLesson.length > 0) {
    const others = <T>(record?: Record<string, T>) =>
      ofLesson.reduce((rest, name) => withEntry(rest, name, undefined), record);
    const { stats, tables } = scenario;
    return { ...scenario, ddl: undefined, stats: others(stats), tables: others(tables), rowOverrides: undefined };
  }
  const sources = EXAMPLES.map((example) => example.scenario).filter(({ ddl }) => ddl === scenario.ddl);
  if (sources.length === 0) return scenario;
  function edited<T>(pick: (from: ScenarioInput) => Record<string, T> | undefined): Record<string, T> {
    const entriesOf = (from: ScenarioInput) => Object.entries(pick(from) ?? {});
    const borrowed = new Set(sources.flatMap(entriesOf).map((entry) => JSON.stringify(entry)));
    return Object.fromEntries(entriesOf(scenario).filter((entry) => !borrowed.has(JSON.stringify(entry))));
  }
  return { ...scenario, ddl: undefined, stats: edited((from) => from.stats), tables: edited((from) => from.tables) };
}
