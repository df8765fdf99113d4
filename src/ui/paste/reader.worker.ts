import { withPastedFindings } from "../../analysis/findings/pasted.ts";
import { readPlan } from "../../engines/read/read-plan.ts";
import type { Snapshot } from "../../scenario/snapshot.ts";
import { serve } from "../worker/serve.ts";
import { flatten } from "./flat-plan.ts";

const TINY_PLANS = [
  "Hash Join  (cost=1..2 rows=1 width=1)\n  Hash Cond: (a.x = b.x)\n  ->  Seq Scan on a\n  ->  Broadcast Motion 2:2\n        ->  Seq Scan on b",
  "== Physical Plan ==\nExchange hashpartitioning(x#1, 2)\n+- FileScan parquet a[x#1]",
];

const api = {
  /** Fetches and compiles the commonest readers while the person is still reaching for their plan. */
  async warmUp() {
    await Promise.all(TINY_PLANS.map((text) => this.read(text, undefined)));
  },

  async read(text: string, stage: Snapshot["stage"]) {
    const plan = await readPlan(text);
    const initialRoot = stage && plan.pasted?.initialRoot;
    return flatten(withPastedFindings(initialRoot ? { ...plan, root: initialRoot } : plan));
  },
};

export type ReaderApi = typeof api;

serve(api);
