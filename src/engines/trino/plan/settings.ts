import { binarySize, wholeNumber, type SettingOf } from "../../profile/setting-values.ts";
import type { Setting } from "../../types.ts";

export const DISTRIBUTION = "join_distribution_type";
export const LARGEST_BROADCAST = "join_max_broadcast_table_size";
const REORDERING = "join_reordering_strategy";
const MOST_REORDERED = "max_reordered_joins";
const WORKERS = "cost_estimation_worker_count";

export const SETTINGS: Setting[] = [
  {
    name: DISTRIBUTION,
    default: "AUTOMATIC",
    choices: ["AUTOMATIC", "BROADCAST", "PARTITIONED"],
    description: "AUTOMATIC chooses by cost. The others hold wherever they are legal.",
  },
  { name: LARGEST_BROADCAST, default: "100MB", description: "The most that AUTOMATIC will broadcast." },
  {
    name: REORDERING,
    default: "AUTOMATIC",
    choices: ["AUTOMATIC", "ELIMINATE_CROSS_JOINS", "NONE"],
    description: "Only AUTOMATIC orders joins by cost.",
  },
  { name: MOST_REORDERED, default: "9", description: "How many joins are ordered at a time." },
  { name: WORKERS, default: "", description: "The worker count that Trino costs with. Empty means the real one." },
];

export function readSettings(setting: SettingOf) {
  return {
    distribution: setting(DISTRIBUTION),
    largestBroadcast: binarySize(setting, LARGEST_BROADCAST),
    reordering: setting(REORDERING),
    mostReordered: wholeNumber(setting, MOST_REORDERED, 2),
    costedWorkers: setting(WORKERS) ? wholeNumber(setting, WORKERS, 1) : undefined,
  };
}

export type TrinoSettings = ReturnType<typeof readSettings>;
