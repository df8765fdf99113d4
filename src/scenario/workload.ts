/** The queries that shard keys are chosen for. They run on the scenario's schema, statistics and cluster. */
import * as v from "valibot";
import { scenarioSchema } from "./schema.ts";
import { text } from "./snapshot.ts";

export const MOST_WORKLOAD_QUERIES = 500;

const AMOUNT = "must be a number from 0 to 1e30";
const amount = v.pipe(v.number(AMOUNT), v.minValue(0, AMOUNT), v.maxValue(1e30, AMOUNT));

const querySchema = v.object(
  {
    name: text,
    sql: scenarioSchema.entries.sql,
    /** How often it runs, in any period that all the queries share. */
    runs: v.optional(amount, 1),
  },
  "must be an object",
);

export const workloadSchema = v.object(
  {
    queries: v.pipe(
      v.array(querySchema, "must be a list"),
      v.maxLength(MOST_WORKLOAD_QUERIES, `must hold at most ${MOST_WORKLOAD_QUERIES} queries`),
    ),
    /** The bytes that the extra copies of replicated tables may take, over all nodes. */
    replicaBudget: v.optional(amount),
    /** The tables that must stay as they are. */
    fixed: v.optional(v.array(text, "must be a list of tables")),
  },
  "must be an object",
);

export type Workload = v.InferOutput<typeof workloadSchema>;
export type WorkloadInput = v.InferInput<typeof workloadSchema>;
export type WorkloadQuery = Workload["queries"][number];
