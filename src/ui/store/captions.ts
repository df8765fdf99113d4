/** The titles that the app gives a document by itself, and when they stop being true. */
import { hasExampleNotes } from "../../lessons/opening-example.ts";
import type { ScenarioDocument } from "../../scenario/document.ts";

export const ANONYMISED_TITLE = "Anonymised copy";
export const WHAT_IF_TITLE = "What-if from a pasted plan";

/** Whether the caption no longer describes a document once the person has brought text or data of their own into it. */
export function isOutdated(before: ScenarioDocument, after: ScenarioDocument): boolean {
  if (after.title === WHAT_IF_TITLE) return after.planText !== before.planText;
  return after.title === ANONYMISED_TITLE || hasExampleNotes(after);
}
