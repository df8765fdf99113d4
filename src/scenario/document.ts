/** What a link, a scenario file and saved work all hold. */
import * as v from "valibot";
import { InputError } from "../base/input-error.ts";
import { describeIssue } from "./schema.ts";
import { snapshotEntries, snapshotSchema, text, viewSchema } from "./snapshot.ts";
import { teachingSchema } from "./teaching.ts";
import type { ScenarioInput } from "./types.ts";
import { workloadSchema } from "./workload.ts";

const DOCUMENT_VERSION = 1;

const documentSchema = v.object(
  {
    version: v.literal(DOCUMENT_VERSION, `must be ${DOCUMENT_VERSION}`),
    title: v.optional(text),
    notes: v.optional(text),
    ...snapshotEntries,
    /** The plan that the Compare view holds against the one on screen. */
    pinned: v.optional(snapshotSchema),
    workload: v.optional(workloadSchema),
    teaching: v.optional(teachingSchema),
    view: v.optional(viewSchema, {}),
  },
  "must be an object",
);

export type ScenarioDocument = v.InferOutput<typeof documentSchema>;

type Carrier = "link" | "scenario";
const CARRIER_NAMES = { link: "link", scenario: "scenario file" };

export function newDocument(scenario: ScenarioInput): ScenarioDocument {
  return { version: DOCUMENT_VERSION, scenario, showing: "scenario", view: v.parse(viewSchema, {}) };
}

export function refuseNewer(version: number, carrier: Carrier): void {
  if (version <= DOCUMENT_VERSION) return;
  throw new InputError(
    `This ${CARRIER_NAMES[carrier]} was made by a newer version of Shufflescope (format ${version}; this one reads ` +
      `up to ${DOCUMENT_VERSION}). Reload the page or update the app to open it.`,
    carrier,
  );
}

/** Checks untrusted data. */
export function validateDocument(data: unknown, carrier: Carrier): ScenarioDocument {
  if (v.is(v.object({ version: v.number() }), data)) refuseNewer(data.version, carrier);
  const result = v.safeParse(documentSchema, data, { abortEarly: true });
  if (result.success) return result.output;
  throw new InputError(`This ${CARRIER_NAMES[carrier]} is not valid: ${describeIssue(result.issues[0])}`, carrier);
}

export function parseDocument(json: string, carrier: Carrier): ScenarioDocument {
  let data: unknown;
  try {
    data = JSON.parse(json.trim());
  } catch {
    throw new InputError(`This ${CARRIER_NAMES[carrier]} is damaged or cut short: it is not valid JSON.`, carrier);
  }
  return validateDocument(data, carrier);
}
