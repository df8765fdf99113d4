import { wrap, type Remote } from "comlink";
import type { InputProblem } from "../../base/input-error.ts";

export type Outcome<T> =
  | { kind: "done"; value: T }
  /** The worker threw an `InputError`. */
  | { kind: "problem"; problem: InputProblem }
  /** A bug, a crash or a timeout. */
  | { kind: "failed"; message: string }
  /** A newer request took this one's place before it started, or it was cancelled. */
  | { kind: "superseded" };

export interface Connection<Api> {
  /**
   * Requests run one at a time, and finish in order. Of those waiting in one lane only the newest runs, so a drag gets
   * results as fast as the worker makes them and always ends on its last value.
   */
  request<T>(lane: string, call: (api: Remote<Api>) => Promise<T>): Promise<Outcome<T>>;
  /** Drops every request and ends the worker. The next request starts a new one. */
  cancel(): void;
}

interface Job<Api> {
  call(api: Remote<Api>): Promise<void>;
  settle(outcome: Outcome<never>): void;
}

/** A client for a worker that calls `serve(api)`. The worker starts on the first request, and again after a crash or hang. */
export function connect<Api>(start: () => Worker, patienceSeconds = 30): Connection<Api> {
  const waiting = new Map<string, Job<Api>>();
  let link: { worker: Worker; api: Remote<Api> } | undefined;
  let running: Job<Api> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function open() {
    const worker = start();
    worker.addEventListener("error", (event) =>
      stop({ kind: "failed", message: `The background worker stopped: ${event.message || "it could not be loaded"}.` }),
    );
    return { worker, api: wrap<Api>(worker) };
  }

  function stop(outcome: Outcome<never>) {
    link?.worker.terminate();
    link = undefined;
    running?.settle(outcome);
    runNext();
  }

  function runNext() {
    clearTimeout(timer);
    const [next] = waiting;
    running = next?.[1];
    if (!next) return;
    const [lane, job] = next;
    waiting.delete(lane);
    timer = setTimeout(
      () => stop({ kind: "failed", message: `This took more than ${patienceSeconds} seconds and was stopped.` }),
      patienceSeconds * 1000,
    );
    link ??= open();
    void job
      .call(link.api)
      .catch((thrown: unknown) => job.settle(outcomeOf(thrown)))
      .then(() => running === job && runNext());
  }

  return {
    request: (lane, call) =>
      new Promise((settle) => {
        waiting.get(lane)?.settle({ kind: "superseded" });
        waiting.set(lane, { call: async (api) => settle({ kind: "done", value: await call(api) }), settle });
        if (!running) runNext();
      }),
    cancel() {
      for (const job of waiting.values()) job.settle({ kind: "superseded" });
      waiting.clear();
      stop({ kind: "superseded" });
    },
  };
}

function outcomeOf(thrown: unknown): Outcome<never> {
  if (thrown instanceof Object && "problem" in thrown)
    return { kind: "problem", problem: thrown.problem as InputProblem };
  return { kind: "failed", message: thrown instanceof Error ? thrown.message : String(thrown) };
}
