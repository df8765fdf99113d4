import { temporal } from "zundo";
import { create } from "zustand";
import type { InputProblem } from "../../base/input-error.ts";
import type { Span } from "../../base/source.ts";
import type { Engine } from "../../engines/types.ts";
import type { Plan } from "../../plan/types.ts";
import { newDocument, type ScenarioDocument, type View } from "../../scenario/document.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import { currentGesture } from "./gesture.ts";

/** An engine without its planning rules, which stay in the worker. */
export type EngineInfo = Omit<Engine, "profile">;

interface EditOptions {
  /** Quick edits under one name, such as keystrokes, are one undo step. A drag is one step without this. */
  run?: string;
  /** The edit brings in the person's own data. A change of SQL, DDL or pasted plan always does. */
  own?: boolean;
}

export interface State {
  document: ScenarioDocument;
  /** Whether the document holds the person's own work, which is saved locally and kept out of the address bar. */
  own: boolean;
  /** The last good plan. It stays while the input has a problem. */
  plan?: Plan;
  /** The document that `plan` was made from. It trails `document` while planning and while there is a problem. */
  plannedFrom?: ScenarioDocument;
  /** Why the input has no plan. Without `input`, the fault is the app's. */
  problem?: Partial<InputProblem> & { message: string };
  /** Always a node of `plan`: the one chosen, or else the dearest join. */
  selectedId?: string;
  /** A place in the query to show, such as a finding's. */
  revealed?: Span;
  engines: EngineInfo[];

  /** Without an id, the selection goes back to the dearest join. */
  select(id: string | undefined): void;
  setView(change: Partial<View>): void;
  reveal(span: Span): void;
  /** Takes the fields to replace, or a function that returns the whole new scenario. */
  editScenario(
    change: Partial<ScenarioInput> | ((scenario: ScenarioInput) => ScenarioInput),
    options?: EditOptions,
  ): void;
  editDocument(change: Partial<ScenarioDocument>, options?: EditOptions): void;
}

const RUN_MILLISECONDS = 1000;
const UNDO_STEPS = 200;

let lastEdit: { step?: string | symbol; time: number } = { time: 0 };

/** Whether this edit belongs to the same undo step as the one before. */
function continuesStep(run: string | undefined): boolean {
  const previous = lastEdit;
  lastEdit = { step: run ?? currentGesture(), time: performance.now() };
  if (lastEdit.step === undefined || lastEdit.step !== previous.step) return false;
  return run === undefined || lastEdit.time - previous.time < RUN_MILLISECONDS;
}

function changesText(before: ScenarioDocument, after: ScenarioDocument): boolean {
  const [old, { sql, ddl }] = [before.scenario, after.scenario];
  return sql !== old.sql || ddl !== old.ddl || after.planText !== before.planText;
}

export const useStore = create<State>()(
  temporal(
    (set, get) => ({
      document: newDocument({ sql: "" }),
      own: false,
      engines: [],

      select: (id) => get().setView({ selected: id }),
      setView: (change) =>
        set(({ document }) => ({ document: { ...document, view: { ...document.view, ...change } } })),
      reveal: (span) => set({ revealed: { ...span } }),

      editScenario(change, options) {
        const { scenario } = get().document;
        const edited = typeof change === "function" ? change(scenario) : { ...scenario, ...change };
        get().editDocument({ scenario: edited }, options);
      },

      editDocument(change, options = {}) {
        const { document: before, own: wasOwn } = get();
        const document = { ...before, ...change };
        const own = wasOwn || options.own === true || changesText(before, document);
        const history = useStore.temporal.getState();
        if (continuesStep(options.run) && history.futureStates.length === 0) history.pause();
        set({ document, own });
        history.resume();
      },
    }),
    {
      limit: UNDO_STEPS,
      partialize: ({ document }) => ({ document }),
      // Looking around is not an edit.
      equality: ({ document: a }, { document: b }) =>
        a.scenario === b.scenario && a.planText === b.planText && a.title === b.title && a.notes === b.notes,
    },
  ),
);
