import type { Remedies } from "../remedies/types.ts";
import { GOOGLE_SPELLING } from "../remedies/writer.ts";

export const spannerRemedies: Remedies = {
  spelling: GOOGLE_SPELLING,
  integerType: "INT64",
  floatType: "FLOAT64",
  declareKey(sql, { path }, columns) {
    const index = [...path.slice(0, -1), [path.at(-1), "by", ...columns].join("_")];
    return `CREATE UNIQUE INDEX ${sql.path(index)} ON ${sql.path(path)} (${sql.names(columns)});`;
  },
};
