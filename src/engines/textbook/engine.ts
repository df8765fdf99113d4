import { BASE_PROFILE } from "../../planner/base-profile.ts";
import { STANDARD_DIALECT } from "../../sql/syntax.ts";
import type { Engine } from "../types.ts";

/** Its own two hints, and their spellings in Spark, Hive, Impala, Doris, StarRocks and TiDB. */
const HINTS = new Map([
  ["BROADCAST", "broadcast"],
  ["BROADCASTJOIN", "broadcast"],
  ["MAPJOIN", "broadcast"],
  ["BROADCAST_JOIN", "broadcast either"],
  ["SHUFFLE", "shuffle"],
  ["SHUFFLE_JOIN", "shuffle"],
  ["SHUFFLE_HASH", "shuffle"],
  ["SHUFFLE_MERGE", "shuffle"],
  ["MERGE", "shuffle"],
]);

export const textbook: Engine = {
  id: "textbook",
  name: "Textbook",
  checked: "model",
  summary: "Searches join order and movement together for the plan that sends the fewest bytes across the network.",
  dialect: STANDARD_DIALECT,
  hints: ["BROADCAST", "SHUFFLE"],
  settings: [],
  profile: () => ({ ...BASE_PROFILE, hintMeaning: (name) => HINTS.get(name) }),
};
