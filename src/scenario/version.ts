import { InputError } from "../base/input-error.ts";

export const DOCUMENT_VERSION = 1;

export type Carrier = "link" | "scenario";
export const CARRIER_NAMES = { link: "link", scenario: "scenario file" };

export function refuseNewer(version: number, carrier: Carrier): void {
  if (version <= DOCUMENT_VERSION) return;
  throw new InputError(
    `This ${CARRIER_NAMES[carrier]} was made by a newer version of Shufflescope (format ${version}; this one reads ` +
      `up to ${DOCUMENT_VERSION}). Reload the page or update the app to open it.`,
    carrier,
  );
}
