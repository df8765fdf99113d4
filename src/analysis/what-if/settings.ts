import { sameName } from "../../base/names.ts";
import { THRESHOLD } from "../../engines/spark/plan/settings.ts";
import type { Engine } from "../../engines/types.ts";
import type { Plan } from "../../plan/types.ts";

/** For settings with no list of choices, the values that people often give them. */
export const USUAL_CHANGES = new Map([[THRESHOLD, ["-1"]]]);

/** The settings that a plan's footer states, of those that the engine's profile models. */
export function settingsIn({ pasted }: Plan, { settings }: Engine): Record<string, string> {
  const stated = (pasted?.details ?? []).flatMap(({ name, value }) => {
    if (name.startsWith("Optimizer")) return [["optimizer", /legacy|Postgres/i.test(value) ? "off" : "on"]];
    if (name !== "Settings") return [[name, value]];
    return [...value.matchAll(/\b([\w.]+) ?= ?'?([\w.-]+)/g)].map((match) => match.slice(1));
  });
  return Object.fromEntries(
    stated.flatMap(([name = "", value = ""]) => {
      const known = settings.find((setting) => sameName(setting.name, name));
      return known && (!known.choices || known.choices.includes(value)) ? [[known.name, value]] : [];
    }),
  );
}
