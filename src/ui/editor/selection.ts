/** The selected operator lights its SQL, and putting the caret in the SQL selects an operator. */
import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { minBy } from "../../base/collections.ts";
import type { Plan, PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import { currentPlan, useStore } from "../store/store.ts";
import styles from "./editor.module.css";
import { followStore } from "./follow-store.ts";

const light = StateEffect.define<{ from: number; to: number }[]>();
const lit = Decoration.mark({ class: styles.lit, attributes: { "data-lit": "" } });

const litRanges = StateField.define({
  create: () => Decoration.none,
  update(ranges, change) {
    const effect = change.effects.find((candidate) => candidate.is(light));
    if (!effect) return ranges.map(change.changes);
    return Decoration.set(
      effect.value.map(({ from, to }: { from: number; to: number }) => lit.range(from, to)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The operator with the tightest span there. A Motion shares its span with the operator it serves, and yields to it. */
function nodeAt(plan: Plan, offset: number): PlanNode | undefined {
  const covering = allNodes(plan.root).flatMap((node) =>
    node.spans
      .filter(({ start, end }) => start <= offset && offset <= end)
      .map(({ start, end }) => ({ node, size: end - start + (node.kind === "motion" ? 0.5 : 0) })),
  );
  return minBy(covering, ({ size }) => size)?.node;
}

export function linkedSelection(): Extension {
  let scrolledFor: string | undefined;
  return [
    litRanges,
    followStore(
      (state) => [currentPlan(state), state.selectedId, state.document.view.selected] as const,
      (view, [plan, id, chosen]) => {
        if (!plan) return;
        const spans = allNodes(plan.root).find((node) => node.id === id)?.spans ?? [];
        const ranges = spans
          .filter(({ start, end }) => start < end && end <= view.state.doc.length)
          .map(({ start, end }) => ({ from: start, to: end }));
        view.dispatch({ effects: light.of(ranges) });
        if (chosen !== scrolledFor && ranges[0] && !view.hasFocus) scrollTo(view, ranges[0].from);
        scrolledFor = chosen;
      },
    ),
    EditorView.updateListener.of(({ state, transactions }) => {
      if (!transactions.some((change) => change.isUserEvent("select")) || !state.selection.main.empty) return;
      const store = useStore.getState();
      const plan = currentPlan(store);
      const node = plan && nodeAt(plan, state.selection.main.head);
      if (node && node.id !== store.selectedId) store.select(node.id);
    }),
  ];
}

/** Scrolls the editor alone. CodeMirror's own scrolling would also move the page, away from the tree on a phone. */
function scrollTo(view: EditorView, offset: number): void {
  const { top, bottom } = view.lineBlockAt(offset);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight) view.scrollDOM.scrollTop = top - clientHeight / 3;
}
