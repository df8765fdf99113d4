import type { TableStats } from "../../scenario/types.ts";
import type { Difference } from "../compare.ts";
import type { CsvFile } from "../data/csv.ts";
import type { Scale } from "../data/sample-shape.ts";

export type DataSource =
  | { kind: "sample"; seed: number; mostRows: number }
  /** `fileFor` is asked for every table of the plan. */
  | { kind: "files"; fileFor(table: string): Promise<CsvFile> };

/** The statistics of the rows that are run, by table name. */
export type Measured = Record<string, TableStats>;

/** Rows by `PlanNode.id`. */
export type Prediction = ReadonlyMap<string, number>;

export interface Progress {
  task: string;
  /** From 0 to 1. */
  share: number;
}

export interface OperatorCount {
  /** As `PlanNode.rows`: one copy of replicated rows, and for a Motion the rows going in. */
  counted: number;
  predicted?: number;
  /** The rows on each node afterwards. */
  perNode: number[];
  /** For a Motion: the rows that went to another node. */
  crossed?: number;
}

export interface Run {
  nodes: number;
  /** Set for a sample. */
  scale?: Scale;
  /** By `PlanNode.id`, in the order in which they ran. */
  operators: Map<string, OperatorCount>;
  columns: string[];
  firstRows: (string | null)[][];
  resultRows: number;
  singleNodeRows: number;
  /** Empty if the cluster and a single node agree. */
  differences: Difference[];
  /** Ways in which the data contradicts the schema. */
  brokenPromises: string[];
}
