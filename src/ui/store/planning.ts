/** Keeps the store's plan and selection in step with its document. */
import { dearestJoin } from "../../analysis/dearest-join.ts";
import type { Plan } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import type { ScenarioDocument } from "../../scenario/document.ts";
import { askAbout, planner } from "../worker/planner.ts";
import { useStore } from "./store.ts";
import { inputHappened, planStarted } from "./timing.ts";

/** The `opened` count of the document that the plan on screen belongs to. */
let planOpened = 0;

function selectionIn(plan: Plan | undefined, { view }: ScenarioDocument): string | undefined {
  if (!plan) return undefined;
  const chosen = view.selected !== undefined && allNodes(plan.root).some((node) => node.id === view.selected);
  return chosen ? view.selected : dearestJoin(plan)?.id;
}

export async function replan(): Promise<void> {
  const { document, opened } = useStore.getState();
  inputHappened();
  let planShown = () => {};
  const outcome = await askAbout(document.scenario, "plan", (api) => {
    planShown = planStarted();
    return api.plan();
  });
  if (outcome.kind === "superseded") return;
  if (outcome.kind === "done") {
    const plan = outcome.value;
    const selectedId = selectionIn(plan, useStore.getState().document);
    planOpened = opened;
    planShown();
    useStore.setState({ plan, plannedFrom: document, problem: undefined, selectedId });
  } else {
    const problem = outcome.kind === "problem" ? outcome.problem : { message: outcome.message };
    // Another document's plan is not this one's last good plan.
    const cleared = planOpened !== opened && { plan: undefined, plannedFrom: undefined, selectedId: undefined };
    useStore.setState({ problem, ...cleared });
  }
  if (useStore.getState().engines.length === 0) void loadEngines();
}

async function loadEngines(): Promise<void> {
  const outcome = await planner.request("engines", (api) => api.engines());
  if (outcome.kind === "done") useStore.setState({ engines: outcome.value });
}

export function startPlanning(): void {
  // Asking now has the worker load while saved work is being read.
  void loadEngines();
  useStore.subscribe(({ document, opened, plan }, before) => {
    if (document.scenario !== before.document.scenario || opened !== before.opened) void replan();
    if (document.view.selected !== before.document.view.selected) {
      useStore.setState({ selectedId: selectionIn(plan, document) });
    }
  });
}
