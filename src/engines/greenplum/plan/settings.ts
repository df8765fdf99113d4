import { onOff, wholeNumber, type SettingOf } from "../../profile/setting-values.ts";
import type { Setting } from "../../types.ts";

export const PENALTY = "optimizer_penalize_broadcast_threshold";

export const SETTINGS: Setting[] = [
  onOff("optimizer", "on", "On plans with ORCA, and off with the PostgreSQL-based planner."),
  {
    name: PENALTY,
    default: "100000",
    description: "ORCA avoids broadcasting more rows than this from one segment. 0 lifts the limit.",
  },
  {
    name: "optimizer_segments",
    default: "0",
    description: "The segment count that ORCA costs with. 0 means the real one.",
  },
  { name: "gp_segments_for_planner", default: "0", description: "The same for the PostgreSQL-based planner." },
  onOff("gp_cte_sharing", "off", "Whether the PostgreSQL-based planner computes a CTE once for all its readers."),
  onOff(
    "gp_enable_direct_dispatch",
    "on",
    "Runs a slice on one segment where constants fix the whole distribution key.",
  ),
];

export function readSettings(setting: SettingOf) {
  const usesOrca = setting("optimizer") === "on";
  return {
    usesOrca,
    mostBroadcastRows: wholeNumber(setting, PENALTY, 0) || Infinity,
    costedSegments: wholeNumber(setting, usesOrca ? "optimizer_segments" : "gp_segments_for_planner", 0) || undefined,
    sharesCtes: usesOrca || setting("gp_cte_sharing") === "on",
    dispatchesDirectly: setting("gp_enable_direct_dispatch") === "on",
  };
}

export type GreenplumSettings = ReturnType<typeof readSettings>;
