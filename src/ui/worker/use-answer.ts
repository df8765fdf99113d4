import type { Remote } from "comlink";
import { useEffect, useEffectEvent, useState } from "react";
import { getOrAdd } from "../../base/collections.ts";
import { Pacer } from "../store/pace.ts";
import { connectPlanner } from "./planner.ts";
import type { PlannerApi } from "./planner.worker.ts";

/** A new question does not wait for an old one that has run this long. */
const PATIENCE_MILLISECONDS = 1500;

function aside() {
  return { connection: connectPlanner(), busySince: Infinity };
}

/** More copies of the planner's worker, so that these never hold up the plan. Each starts when it is first asked. */
const charts = aside();
const engines = aside();
const risks = aside();
const fixes = aside();
const WORKERS = {
  skew: risks,
  misestimate: risks,
  margins: risks,
  advised: risks,
  chart: charts,
  point: charts,
  engines,
  catalog: engines,
  fixes,
  checks: fixes,
  bounds: engines,
  boundsPart: engines,
};

const pacers = new Map<string, Pacer>();

interface Answer<T> {
  /** The last answer, which stays while the next is worked out. */
  value?: T;
  /** Whether `value` answers an earlier question. */
  stale: boolean;
  failure?: string;
}

/** Asks the worker again whenever `key` changes. */
export function useAnswer<T>(
  lane: keyof typeof WORKERS,
  key: string,
  ask: (api: Remote<PlannerApi>) => Promise<T>,
): Answer<T> {
  const [answer, setAnswer] = useState<{ key: string; value?: T; failure?: string }>();
  const pacer = getOrAdd(pacers, lane, () => new Pacer());
  const request = useEffectEvent(async () => {
    const worker = WORKERS[lane];
    const isHeavy = lane === "chart" || lane === "engines" || lane === "fixes";
    if (isHeavy && performance.now() - worker.busySince > PATIENCE_MILLISECONDS) worker.connection.cancel();
    const outcome = await worker.connection.request(lane, (api) => {
      const start = (worker.busySince = performance.now());
      return ask(api).finally(() => {
        worker.busySince = Infinity;
        pacer.took(performance.now() - start);
      });
    });
    if (outcome.kind === "done") setAnswer({ key, value: outcome.value });
    else if (outcome.kind !== "superseded") {
      setAnswer({ key, failure: outcome.kind === "failed" ? outcome.message : outcome.problem.message });
    }
  });
  useEffect(() => pacer.run(() => void request()), [pacer, key]);
  return {
    value: answer?.value,
    stale: answer?.key !== key,
    failure: answer?.key === key ? answer.failure : undefined,
  };
}
