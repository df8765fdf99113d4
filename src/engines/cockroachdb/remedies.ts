import { addUnique } from "../remedies/statements.ts";
import type { Remedies } from "../remedies/types.ts";
import { POSTGRES_SPELLING } from "../remedies/writer.ts";

export const cockroachdbRemedies: Remedies = {
  spelling: POSTGRES_SPELLING,
  integerType: "bigint",
  floatType: "double precision",
  declareKey: addUnique,
};
