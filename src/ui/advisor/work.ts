/** The advisor's part of the worker. */
import { advise } from "../../analysis/advisor/advise.ts";
import { faultsIn } from "../../analysis/advisor/faults.ts";
import type { Advice, AdviceProgress } from "../../analysis/advisor/types.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import type { Workload } from "../../scenario/workload.ts";

export { readWorkload } from "../../analysis/advisor/read-workload.ts";

const REPORT_MILLISECONDS = 100;

export interface Fault {
  /** Its index in the workload. */
  query: number;
  message: string;
}

export type Verdict = { advice: Advice; faults?: never } | { advice?: never; faults: Fault[] };

export function adviseOrFault(
  scenario: ScenarioInput,
  workload: Workload,
  report: (progress: AdviceProgress) => void,
): Verdict {
  const faults = faultsIn(scenario, workload.queries).map(({ query, message, line }) => ({
    query,
    message: line === undefined ? message : `${message} (line ${line})`,
  }));
  if (faults.length > 0) return { faults };
  let reported = performance.now();
  const advice = advise(scenario, workload, (progress) => {
    if (performance.now() - reported < REPORT_MILLISECONDS) return;
    reported = performance.now();
    report(progress);
  });
  return { advice };
}
