/** Generates small tables with NULLs, duplicates, skew and mixed key types, and their DDL in each engine's spelling. */
import { must } from "../../base/collections.ts";
import type { ColumnStats, Placement, TableEdits, TableStats } from "../../scenario/types.ts";
import type { TestTable, Value } from "./database.ts";
import type { Dice } from "./dice.ts";

export type Kind = "number" | "text";

/** Every table has these, so that any two can be joined on a column of one name. */
export const COLUMNS: Record<string, Kind> = { id: "number", k: "number", m: "number", s: "text" };
export const TABLE_NAMES = ["a", "b", "c", "d"];
export const TEXTS = ["p", "q", "P", "", "pq"];

const NAMES = Object.keys(COLUMNS);

export interface GeneratedTable extends TestTable {
  ddl: string;
  edits: TableEdits;
  stats: TableStats;
}

function columnTypes(dice: Dice): Record<string, string> {
  const integer = () => (dice.chance(0.8) ? "integer" : "bigint");
  const m = dice.pick(["integer", "integer", "bigint", "decimal(6,1)", "double precision"]);
  return { id: integer(), k: integer(), m, s: dice.pick(["varchar(8)", "text"]) };
}

function valueMaker(dice: Dice, name: string, type: string, nullable: boolean): () => Value {
  const nullShare = nullable ? dice.pick([0, 0.1, 0.2, 0.35]) : 0;
  const hotShare = dice.pick([0, 0, 0.5]);
  return () => {
    if (dice.chance(nullShare)) return null;
    const index = dice.chance(hotShare) ? 1 : dice.between(0, name === "id" ? 7 : 4);
    if (COLUMNS[name] === "text") return must(TEXTS[index]);
    return /decimal|double/.test(type) && dice.chance(0.2) ? index + 0.5 : index;
  };
}

/** A UNIQUE constraint lets NULLs repeat. */
function obeying(key: string[], rows: Value[][]): Value[][] {
  const seen = new Set<string>();
  return rows.filter((row) => {
    const values = key.map((name) => row[NAMES.indexOf(name)]);
    return !key.length || values.includes(null) || seen.size < seen.add(JSON.stringify(values)).size;
  });
}

function shardKey(dice: Dice): string[] {
  return dice.chance(0.75) ? [dice.pick(["id", "id", "k", "k", "m", "s"])] : dice.some(NAMES, 2);
}

/** What follows the column list. */
function placementDdl(dice: Dice, table: string): string {
  const key = shardKey(dice);
  const buckets = dice.pick([8, 8, 8, 16]);
  const citusOptions = dice.pick(["", "", ", colocate_with => 'none'", `, shard_count => ${buckets}`]);
  return dice.pick([
    `DISTRIBUTED BY (${key.join(", ")})`,
    `DISTRIBUTED BY (${key.join(", ")})`,
    `DISTKEY (${key[0]})`,
    `CLUSTERED BY (${key.join(", ")}) INTO ${buckets} BUCKETS`,
    `WITH (bucketed_by = ARRAY['${key.join("', '")}'], bucket_count = ${buckets})`,
    `; SELECT create_distributed_table('${table}', '${key[0]}'${citusOptions})`,
    dice.pick(["DISTRIBUTED REPLICATED", "DISTSTYLE ALL", `; SELECT create_reference_table('${table}')`]),
    dice.pick(["DISTRIBUTED RANDOMLY", "DISTSTYLE EVEN", "", "CLUSTER BY (k)"]),
  ]);
}

function editedPlacement(dice: Dice): Placement {
  return dice.weighted<Placement>(
    [8, () => ({ kind: "hash", columns: shardKey(dice), buckets: dice.pick([undefined, undefined, undefined, 8]) })],
    [3, () => ({ kind: dice.pick(["replicated", "random", "single"] as const) })],
  );
}

/** Unrelated to the rows: a plan must be right whatever it was told. */
function claimedStats(dice: Dice): TableStats {
  const rows = Math.round(10 ** (dice.fraction() * 10));
  const column = (): ColumnStats => ({
    distinct: Math.ceil(rows ** dice.fraction()),
    nullFraction: dice.pick([undefined, 0, 0.3]),
    topFraction: dice.pick([undefined, undefined, 0.4]),
  });
  const columns = Object.fromEntries(dice.some(NAMES, dice.between(0, 4)).map((name) => [name, column()]));
  return { rows, bytes: rows * dice.between(20, 400), columns };
}

export function generateTable(dice: Dice, name: string): GeneratedTable {
  const columns = columnTypes(dice);
  const key = dice.pick([[], [], ["id"], ["id"], ["id"], ["id", "k"], ["k"]]);
  const isPrimary = dice.chance(0.7);
  const notNull = NAMES.filter((column) => (isPrimary && key.includes(column)) || dice.chance(0.2));
  const makers = Object.entries(columns).map(([column, type]) =>
    valueMaker(dice, column, type, !notNull.includes(column)),
  );
  const drawn = dice.chance(0.02) ? [] : dice.times(5, 14, () => makers.map((make) => make()));
  const parts = [
    ...Object.entries(columns).map(
      ([column, type]) => `${column} ${type}${notNull.includes(column) ? " NOT NULL" : ""}`,
    ),
    ...(key.length ? [`${isPrimary ? "PRIMARY KEY" : "UNIQUE"} (${key.join(", ")})`] : []),
  ];
  return {
    name,
    columns,
    rows: obeying(key, [...drawn, ...dice.some(drawn, 2)]),
    ddl: `CREATE TABLE ${name} (${parts.join(", ")}) ${placementDdl(dice, name)};`,
    edits: dice.chance(0.4) ? { placement: editedPlacement(dice) } : {},
    stats: claimedStats(dice),
  };
}
