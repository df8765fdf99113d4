/** Cuts a document down to what is on screen and the tables that it uses, since a link must give away nothing else. */
import { unique } from "../base/collections.ts";
import type { ScenarioDocument } from "../scenario/document.ts";
import type { Snapshot, View } from "../scenario/snapshot.ts";
import { trimScenario, type TrimmedScenario } from "./trim/scenario.ts";
import { lastPart } from "./trim/usage.ts";

export interface Trimmed {
  document: ScenarioDocument;
  /** The tables and views whose DDL it holds. */
  defined: string[];
  /** How many tables and views it no longer mentions. */
  leftOut: number;
}

/** Keeps the input that is showing. `cut` is absent for a pasted plan. */
function trimSnapshot<T extends Snapshot>(snapshot: T, others?: string[]): { snapshot: T; cut?: TrimmedScenario } {
  if (snapshot.showing === "plan") return { snapshot: { ...snapshot, scenario: { sql: "" } } };
  const cut = trimScenario(snapshot.scenario, others);
  return { snapshot: { ...snapshot, scenario: cut.scenario, planText: undefined }, cut };
}

/** A selection left over from an earlier query names that query's tables. */
function trimShown<T extends Snapshot & { view: View }>(shown: T, others?: string[]) {
  const { snapshot, cut } = trimSnapshot(shown, others);
  const { view } = shown;
  const selected = !cut || cut.usage.nodeIds.has(view.selected ?? "") ? view.selected : undefined;
  return { snapshot: { ...snapshot, view: { ...view, selected } }, cut };
}

export function trimDocument(document: ScenarioDocument): Trimmed {
  const { view, showing, teaching } = document;
  const workload = view.centre === "advisor" && showing === "scenario" ? document.workload : undefined;
  const pinned = view.centre === "compare" && document.pinned ? trimSnapshot(document.pinned) : undefined;
  const { snapshot, cut } = trimShown(
    document,
    workload?.queries.map(({ sql }) => sql),
  );
  const steps = teaching?.steps?.map((step) => trimShown(step));
  const cuts = [cut, pinned?.cut, ...(steps ?? []).map((step) => step.cut)].filter((each) => each !== undefined);
  const defined = unique(cuts.flatMap((each) => each.defined));
  const isGone = (name: string) => cuts.every(({ usage }) => !usage.used.has(name));
  return {
    document: {
      ...snapshot,
      pinned: pinned?.snapshot,
      workload: workload && { ...workload, fixed: workload.fixed?.filter((name) => !isGone(lastPart(name))) },
      teaching: teaching && { ...teaching, steps: steps?.map((step) => step.snapshot) },
    },
    defined,
    leftOut: unique(cuts.flatMap((each) => each.leftOut)).filter(isGone).length,
  };
}
