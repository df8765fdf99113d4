/** What a link, a scenario file and saved work all hold. Its schema is apart, since the first screen needs none. */
import type { ScenarioDocument } from "./read-document.ts";
import type { ScenarioInput } from "./types.ts";
import { DOCUMENT_VERSION } from "./version.ts";

export type { ScenarioDocument };

export function newDocument(scenario: ScenarioInput): ScenarioDocument {
  return { version: DOCUMENT_VERSION, scenario, showing: "scenario", view: { centre: "tree", chart: "size" } };
}
