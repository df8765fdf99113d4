/** Reads a document from untrusted text. */
import * as v from "valibot";
import { InputError } from "../base/input-error.ts";
import { describeIssue } from "./schema.ts";
import { snapshotEntries, snapshotSchema, text, viewSchema } from "./snapshot.ts";
import { teachingSchema } from "./teaching.ts";
import { CARRIER_NAMES, DOCUMENT_VERSION, refuseNewer, type Carrier } from "./version.ts";
import { workloadSchema } from "./workload.ts";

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

function validateDocument(data: unknown, carrier: Carrier): ScenarioDocument {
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
