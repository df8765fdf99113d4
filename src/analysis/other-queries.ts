import { engineOf } from "../engines/registry.ts";
import type { ScenarioInput } from "../scenario/types.ts";
import { splitScript } from "../sql/script.ts";

/**
 * Gives the scenario with another query in place of its own, but with the DDL and settings written beside that.
 * Positions in the new query stay as they are.
 */
export function queryReplacer(scenario: ScenarioInput): (sql: string) => ScenarioInput {
  const parts = splitScript(scenario.sql, engineOf(scenario.engine).dialect);
  const ddl = parts.flatMap(({ role, span }) => (role === "ddl" ? scenario.sql.slice(span.start, span.end) : []));
  const written = parts.flatMap(({ setting }) => (setting ? [[setting.name, setting.value] as const] : []));
  const settings = { ...scenario.settings, ...Object.fromEntries(written) };
  return (sql) => ({
    ...scenario,
    sql: [sql, ...ddl].join("\n;\n"),
    settings,
    statement: undefined,
    rowOverrides: undefined,
  });
}
