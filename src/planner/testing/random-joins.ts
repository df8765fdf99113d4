/** Random connected inner joins. Every intermediate size is given, so that no estimate takes part. */
import fc from "fast-check";
import type { ScenarioInput } from "../../scenario/types.ts";

export const KEY_BYTES = 8;

export interface JoinedTable {
  name: string;
  /** Columns of one name are equated across all the tables that have them. */
  keys: string[];
  payloadBytes: number;
  placement: string[] | "replicated" | "random";
}

export interface RandomJoin {
  tables: JoinedTable[];
  /** For each set of tables, as the bits of its index. */
  rows: number[];
  nodes: number;
  memoryPerNode: number;
}

const tableDraw = fc.record({
  parent: fc.nat(),
  /** Whether it joins on a key that its parent already has. */
  sharesKey: fc.boolean(),
  placement: fc.nat(7),
  payloadBytes: fc.integer({ min: 1, max: 300 }),
});

const rowCount = fc.integer({ min: 50, max: 90 }).map((tenths) => Math.round(10 ** (tenths / 10)));

function placementOf(keys: string[], draw: number): JoinedTable["placement"] {
  const choices = ["replicated", "random", ["payload"], keys.slice(0, 2)] as const;
  return (choices[draw] as JoinedTable["placement"]) ?? [keys[draw % keys.length]];
}

export const randomJoin: fc.Arbitrary<RandomJoin> = fc
  .record({
    draws: fc.array(tableDraw, { minLength: 2, maxLength: 6, size: "max" }),
    cycle: fc.option(fc.tuple(fc.nat(), fc.nat()), { freq: 2 }),
    rows: fc.array(rowCount, { minLength: 64, maxLength: 64 }),
    nodes: fc.constantFrom(2, 4, 10, 100),
    memoryPerNode: fc.constantFrom(1e8, 1e15),
  })
  .map(({ draws, cycle, ...rest }) => {
    const keys: string[][] = draws.map(() => []);
    draws.slice(1).forEach(({ parent, sharesKey }, i) => {
      const parentKeys = keys[parent % (i + 1)];
      if (!sharesKey || !parentKeys.length) parentKeys.unshift(`k${i}`);
      keys[i + 1].push(parentKeys[0]);
    });
    const ends = new Set(cycle?.map((end) => keys[end % keys.length]));
    if (ends.size === 2) for (const end of ends) end.push("closing");
    const tables = draws.map(({ placement, payloadBytes }, i) => ({
      name: `t${i}`,
      keys: keys[i],
      payloadBytes,
      placement: placementOf(keys[i], placement),
    }));
    return { tables, ...rest };
  });

export function scenarioOf({ tables, rows, nodes, memoryPerNode }: RandomJoin): ScenarioInput {
  const conditions = tables.flatMap((table) =>
    table.keys.flatMap((key) => {
      const first = tables.find(({ keys }) => keys.includes(key));
      return first === table ? [] : `${first?.name}.${key} = ${table.name}.${key}`;
    }),
  );
  const names = tables.map(({ name }) => name);
  const ddl = tables.map(({ name, keys, placement }) => {
    const where = Array.isArray(placement) ? `BY (${placement})` : placement === "random" ? "RANDOMLY" : "REPLICATED";
    return `CREATE TABLE ${name} (payload text, ${keys.map((key) => `${key} bigint`)}) DISTRIBUTED ${where};`;
  });
  const stats = tables.map(({ name, keys, payloadBytes }, i) => {
    const keyStats = keys.map((key) => [key, { distinct: 1e4, avgBytes: KEY_BYTES }]);
    return [
      name,
      { rows: rows[1 << i], columns: { payload: { avgBytes: payloadBytes }, ...Object.fromEntries(keyStats) } },
    ];
  });
  const joinIds = rows.map((_, set) => `join:${names.filter((_, i) => set & (1 << i)).join("+")}`);
  return {
    sql: `SELECT ${names.map((name) => `${name}.payload`)} FROM ${names} WHERE ${conditions.join(" AND ")}`,
    ddl: ddl.join("\n"),
    stats: Object.fromEntries(stats),
    rowOverrides: Object.fromEntries(joinIds.slice(0, 1 << tables.length).map((id, set) => [id, rows[set]])),
    nodes,
    memoryPerNode,
  };
}
