/** The marks by which each format is known. They hold in repaired and in raw text, and the first to match wins. */
import type { Reader } from "./reading.ts";

interface Format {
  mark: RegExp;
  load(): Promise<Reader>;
}

const postgres = () => import("../postgres/read/read.ts");
const trino = () => import("../trino/read/read.ts");
const cockroach = () => import("../cockroachdb/read/read.ts");
const spanner = () => import("../spanner/read/read.ts");
const snowflake = () => import("../snowflake/read/read.ts");
const spark = async () => (await import("../spark/read/read.ts")).readSpark;

const FORMATS: Format[] = [
  { mark: /"anonymisedPlan" ?:/, load: async () => (await import("./anonymised.ts")).readAnonymised },
  { mark: /"Node Type"{1,2} ?:/, load: async () => (await postgres()).readPostgresJson },
  { mark: /<Node-Type>/, load: async () => (await postgres()).readPostgresXml },
  { mark: /\bNode Type: "/, load: async () => (await postgres()).readPostgresYaml },
  { mark: /"plan_?nodes"{1,2} ?:/i, load: async () => (await spanner()).readSpannerJson },
  { mark: /\bplanNodes:/, load: async () => (await spanner()).readSpannerYaml },
  {
    mark: /"(?:queryPlan|job_stages|shuffleOutputBytes|shuffle_output_bytes|jobReference)" ?:|"bigquery#job/,
    load: async () => (await import("../bigquery/read/read.ts")).readBigQuery,
  },
  {
    mark: /"(?:Operations|operator_type|parentOperators)"{1,2} ?:/i,
    load: async () => (await snowflake()).readSnowflakeJson,
  },
  { mark: /"nodeNames" ?:/, load: async () => (await cockroach()).readCockroachJson },
  { mark: /"(?:descriptor|identifier)"{1,2} ?:/, load: async () => (await trino()).readTrinoJson },
  { mark: /== (?:Physical|(?:Parsed|Analyzed|Optimized) Logical) Plan ==|\bAdaptiveSparkPlan\b/, load: spark },
  {
    mark: /\bFragment \d+ \[|\bOutput\[columnNames|[─-] (?:Remote|Local)Exchange\[| Layout: \[/,
    load: async () => (await trino()).readTrinoText,
  },
  { mark: /\bID {1,9}[|│] (?:Query_Execution_Plan|Operator)/, load: async () => (await spanner()).readSpannerTable },
  { mark: /\b\d+:\d+ {1,99}->[A-Z]|\bGlobalStats:/, load: async () => (await snowflake()).readSnowflakeText },
  {
    mark: /\bid"? {0,9}[|│,\t] {0,9}"?parent(?:Operators)?\b[^\n]{0,40}operation|\bparent_operators"? {0,9}[|│,\t] {0,9}"?operator_type"? {0,30}[|│,\t] {0,9}"?operator_statistics"? {0,999}[|│,\t] {0,9}"?execution_time_breakdown/i,
    load: async () => (await snowflake()).readSnowflakeTable,
  },
  {
    mark: /\bdistribution: (?:local|full|partial)|── • [a-z]|• scan\b|distsqlplan\/decode|\btree {1,200}\| {1,99}field {1,99}\|/,
    load: async () => (await cockroach()).readCockroachText,
  },
  {
    mark: /\(cost=\d|\(actual (?:time|rows)=|\bMotion \d+:\d+|-> {1,2}(?:[A-Z][\w-]{1,30} ){0,5}(?:Scan|Join|Loop|Sort|Result|Append|\w{0,9}Aggregate)\b|\b[A-Z][a-z]{1,20} Scan (?:on|using) |\bCustom Scan \(|\bOptimizer(?: status)?: |^ {0,9}Result$/m,
    load: async () => (await postgres()).readPostgresText,
  },
  {
    mark: /[+:]- (?:\*(?:\(\d+\))? ?)?(?:Exchange|BroadcastExchange|FileScan|Scan|Project|Filter|Photon\w+)\b/,
    load: spark,
  },
];

/** Every format shows its mark long before this. */
export const MARKED_WITHIN = 200_000;

export function formatOf(text: string): Format | undefined {
  const opening = text.slice(0, MARKED_WITHIN);
  return FORMATS.find(({ mark }) => mark.test(opening));
}
