/** Compares the rows of two queries as bags. */
import type { Database } from "./database.ts";

export interface Difference {
  row: (string | null)[];
  /** How many more times the first query has the row than the second. Negative if it has it less often. */
  surplus: number;
}

const SHOWN_DIFFERENCES = 10;

const TEXT = "COLUMNS(*)::VARCHAR";
const NUMBER = `TRY_CAST(${TEXT} AS DOUBLE)`;
/** A sum of floats depends on its order, so numbers are compared to about nine digits, and at most six places. */
const PLACES = `greatest(0, least(6, 9 - TRY_CAST(log10(abs(${NUMBER}) + 1) AS INTEGER)))`;
/** Keeps values such as 2.5 off the point where rounding could go either way. */
const NUDGE = `pow(0.1, ${PLACES}) / 31`;
const COMPARABLE = `CASE WHEN typeof(COLUMNS(*)) = 'VARCHAR' OR ${NUMBER} IS NULL THEN ${TEXT}
  ELSE (round(${NUMBER} + ${NUDGE}, ${PLACES}) + 0)::VARCHAR END`;

/** A quick first test, for two tables with columns of the same types. It tolerates no rounding. */
export async function areIdentical(database: Database, first: string, second: string): Promise<boolean> {
  const weighted = `SELECT 1 AS weight, * FROM ${first} UNION ALL SELECT -1, * FROM ${second}`;
  const odd = await database.rows(
    `SELECT sum(weight), * EXCLUDE (weight) FROM (${weighted}) GROUP BY ALL HAVING sum(weight) <> 0 LIMIT 1`,
  );
  return odd.length === 0;
}

/** Empty if the queries give the same rows, each as often. Otherwise, the first few rows that differ. */
export async function differences(database: Database, first: string, second: string): Promise<Difference[]> {
  const counted = (query: string, weight: number) => `SELECT ${weight} AS weight, ${COMPARABLE} FROM (\n${query}\n)`;
  const rows = await database.rows(
    `SELECT sum(weight)::DOUBLE AS surplus, * EXCLUDE (weight)
    FROM (${counted(first, 1)} UNION ALL ${counted(second, -1)})
    GROUP BY ALL HAVING sum(weight) <> 0 ORDER BY ALL LIMIT ${SHOWN_DIFFERENCES}`,
  );
  return rows.map(([surplus, ...row]) => ({ row: row as Difference["row"], surplus: Number(surplus) }));
}
