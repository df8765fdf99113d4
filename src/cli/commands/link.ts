import { explain } from "../../analysis/explain.ts";
import { trimDocument } from "../../analysis/trim.ts";
import { readPlan } from "../../analysis/findings/pasted.ts";
import { recognise } from "../../engines/read/recognise.ts";
import { newDocument, type ScenarioDocument } from "../../scenario/document.ts";
import { encodeLink } from "../../scenario/link.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import { DEFAULT_PORT, localAddress } from "../address.ts";
import { Failure } from "../failure.ts";
import { loadScenario, type ScenarioFlags } from "../load-scenario.ts";
import { locating } from "../sources.ts";
import { print, printError } from "../terminal.ts";

export async function link(path: string, flags: ScenarioFlags & { base?: string; anonymise?: boolean }): Promise<void> {
  const publicBase: string | undefined = flags.base ?? (import.meta.env?.VITE_PUBLIC_BASE || undefined);
  if (publicBase !== undefined && !(/^https?:\/\//i.test(publicBase) && URL.canParse(publicBase))) {
    throw new Failure(`--base: "${publicBase}" is not an address such as https://example.org/shufflescope/.`);
  }
  const base = new URL(publicBase ?? localAddress(DEFAULT_PORT)).href;
  const { scenario, sources } = await loadScenario([path], flags);
  const linkTo = async (document: ScenarioDocument) =>
    encodeLink(flags.anonymise ? await anonymised(document) : trimDocument(document).document, base);
  print(await locating({ ...sources, plan: sources.sql }, async () => linkTo(await documentOf(scenario))));
  if (!publicBase) printError("note: This link opens only where shufflescope is serving. For others, give --base.");
}

/** A mistake is reported here, and not to whoever opens the link. */
async function documentOf(scenario: ScenarioInput): Promise<ScenarioDocument> {
  const document = newDocument(scenario);
  if (recognise(scenario.sql) === "plan") {
    await readPlan(scenario.sql);
    return { ...document, planText: scenario.sql, showing: "plan" };
  }
  explain(scenario);
  return document;
}

async function anonymised(whole: ScenarioDocument): Promise<ScenarioDocument> {
  const { anonymise } = await import("../../analysis/anonymise/anonymise.ts");
  const { document, keepsShape } = await anonymise(whole);
  if (!keepsShape) printError("note: Without its names and values, the plan is not quite the same. Check the link.");
  return document;
}
