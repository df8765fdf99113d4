/** The Run view's state, which outlives a visit to another view. None of it is saved or goes into a link. */
import { create } from "zustand";
import type { Plan } from "../../plan/types.ts";
import type { Progress, Run } from "../../simulate/run/types.ts";
import { useStore } from "../store/store.ts";

export interface RunState {
  data: "sample" | "files";
  mostRows: number;
  seed: number;
  /** By table name. */
  files: ReadonlyMap<string, File>;
  /** A share is absent while DuckDB starts. */
  job?: Pick<Progress, "task"> & Partial<Progress> & { controller: AbortController };
  result?: { plan: Plan; run: Run };
  failure?: string;
}

export const useRun = create<RunState>(() => ({ data: "sample", mostRows: 100_000, seed: 1, files: new Map() }));

export function cancelJob(): void {
  useRun.getState().job?.controller.abort();
  useRun.setState({ job: undefined });
}

export function chooseData(data: RunState["data"]): void {
  cancelJob();
  useRun.setState({ data, result: undefined, failure: undefined });
}

useStore.subscribe((state, before) => {
  if (state.plan !== before.plan) useRun.setState({ failure: undefined });
  if (state.opened === before.opened) return;
  chooseData("sample");
  useRun.setState({ files: new Map() });
});
