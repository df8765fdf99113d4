/** Keeps the store's plan and selection in step with its document. */
import { dearestJoin } from "../../analysis/dearest-join.ts";
import type { Plan } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import type { ScenarioDocument } from "../../scenario/document.ts";
import type { Snapshot } from "../../scenario/snapshot.ts";
import { readPasted } from "../paste/reader.ts";
import { firstScreen } from "../shell/later.tsx";
import { afterPaint } from "../tree/after-paint.ts";
import type { Outcome } from "../worker/connect.ts";
import { askAbout, planner } from "../worker/planner.ts";
import { currentGesture } from "./gesture.ts";
import { Pacer } from "./pace.ts";
import { textShown, useStore, type State } from "./store.ts";
import { inputHappened, planStarted } from "./timing.ts";

function selectionIn(plan: Plan | undefined, { view }: ScenarioDocument): string | undefined {
  if (!plan) return undefined;
  const chosen = view.selected !== undefined && allNodes(plan.root).some((node) => node.id === view.selected);
  return chosen ? view.selected : dearestJoin(plan)?.id;
}

/** Plans a snapshot's scenario or reads its pasted plan, whichever it shows. */
export function planOfSnapshot(snapshot: Snapshot, lane: string, onStart?: () => void): Promise<Outcome<Plan>> {
  if (snapshot.showing === "plan") return readPasted(snapshot, lane, onStart);
  return askAbout(snapshot.scenario, lane, (api) => {
    onStart?.();
    return api.plan();
  });
}

const pacer = new Pacer();

/** The selection holds still during a drag, although another join may become the dearest. */
function show(plan: Plan, plannedFrom: ScenarioDocument, planOpened: number): void {
  const { document, selectedId: before, plannedFrom: earlier } = useStore.getState();
  const isSameText = earlier && textShown(earlier) === textShown(plannedFrom);
  const stays = currentGesture() && isSameText && allNodes(plan.root).some(({ id }) => id === before);
  const start = performance.now();
  useStore.setState({
    plan,
    plannedFrom,
    planOpened,
    problem: undefined,
    selectedId: stays ? before : selectionIn(plan, document),
  });
  queueMicrotask(() => {
    const rendering = performance.now() - start;
    afterPaint((painting) => pacer.took(rendering + painting));
  });
}

export async function replan(): Promise<void> {
  const { document, opened } = useStore.getState();
  inputHappened();
  let planShown = () => {};
  const outcome = await planOfSnapshot(document, "plan", () => (planShown = planStarted()));
  const { document: now, plannedFrom, planOpened } = useStore.getState();
  // Queries and pasted plans have a worker each, so an answer can arrive after one for the other input.
  if (outcome.kind === "superseded" || now.showing !== document.showing) return;
  if (outcome.kind === "done") {
    const plan = outcome.value;
    planShown();
    show(plan, document, opened);
  } else {
    const problem = outcome.kind === "problem" ? outcome.problem : { message: outcome.message };
    // The plan of another document, or of the other input, is not this one's last good plan.
    const isForeign = planOpened !== opened || plannedFrom?.showing !== document.showing;
    const cleared = isForeign && { plan: undefined, plannedFrom: undefined, selectedId: undefined };
    useStore.setState({ problem, ...cleared });
  }
}

async function loadEngines(): Promise<void> {
  const outcome = await planner.request("engines", (api) => api.engines());
  if (outcome.kind === "done") useStore.setState({ engines: outcome.value });
}

const inputOf = ({ showing, planText, scenario }: ScenarioDocument) => (showing === "plan" ? planText : scenario);

/** The input tab and the plan on screen go together. An empty paste box leaves the query's plan in view. */
function matchTabAndPlan({ document, opened, inputTab }: State, before: State): void {
  const onPlanTab = inputTab === "plan";
  if (document.showing !== before.document.showing || opened !== before.opened) {
    if (document.showing === "plan") useStore.setState({ inputTab: "plan" });
    else if (onPlanTab && document.planText) useStore.setState({ inputTab: "sql" });
  } else if (inputTab !== before.inputTab) {
    const showing = onPlanTab && document.planText ? "plan" : "scenario";
    if (showing !== document.showing) useStore.setState({ document: { ...document, showing } });
  }
}

export function startPlanning(): void {
  void firstScreen.then(loadEngines);
  useStore.subscribe((state, before) => {
    const { document, opened, plan } = state;
    const changed = inputOf(document) !== inputOf(before.document) || document.stage !== before.document.stage;
    if (changed || opened !== before.opened) {
      inputHappened();
      pacer.run(() => void replan());
    }
    if (document.view.selected !== before.document.view.selected) {
      useStore.setState({ selectedId: selectionIn(plan, document) });
    }
    matchTabAndPlan(state, before);
  });
}
