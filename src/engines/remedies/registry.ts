/** Apart from the engines themselves, so that planning does not download it. */
import { must } from "../../base/collections.ts";
import { bigqueryRemedies } from "../bigquery/remedies.ts";
import { citusRemedies } from "../citus/remedies.ts";
import { cockroachdbRemedies } from "../cockroachdb/remedies.ts";
import { greenplumRemedies } from "../greenplum/remedies.ts";
import { redshiftRemedies } from "../redshift/remedies.ts";
import { snowflakeRemedies } from "../snowflake/remedies.ts";
import { spannerRemedies } from "../spanner/remedies.ts";
import { sparkRemedies } from "../spark/remedies.ts";
import { textbookRemedies } from "../textbook/remedies.ts";
import { trinoRemedies } from "../trino/remedies.ts";
import { engineOf } from "../registry.ts";
import type { Remedies } from "./types.ts";

const REMEDIES: Record<string, Remedies> = {
  textbook: textbookRemedies,
  greenplum: greenplumRemedies,
  spark: sparkRemedies,
  trino: trinoRemedies,
  redshift: redshiftRemedies,
  citus: citusRemedies,
  snowflake: snowflakeRemedies,
  bigquery: bigqueryRemedies,
  cockroachdb: cockroachdbRemedies,
  spanner: spannerRemedies,
};

export function remediesOf(engine: string | undefined): Remedies {
  return must(REMEDIES[engineOf(engine).id]);
}
