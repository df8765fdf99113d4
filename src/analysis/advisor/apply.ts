import { editTable } from "../../scenario/edit.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import type { Advice } from "./types.ts";

export function applyAdvice(scenario: ScenarioInput, { tables }: Advice): ScenarioInput {
  return tables
    .filter(({ changed }) => changed)
    .reduce((edited, { name, proposed }) => editTable(edited, name, { placement: proposed }), scenario);
}
