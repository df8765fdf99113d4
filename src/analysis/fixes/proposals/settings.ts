import { sameName } from "../../../base/names.ts";
import { withEntry } from "../../../scenario/edit.ts";
import { splitScript } from "../../../sql/script.ts";
import { prepare } from "../../prepare.ts";
import { replace, rewritten } from "../query/edits.ts";
import type { Proposal, Situation } from "../types.ts";

export function* changeSettings(situation: Situation): Generator<Proposal> {
  const { scenario, plan, writer, remedies } = situation;
  const { settings } = remedies;
  if (!settings) return;
  const script = splitScript(scenario.sql, prepare(scenario).engine.dialect);
  for (const { title, why, values } of settings.worthTrying(plan)) {
    const changes = Object.entries(values).map(([name, value]) => ({
      name,
      value,
      statement: settings.statement(writer, name, value),
    }));
    // A SET in the script outranks the scenario's settings, so it is changed as well.
    const edits = script.flatMap(({ setting, span }) =>
      changes
        .filter(({ name }) => setting && sameName(setting.name, name))
        .map(({ statement }) => replace(span, statement.replace(/;$/, ""))),
    );
    yield {
      kind: "setting",
      title,
      why,
      scenario: {
        ...rewritten(situation, edits).scenario,
        settings: changes.reduce((all, { name, value }) => withEntry(all, name, value), scenario.settings),
      },
      sql: changes.map(({ statement }) => statement).join("\n"),
      tradeOff: "It applies to every later query of the session.",
    };
  }
}
