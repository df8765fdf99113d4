/** Edits to the lesson that is being built. It lives in the document, so it is saved and undone like any other work. */
import { chainIn, stepFrom, type Chain } from "../../lessons/chain.ts";
import { MOST_STEPS, type OwnStep } from "../../scenario/teaching.ts";
import { toast } from "../controls/toast.ts";
import { swapIn } from "../lessons/swap.ts";
import { openWork } from "../session/session.ts";
import { useStore } from "../store/store.ts";
import { useLeftDraft } from "./left-draft.ts";

const chainNow = (): Chain => chainIn(useStore.getState().document.teaching) ?? { steps: [] };

export function editDraft(change: Partial<Chain>, run?: string): void {
  useStore.getState().editDocument({ teaching: { ...chainNow(), ...change } }, { own: true, run });
}

/** From a lesson that is playing, it keeps the steps. */
export function startDraft(): void {
  editDraft({});
}

/** Without an index, the step goes at the end. The caption goes with it, and leaves the screen. */
export function putStep(step: OwnStep, index?: number): void {
  const chain = chainNow();
  if (index === undefined && chain.steps.length >= MOST_STEPS) {
    return toast(`A lesson can have at most ${MOST_STEPS} steps.`, { tone: "warning" });
  }
  const steps =
    index === undefined
      ? [...chain.steps, step]
      : chain.steps.with(index, { ...step, exercise: chain.steps[index]?.exercise });
  const change = { title: undefined, notes: undefined, teaching: { ...chain, steps } };
  useStore.getState().editDocument(change, { own: true });
}

/** Shows a step or an example beside the lesson's list. */
export function showInDraft(shown: OwnStep): void {
  const run = `show ${Math.random()}`;
  swapIn(stepFrom(shown), run);
  // A change of query has just dropped the caption, if it is an example's.
  useStore.getState().editDocument({ title: shown.title, notes: shown.notes }, { run });
}

export async function addToLeftDraft(): Promise<void> {
  const step = stepFrom(useStore.getState().document);
  const { draft } = useLeftDraft.getState();
  if (draft) await openWork(draft.work);
  if (!useStore.getState().document.teaching?.steps) return;
  swapIn(step);
  putStep(step);
}
