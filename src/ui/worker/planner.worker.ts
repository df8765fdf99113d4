import { explain } from "../../analysis/explain.ts";
import { schemaOf } from "../../analysis/prepare.ts";
import { ENGINES } from "../../engines/registry.ts";
import type { ScenarioDocument } from "../../scenario/document.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import { patchScenario, type ScenarioPatch } from "./patch.ts";
import { serve } from "./serve.ts";

let scenario: ScenarioInput = { sql: "" };

const api = {
  update: (patch: ScenarioPatch) => void (scenario = patchScenario(scenario, patch)),
  engines: () => ENGINES.map(({ profile, ...info }) => info),
  plan: () => explain(scenario),

  /** The schema's names, for completion and for the list of tables. */
  outline() {
    const { tables, views, skipped } = schemaOf(scenario);
    return {
      tables: tables.map(({ name, qualifier, columns, placement }) => ({
        name,
        path: [...qualifier, name].join("."),
        placement,
        columns: columns.map((c) => c.name),
      })),
      views: views.map(({ name, columns }) => ({ name, columns })),
      skipped,
    };
  },

  async readStats(text: string) {
    const { readStats, mergeStats } = await import("../../catalog/read-stats.ts");
    const { stats, notes } = readStats(text, scenario.stats);
    return { tables: Object.keys(stats).length, notes, merged: mergeStats(scenario.stats, stats) };
  },

  async trim(document: Omit<ScenarioDocument, "scenario">) {
    const { trimDocument } = await import("../../analysis/trim.ts");
    return trimDocument({ ...document, scenario });
  },
};

export type PlannerApi = typeof api;

serve(api);
