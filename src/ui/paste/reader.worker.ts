import { withPastedFindings } from "../../analysis/findings/pasted.ts";
import { readPlan } from "../../engines/read/read-plan.ts";
import type { Snapshot } from "../../scenario/snapshot.ts";
import { serve } from "../worker/serve.ts";
import { flatten } from "./flat-plan.ts";

const api = {
  /** Fetches the commonest readers while the person is still reaching for their plan. */
  async warmUp() {
    await Promise.all([import("../../engines/postgres/read/read.ts"), import("../../engines/spark/read/read.ts")]);
  },

  async read(text: string, stage: Snapshot["stage"]) {
    const plan = await readPlan(text);
    const initialRoot = stage && plan.pasted?.initialRoot;
    return flatten(withPastedFindings(initialRoot ? { ...plan, root: initialRoot } : plan));
  },
};

export type ReaderApi = typeof api;

serve(api);
