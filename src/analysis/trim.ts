/** Cuts a document down to what is on screen and the tables that it uses, since a link must give away nothing else. */
import { unique } from "../base/collections.ts";
import type { ScenarioDocument } from "../scenario/document.ts";
import type { Snapshot } from "../scenario/snapshot.ts";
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

export function trimDocument(document: ScenarioDocument): Trimmed {
  const { view, showing } = document;
  const workload = view.centre === "advisor" && showing === "scenario" ? document.workload : undefined;
  const pinned = view.centre === "compare" && document.pinned ? trimSnapshot(document.pinned) : undefined;
  const { snapshot, cut } = trimSnapshot(
    document,
    workload?.queries.map(({ sql }) => sql),
  );
  const cuts = [cut, pinned?.cut].filter((each) => each !== undefined);
  const defined = unique(cuts.flatMap((each) => each.defined));
  const isGone = (name: string) => cuts.every(({ usage }) => !usage.used.has(name));
  const isSelected = !cut || cut.usage.nodeIds.has(view.selected ?? "");
  return {
    document: {
      ...snapshot,
      pinned: pinned?.snapshot,
      workload: workload && { ...workload, fixed: workload.fixed?.filter((name) => !isGone(lastPart(name))) },
      view: { ...view, selected: isSelected ? view.selected : undefined },
    },
    defined,
    leftOut: unique(cuts.flatMap((each) => each.leftOut)).filter(isGone).length,
  };
}
