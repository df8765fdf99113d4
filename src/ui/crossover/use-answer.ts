import type { Remote } from "comlink";
import { useEffect, useEffectEvent, useState } from "react";
import { connect } from "../worker/connect.ts";
import type { CrossoverApi } from "./crossover.worker.ts";

/** A worker of its own, so that a chart never holds up the plan. */
const worker = connect<CrossoverApi>(
  () => new Worker(new URL("./crossover.worker.ts", import.meta.url), { type: "module" }),
);

/** A new chart does not wait for an old one that has run this long. */
const PATIENCE_MILLISECONDS = 1500;
let busySince: number | undefined;

interface Answer<T> {
  /** The last answer, which stays while the next is worked out. */
  value?: T;
  /** Whether `value` answers an earlier question. */
  stale: boolean;
  failure?: string;
}

/** Asks the worker again whenever `key` changes. */
export function useAnswer<T>(
  lane: "chart" | "point",
  key: string,
  ask: (api: Remote<CrossoverApi>) => Promise<T>,
): Answer<T> {
  const [answer, setAnswer] = useState<{ key: string; value?: T; failure?: string }>();
  const request = useEffectEvent(async () => {
    if (lane === "chart" && performance.now() - (busySince ?? Infinity) > PATIENCE_MILLISECONDS) worker.cancel();
    const outcome = await worker.request(lane, (api) => {
      busySince = performance.now();
      return ask(api).finally(() => (busySince = undefined));
    });
    if (outcome.kind === "done") setAnswer({ key, value: outcome.value });
    else if (outcome.kind !== "superseded") {
      setAnswer({ key, failure: outcome.kind === "failed" ? outcome.message : outcome.problem.message });
    }
  });
  useEffect(() => void request(), [key]);
  return {
    value: answer?.value,
    stale: answer?.key !== key,
    failure: answer?.key === key ? answer.failure : undefined,
  };
}
