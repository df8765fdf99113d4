/** What a link, a scenario file and saved work all hold. */
import * as v from "valibot";
import { InputError } from "../base/input-error.ts";
import { LIMITS } from "../base/limits.ts";
import { describeIssue, scenarioSchema } from "./schema.ts";
import type { ScenarioInput } from "./types.ts";

const DOCUMENT_VERSION = 1;

const text = v.string("must be text");

const viewSchema = v.object(
  {
    /** The id of the centre view. The app shows the tree for one that it does not have. */
    centre: v.optional(text, "tree"),
    chart: v.optional(v.picklist(["size", "nodes", "map"], "must be size, nodes or map"), "size"),
    /** A `PlanNode.id`. Absent means the dearest join. */
    selected: v.optional(text),
  },
  "must be an object",
);

const documentSchema = v.object(
  {
    version: v.literal(DOCUMENT_VERSION, `must be ${DOCUMENT_VERSION}`),
    title: v.optional(text),
    notes: v.optional(text),
    scenario: scenarioSchema,
    /** An engine's EXPLAIN output. */
    planText: v.optional(
      v.pipe(text, v.maxLength(LIMITS.planLength, `must be at most ${LIMITS.planLength / 1e6} MB of text`)),
    ),
    /** Whether the plan on screen comes from `scenario` or from `planText`. */
    showing: v.optional(v.picklist(["scenario", "plan"], "must be scenario or plan"), "scenario"),
    view: v.optional(viewSchema, {}),
  },
  "must be an object",
);

export type View = v.InferOutput<typeof viewSchema>;
export type ScenarioDocument = Omit<v.InferOutput<typeof documentSchema>, "scenario"> & { scenario: ScenarioInput };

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
